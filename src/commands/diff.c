#include "cli/environment.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "codec/explain/differences.h"
#include "codec/read/formats.h"
#include "commands/commands.h"
#include "commands/inflate.h"
#include "commands/screen.h"
#include "pipeline/write.h"

#include <unistd.h>

/* Unlike the finder, it undoes no escapes of a pasted URL, since those may be the difference. */
static void read_operand(const struct arguments *arguments, struct qs_span text, struct qs_outline *outline)
{
    const struct qs_splitting splitting = splitting_of(arguments);
    struct qs_match url = qs_exact_url(text);
    if (!qs_has_address(text, &splitting.syntax))
        qs_set_query(&url, text);
    qs_outline_init(outline, arguments->kernels, &splitting, inflate_raw);
    if (!qs_make_outline(outline, &url, false))
        quit_out_of_memory();
}

static void append_coloured(struct screen screen, struct qs_span lines, struct qs_buffer *out)
{
    while (lines.size > 0) {
        const struct qs_span line = qs_first(lines, qs_find_byte(lines, '\n'));
        set_style(screen, line.data[0] == '-' ? RED : line.data[0] == '+' ? GREEN : YELLOW, out);
        qs_append(out, line);
        set_style(screen, PLAIN, out);
        qs_append_byte(out, '\n');
        lines = qs_skip(lines, line.size + 1);
    }
}

void run_diff(const struct arguments *arguments)
{
    if (arguments->operand_count != 2)
        quit(EXIT_USAGE, "diff takes two URLs or queries, as in: qs diff '/s?q=a' '/s?q=b'");
    if (names_regular_file(arguments->operands[0]) && names_regular_file(arguments->operands[1]))
        note("note: these are compared as they are; for what the files hold, give: qs diff \"$(cat A)\" "
             "\"$(cat B)\"");
    struct qs_outline outlines[2] = {0};
    struct qs_differences found = {0};
    struct qs_buffer out = {0};
    for (size_t i = 0; i < 2; i++)
        read_operand(arguments, arguments->operands[i], &outlines[i]);
    qs_list_differences(&outlines[0], &outlines[1], &found);
    if (found.changes.failed || found.spellings.failed)
        quit_out_of_memory();

    const struct screen screen = {.has_colour = wants_colour(arguments)};
    append_coloured(screen, qs_contents(&found.changes), &out);
    if (!given(arguments, OPTION_DECODED))
        append_coloured(screen, qs_contents(&found.spellings), &out);
    if (out.failed)
        quit_out_of_memory();
    const int error = write_all(STDOUT_FILENO, qs_contents(&out));
    if (error)
        quit_write_failed(error);
    raise_status(out.size > 0 ? EXIT_NOT_FOUND : EXIT_DONE);
    qs_buffer_free(&out);
    qs_buffer_free(&found.changes);
    qs_buffer_free(&found.spellings);
    for (size_t i = 0; i < 2; i++)
        qs_outline_free(&outlines[i]);
}
