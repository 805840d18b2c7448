#include "cli/mistakes.h"

#include "cli/report.h"

#include <stdio.h>

enum { LONGEST_WORD = 32 };

/* The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other. */
static size_t distance(struct qs_span a, struct qs_span b)
{
    size_t steps[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = qs_min(qs_min(steps[i - 1][j], steps[i][j - 1]) + 1,
                              steps[i - 1][j - 1] + ((a.data[i - 1] | 0x20) != (b.data[j - 1] | 0x20)));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = qs_min(best, steps[i - 2][j - 2] + 1);
            steps[i][j] = best;
        }
    }
    return steps[a.size][b.size];
}

/* NULL if none is near enough to be what was meant. */
static const char *nearest(struct qs_span word, const char *const *words)
{
    const char *best = NULL;
    size_t least = word.size < 5 ? 2 : 3;
    for (; *words && word.size > 0 && word.size <= LONGEST_WORD; words++) {
        struct qs_span right = qs_string(*words);
        size_t steps = qs_starts_with(right, word) || qs_starts_with(word, right) ? 1 : distance(word, right);
        if (steps < least) {
            least = steps;
            best = *words;
        }
    }
    return best;
}

const char *listed(const char *const *words)
{
    static char list[128];
    size_t size = 0;
    for (size_t i = 0; words[i] && size < sizeof list; i++)
        size += (size_t)snprintf(list + size, sizeof list - size, "%s%s",
                                 i == 0         ? ""
                                 : words[i + 1] ? ", "
                                                : " or ",
                                 words[i]);
    return list;
}

void quit_wrong_command(const char *word)
{
    static const char *const aliases[][2] = {{"encode", "escape"}, {"decode", "unescape"}};
    const char *names[COMMAND_COUNT + 1] = {NULL};
    for (enum command_id id = 0; id < COMMAND_COUNT; id++)
        names[id] = command_table[id].name;
    const char *meant = nearest(qs_string(word), names);
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (strcmp(word, aliases[i][0]) == 0)
            meant = aliases[i][1];
    if (meant)
        quit(EXIT_USAGE, "unknown command %s; did you mean '%s'?", quoted(qs_string(word)), meant);
    if (word[0] == '-')
        quit(EXIT_USAGE, "%s comes before any command; start with %s", quoted(qs_string(word)),
             listed(names));
    quit(EXIT_USAGE, "unknown command %s; choose %s", quoted(qs_string(word)), listed(names));
}

static _Noreturn void quit_wrong_long_option(enum command_id command, struct qs_span word)
{
    const char *command_name = command_table[command].name;
    struct qs_span name = qs_skip(word, 2);
    const char *names[OPTION_TOTAL + 1] = {NULL};
    size_t count = 0;
    bool is_elsewhere = false;
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        bool is_it = qs_equal(name, qs_string(option_table[id].name));
        if (is_it && command_takes(command, id))
            quit(EXIT_USAGE, "--%s takes no argument", option_table[id].name);
        is_elsewhere |= is_it;
        if (command_takes(command, id))
            names[count++] = option_table[id].name;
    }
    if (is_elsewhere)
        quit(EXIT_USAGE, "%s is not an option of %s; see: qs %s --help", quoted(word), command_name,
             command_name);
    const char *meant = nearest(name, names);
    if (meant)
        quit(EXIT_USAGE, "unknown option %s; did you mean '--%s'?", quoted(word), meant);
    quit(EXIT_USAGE, "unknown option %s; see: qs %s --help", quoted(word), command_name);
}

void quit_wrong_option(enum command_id command, const char *word, int letter)
{
    struct qs_span text = qs_string(word);
    if (qs_starts_with(text, QS_LITERAL("--")))
        quit_wrong_long_option(command, qs_first(text, qs_find_byte(text, '=')));
    quit(EXIT_USAGE, "unknown option %s; see qs %s --help, or put -- before operands that start with -",
         quoted((struct qs_span){(char[]){'-', (char)letter}, 2}), command_table[command].name);
}

void quit_wrong_choice(enum option_id option, const char *word)
{
    const struct option_info *info = &option_table[option];
    const char *meant = nearest(qs_string(word), info->choices);
    if (meant)
        quit(EXIT_USAGE, "--%s has no choice %s; did you mean '%s'? It takes %s", info->name,
             quoted(qs_string(word)), meant, listed(info->choices));
    quit(EXIT_USAGE, "--%s has no choice %s; it takes %s", info->name, quoted(qs_string(word)),
         listed(info->choices));
}

void quit_missing_argument(enum option_id option)
{
    const struct option_info *info = &option_table[option];
    quit(EXIT_USAGE, "--%s needs an argument: %s", info->name,
         info->choices ? listed(info->choices) : info->argument);
}
