#include "commands/screen.h"

#include "cli/environment.h"
#include "codec/text/utf8.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

bool wants_table(const struct arguments *arguments)
{
    return arguments->to_terminal && !given(arguments, OPTION_ROW_FORMAT) && !given(arguments, OPTION_NULL) &&
           !given(arguments, OPTION_RAW);
}

struct screen measure_screen(const struct arguments *arguments)
{
    struct winsize size = {0};
    (void)ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (struct screen){size.ws_col > 0 ? size.ws_col : 80, size.ws_row > 0 ? size.ws_row : 24,
                           wants_colour(arguments)};
}

void append_repeated(struct qs_buffer *out, const char *text, size_t count)
{
    while (count-- > 0)
        qs_append(out, qs_string(text));
}

void set_style(struct screen screen, const char *style, struct qs_buffer *out)
{
    append_repeated(out, style, screen.has_colour);
}

static locale_t unicode;

static void load_unicode(void)
{
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!unicode) /* as on an older macOS */
        unicode = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}

/* It must not depend on the user's locale, or change that of the threads which are still reading. */
static int width_of(struct qs_span character)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    locale_t before = uselocale(unicode);
    const int width = wcwidth((wchar_t)qs_code_point(character));
    uselocale(before);
    return width;
}

struct qs_span fit(struct qs_span text, size_t *width)
{
    size_t used = 0;
    const char *at = text.data;
    while (at < qs_end(text)) {
        const struct qs_character character = qs_first_character(qs_between(at, qs_end(text)));
        const struct qs_span bytes = {at, character.size};
        int columns = character.valid && bytes.size > 1 ? width_of(bytes) : 1;
        size_t next = used + (size_t)abs(columns);
        if (next > *width)
            break;
        used = next;
        at += character.size;
    }
    *width = used;
    return qs_between(text.data, at);
}

struct qs_span take_cell(struct qs_span *row)
{
    struct qs_span cell = qs_first(*row, qs_find_byte(*row, '\t'));
    *row = qs_skip(*row, qs_min(cell.size + 1, row->size));
    return cell;
}

void append_names(const struct column *columns, size_t count, struct qs_buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        const struct qs_span name = columns[i].name;
        if (qs_harms_terminal(name) || qs_holds_any(name, QS_LITERAL("\t\n")))
            qs_append_quoted(out, name, true);
        else
            qs_append(out, name);
        qs_append_byte(out, '\t');
    }
}

void widen_for(struct qs_span row, size_t *widths, size_t count, size_t most)
{
    for (size_t i = 0; i < count; i++) {
        size_t width = most;
        fit(take_cell(&row), &width);
        widths[i] = width > widths[i] ? width : widths[i];
    }
}
