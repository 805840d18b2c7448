#include "tools/manual.h"

#include "codec/edit/trackers.h"
#include "codec/read/names.h"
#include "codec/redact/secret_lists.h"
#include "tools/program_name.h"
#include "tools/roff.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Not the day of the build, which must be reproducible. */
#define REVISED "2027-01-02"

enum { LONGEST_OPTION_TEXT = 2048 };

static void write_title(const char *page, int section, const char *volume)
{
    printf(".TH ");
    for (const char *byte = with_program_name(page); *byte; byte++)
        putchar(toupper((unsigned char)*byte));
    printf(" %d " REVISED " \"qs " PACKAGE_VERSION "\" \"%s\"\n", section, volume);
}

void write_manual_title(void)
{
    write_title("qs", 1, "User Commands");
}

void write_formats_title(void)
{
    write_title("qs-formats", 7, "Miscellaneous Information");
}

void write_manual_synopsis(void)
{
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        const struct command_info *info = &command_table[command];
        write_roff_bold(with_program_name("qs "));
        write_roff_bold(info->name);
        printf("\n[OPTION...]%s%s\n.br\n", *info->operands ? " " : "", info->operands);
    }
}

static int count_commands(enum option_id option)
{
    int count = 0;
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++)
        count += command_takes(command, option);
    return count;
}

/* An option of one or two commands is described under each, where a reader looks first. */
static bool is_shared(enum option_id option)
{
    return count_commands(option) > 2;
}

static void write_long_name(const struct option_info *option)
{
    write_roff_bold("--");
    write_roff_bold(option->name);
}

/* An option's text may end by naming a section. These are on the other page. */
static bool refers_to_formats(const char *text)
{
    static const char *const sections[] = {"EDITING TEXT.", "TRACKERS.", "NESTED KEYS.", "CHARSETS."};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        const char *found = strstr(text, sections[i]);
        if (found && strcmp(found, sections[i]) == 0)
            return true;
    }
    return false;
}

static void write_option_text(const char *text)
{
    char longer[LONGEST_OPTION_TEXT];
    if (refers_to_formats(text)) {
        (void)snprintf(longer, sizeof longer, "%.*s in `qs-formats`(7).", (int)strlen(text) - 1, text);
        text = longer;
    }
    write_roff_prose(with_program_name(text));
}

/* A list of options has an empty line only before the first. */
static void describe(const struct option_info *option, bool is_first)
{
    puts(".TP");
    if (option->letter) {
        write_roff_bold((char[]){'-', option->letter, '\0'});
        printf(", ");
    }
    write_long_name(option);
    if (option->argument)
        printf(" \\fI%s\\fR", option->argument);
    puts(is_first ? "\n.PD 0" : "");
    write_option_text(option->manual);
    if (option->repeats)
        puts("May be repeated.");
    if (option->preset) {
        printf("The default is ");
        write_roff_bold(option->preset);
        puts(".");
    }
}

void write_manual_options(enum command_id command)
{
    int count = 0;
    for (enum option_id option = 0; option < OPTION_TOTAL; option++)
        if (command_takes(command, option) && !is_shared(option))
            describe(&option_table[option], count++ == 0);

    const char *before = ".PD\n.PP\nShared options:\n";
    for (enum option_id option = 0; option < OPTION_TOTAL; option++) {
        if (command_takes(command, option) && is_shared(option)) {
            printf("%s", before);
            write_long_name(&option_table[option]);
            before = ",\n";
        }
    }
    puts(".");
}

void write_manual_shared_options(void)
{
    int count = 0;
    for (enum option_id option = 0; option < OPTION_TOTAL; option++)
        if (is_shared(option))
            describe(&option_table[option], count++ == 0);
    puts(".PD");
}

static void write_list_item(const char *item, bool is_last)
{
    write_roff_bold(item);
    puts(is_last ? "" : ",");
}

/* `items` has commas or spaces between them. */
static void write_list(char *items)
{
    for (char *item = strtok(items, ", "), *next; item; item = next) {
        next = strtok(NULL, ", ");
        write_list_item(item, !next);
    }
}

void write_manual_trackers(void)
{
    struct qs_tracker_row rows[] = QS_TRACKER_ROWS;
    for (struct qs_tracker_row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        puts(".IP \\(bu 2");
        write_list(row->keys);
        if (row->sites[0] || row->kept_at[0]) {
            puts(row->sites[0] ? "only on" : "unless the URL holds");
            write_list(row->sites[0] ? row->sites : row->kept_at);
        }
    }
}

void write_manual_keys_secret_anywhere(void)
{
    write_list((char[]){QS_KEYS_SECRET_ANYWHERE});
}

void write_manual_keys_secret_in_queries(void)
{
    write_list((char[]){QS_KEYS_SECRET_IN_QUERIES "," QS_SECRET_QUERY_ENDINGS});
}

void write_manual_secret_variable_endings(void)
{
    write_list((char[]){QS_SECRET_VARIABLES});
}

void write_manual_describing_keys(void)
{
    write_list((char[]){QS_DESCRIBING_KEYS});
}

void write_manual_describing_endings(void)
{
    write_list((char[]){QS_DESCRIBING_ENDINGS});
}

void write_manual_shapes(void)
{
#define SHAPE(prefix, fewest, kind, name) {prefix, name},
    static const struct {
        const char *prefix, *name;
    } shapes[] = {QS_SHAPES(SHAPE)};
    enum { SHAPES = sizeof shapes / sizeof *shapes };
    for (size_t i = 0; i < SHAPES; i++) {
        const bool ends_group = i + 1 == SHAPES || strcmp(shapes[i].name, shapes[i + 1].name) != 0;
        write_list_item(shapes[i].prefix, ends_group);
        if (ends_group)
            printf("(%s)%s\n", shapes[i].name, i + 1 < SHAPES ? ";" : ".");
    }
}

/* The rows of a role are together, and those of containers follow all of these. */
void write_manual_field_names(void)
{
    static const char *const labels[QS_ROLES] = {
        [QS_ROLE_REQUEST] = "request line",
        [QS_ROLE_TARGET] = "URL",
        [QS_ROLE_PATH] = "path",
        [QS_ROLE_REFERER] = "referrer",
        [QS_ROLE_LINK] = "link",
        [QS_ROLE_HREF] = "attribute",
        [QS_ROLE_QUERY] = "query",
        [QS_ROLE_METHOD] = "method",
        [QS_ROLE_STATUS] = "status",
        [QS_ROLE_CLIENT] = "client",
        [QS_ROLE_FORWARDED] = "forwarded",
        [QS_ROLE_TIME] = "time",
        [QS_ROLE_DATE] = "date",
        [QS_ROLE_HOST] = "host",
        [QS_ROLE_MESSAGE] = "message",
    };
    for (const struct qs_listed_name *row = qs_names + 1; labels[row->role]; row++) {
        if (row->role != row[-1].role)
            printf(".TP 14\n%s\n%s", labels[row->role], row == qs_names + 1 ? ".PD 0\n" : "");
        write_list_item(row->name, row[1].role != row->role);
    }
    puts(".PD");
}
