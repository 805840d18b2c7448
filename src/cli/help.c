#include "cli/help.h"

#include "cli/report.h"
#include "cli/usage_errors.h"

#include <stdarg.h>
#include <stdio.h>

enum { SCREEN_WIDTH = 80, LONGEST_PRINT = 512 };

/* Returns the size of the text. */
PRINTF_LIKE(2) static int print(struct qs_buffer *out, const char *format, ...)
{
    char *at = qs_reserve(out, LONGEST_PRINT);
    if (!at)
        quit_out_of_memory();
    va_list values;
    va_start(values, format);
    (void)vsnprintf(at, LONGEST_PRINT, format, values);
    va_end(values);
    out->size += strlen(at);
    return (int)strlen(at);
}

void show_overview(struct qs_buffer *out)
{
    print(out, "Usage: qs COMMAND [OPTION...] [OPERAND...]\n"
               "Work with URL query strings, given as operands or a line each on stdin.\n\n");
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        print(out, "  %-11s%s\n", command_table[id].name, command_table[id].summary);
    print(out, "\nExamples:\n");
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        print(out, "  %s\n", command_table[id].examples[0]);
    print(out, "\nMore: qs COMMAND --help, qs --version, man qs\n");
}

/* Whoever is reading the help has found --help. */
static bool is_shown(enum command_id command, enum option_id option)
{
    return command_takes(command, option) && option != OPTION_HELP;
}

/* listen has too many options for a line each, so it only names those that parse explains. */
static bool has_own_line(enum command_id command, enum option_id option)
{
    return is_shown(command, option) && (command != LISTEN || !command_takes(PARSE, option));
}

static int label_width(const struct option_info *option)
{
    return (int)(strlen(option->name) + (option->argument ? 1 + strlen(option->argument) : 0));
}

static void show_choices(struct qs_buffer *out, const struct option_info *option)
{
    for (const char *const *choice = option->choices; *choice; choice++) {
        bool is_preset = option->preset && strcmp(*choice, option->preset) == 0;
        print(out, "%s%s%s", choice == option->choices ? ": " : list_joint(choice), *choice,
              is_preset ? " (default)" : "");
    }
}

static void show_option(struct qs_buffer *out, const struct option_info *option, int width)
{
    if (option->letter)
        print(out, "  -%c, ", option->letter);
    else
        print(out, "      ");
    print(out, "--%s%s%s%*s  %s", option->name, option->argument ? " " : "",
          option->argument ? option->argument : "", width - label_width(option), "", option->help);
    if (option->choices)
        show_choices(out, option);
    else if (option->preset)
        print(out, " (default %s)", option->preset);
    print(out, "\n");
}

static void name_other_options(struct qs_buffer *out, enum command_id command)
{
    int column = 0;
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (!is_shown(command, id) || has_own_line(command, id))
            continue;
        if (column == 0)
            column = print(out, "\nAs in qs parse --help:");
        if (column + 3 + (int)strlen(option_table[id].name) >= SCREEN_WIDTH)
            column = print(out, "\n ");
        column += print(out, " --%s", option_table[id].name);
    }
    if (column > 0)
        print(out, "\n");
}

void show_help(struct qs_buffer *out, enum command_id command)
{
    const struct command_info *info = &command_table[command];
    print(out, "Usage: qs %s [OPTION...]%s%s\n", info->name, *info->operands ? " " : "", info->operands);
    int column = print(out, "%c%s.", info->summary[0] - 'a' + 'A', info->summary + 1);
    print(out, "%c%s\n\n", column + 1 + (int)strlen(info->details) < SCREEN_WIDTH ? ' ' : '\n',
          info->details);

    int width = 0;
    for (enum option_id id = 0; id < OPTION_TOTAL; id++)
        if (has_own_line(command, id) && label_width(&option_table[id]) > width)
            width = label_width(&option_table[id]);
    for (enum option_id id = 0; id < OPTION_TOTAL; id++)
        if (has_own_line(command, id))
            show_option(out, &option_table[id], width);
    name_other_options(out, command);

    print(out, "\nExamples:\n");
    for (size_t i = 0; i < sizeof info->examples / sizeof *info->examples && info->examples[i]; i++)
        print(out, "  %s\n", info->examples[i]);
}

void show_version(struct qs_buffer *out, const char *simd)
{
    print(out, "qs %s\nsimd: %s\n", PACKAGE_VERSION, simd);
}
