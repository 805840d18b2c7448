#include "tools/manual.h"

#include "codec/edit/trackers.h"
#include "codec/redact/secret_lists.h"
#include "tools/program_name.h"
#include "tools/roff.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Not the day of the build, which must be reproducible. */
#define REVISED "2027-01-02"

void write_manual_title(void)
{
    printf(".TH ");
    for (const char *byte = with_program_name("qs"); *byte; byte++)
        putchar(toupper((unsigned char)*byte));
    puts(" 1 " REVISED " \"qs " PACKAGE_VERSION "\" \"User Commands\"");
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

static void describe(const struct option_info *option)
{
    puts(".TP");
    if (option->letter) {
        write_roff_bold((char[]){'-', option->letter, '\0'});
        printf(", ");
    }
    write_long_name(option);
    if (option->argument)
        printf(" \\fI%s\\fR", option->argument);
    putchar('\n');
    write_roff_prose(with_program_name(option->manual));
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
    for (enum option_id option = 0; option < OPTION_TOTAL; option++)
        if (command_takes(command, option) && !is_shared(option))
            describe(&option_table[option]);

    const char *before = ".PP\nShared options:\n";
    for (enum option_id option = 0; option < OPTION_TOTAL; option++) {
        if (command_takes(command, option) && is_shared(option)) {
            printf("%s", before);
            write_long_name(&option_table[option]);
            before = ",\n";
        }
    }
    puts(".");
}

static void name_commands(enum option_id option)
{
    const char *before = "(";
    for (enum command_id command = 0; command < COMMAND_TOTAL; command++) {
        if (command_takes(command, option)) {
            printf("%s%s", before, command_table[command].name);
            before = ", ";
        }
    }
    puts(")");
}

void write_manual_shared_options(void)
{
    for (enum option_id option = 0; option < OPTION_TOTAL; option++) {
        if (!is_shared(option))
            continue;
        describe(&option_table[option]);
        if (count_commands(option) < COMMAND_TOTAL)
            name_commands(option);
    }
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
        if (row > rows)
            puts(".PP");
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
