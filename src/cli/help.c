#include "cli/help.h"

#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>

/* A wrapped line leaves room for a comma. */
enum { SCREEN_WIDTH = 80, WRAP_WIDTH = 78, LONGEST_PRINT = 512 };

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
    static const enum command_id with_example[] = {PARSE, EXPLAIN, EDIT, REDACT};
    print(out, "Usage: qs COMMAND [OPTION...] [OPERAND...]\n"
               "Work with query strings: bare, in URLs, or in logs, JSON, HTML and other text.\n\n");
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        print(out, "  %-11s%s\n", command_table[id].name, command_table[id].summary);
    print(out, "\nExamples:\n");
    for (size_t i = 0; i < sizeof with_example / sizeof *with_example; i++)
        print(out, "  %s\n", command_table[with_example[i]].examples[0]);
    print(out, "\nqs URL means qs parse URL. More: qs COMMAND --help, qs --version, man qs\n");
}

/* Words that go on to a new line, at `indent`, when the screen is full. */
struct paragraph {
    struct qs_buffer *out;
    int column, indent;
};

static void add_word(struct paragraph *paragraph, const char *before, const char *word, const char *after)
{
    if (paragraph->column + 1 + (int)(strlen(before) + strlen(word) + strlen(after)) > WRAP_WIDTH)
        paragraph->column = print(paragraph->out, "\n%*s", paragraph->indent - 1, "") - 1;
    paragraph->column += print(paragraph->out, " %s%s%s", before, word, after);
}

static int label_width(const struct option_info *option)
{
    return (int)(strlen(option->name) + (option->argument ? 1 + strlen(option->argument) : 0));
}

static void add_choices(struct paragraph *paragraph, const struct option_info *option)
{
    paragraph->column += print(paragraph->out, ":");
    for (const char *const *choice = option->choices; *choice; choice++) {
        const bool is_preset = option->preset && strcmp(*choice, option->preset) == 0;
        const bool needs_comma = choice[1] && choice[2];
        add_word(paragraph, choice[1] ? "" : "or ", *choice, is_preset ? " (default)" : "");
        paragraph->column += print(paragraph->out, "%s", needs_comma ? "," : "");
    }
}

static void show_option(struct qs_buffer *out, const struct option_info *option, int width)
{
    int indent = option->letter ? print(out, "  -%c, ", option->letter) : print(out, "      ");
    indent += print(out, "--%s%s%s%*s  ", option->name, option->argument ? " " : "",
                    option->argument ? option->argument : "", width - label_width(option), "");
    struct paragraph paragraph = {out, indent + print(out, "%s", option->help), indent};
    if (option->choices)
        add_choices(&paragraph, option);
    else if (option->preset)
        add_word(&paragraph, "(default ", option->preset, ")");
    print(out, "\n");
}

static void show_common_options(struct qs_buffer *out, const enum option_id *common)
{
    int width = 0;
    for (const enum option_id *id = common; *id != OPTION_TOTAL; id++)
        if (label_width(&option_table[*id]) > width)
            width = label_width(&option_table[*id]);
    for (const enum option_id *id = common; *id != OPTION_TOTAL; id++)
        show_option(out, &option_table[*id], width);
}

static bool is_common(enum command_id command, enum option_id option)
{
    const enum option_id *id = command_table[command].common;
    while (*id != OPTION_TOTAL && *id != option)
        id++;
    return *id == option;
}

/* Not --help, which the reader has found. */
static void name_other_options(struct qs_buffer *out, enum command_id command)
{
    struct paragraph paragraph = {out, .indent = 2};
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (!command_takes(command, id) || is_common(command, id) || id == OPTION_HELP)
            continue;
        if (paragraph.column == 0)
            paragraph.column = print(out, "More, in man qs:");
        add_word(&paragraph, "--", option_table[id].name, "");
    }
    if (paragraph.column > 0)
        print(out, "\n");
}

void show_help(struct qs_buffer *out, enum command_id command)
{
    const struct command_info *info = &command_table[command];
    print(out, "Usage: qs %s [OPTION...]%s%s\n", info->name, *info->operands ? " " : "", info->operands);
    int column = print(out, "%c%s.", info->summary[0] - 'a' + 'A', info->summary + 1);
    print(out, "%c%s\n\n", column + 1 + (int)strlen(info->details) < SCREEN_WIDTH ? ' ' : '\n',
          info->details);

    show_common_options(out, info->common);
    name_other_options(out, command);

    print(out, "\nExamples:\n");
    for (size_t i = 0; i < sizeof info->examples / sizeof *info->examples && info->examples[i]; i++)
        print(out, "  %s\n", info->examples[i]);
}

void show_version(struct qs_buffer *out, const char *simd)
{
    print(out, "qs %s\nsimd: %s\n", PACKAGE_VERSION, simd);
}
