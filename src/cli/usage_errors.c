#include "cli/usage_errors.h"

#include "cli/report.h"
#include "codec/base/ascii.h"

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

/* What goes before a word of a list, other than the first. The list ends in NULL. */
static const char *list_joint(const char *const *word)
{
    return word[1] ? ", " : " or ";
}

const char *listed(const char *const *words)
{
    static char list[128];
    size_t size = 0;
    for (size_t i = 0; words[i] && size < sizeof list; i++)
        size += (size_t)snprintf(list + size, sizeof list - size, "%s%s", i > 0 ? list_joint(words + i) : "",
                                 words[i]);
    return list;
}

/* For what other tools call the same thing: a command line of ours. NULL for any other word. */
static const char *our_way_to(const char *word)
{
    static const struct {
        const char *words[6];
        const char *command_line;
    } synonyms[] = {
        {{"quote", "urlencode"}, "escape TEXT"},
        {{"unquote", "urldecode"}, "unescape TEXT"},
        {{"build", "make", "format"}, "stringify KEY=VALUE..."},
        {{"set"}, "edit --set KEY=VALUE URL"},
        {{"add", "append"}, "edit --add KEY=VALUE URL"},
        {{"del", "delete", "drop", "remove", "rm", "unset"}, "edit --drop KEY URL"},
        {{"keep"}, "edit --keep KEY URL"},
        {{"rename"}, "edit --rename OLD=NEW URL"},
        {{"sort"}, "edit --sort URL"},
        {{"clean", "strip"}, "edit --drop-trackers URL"},
        {{"keys", "stats"}, "count URL"},
        {{"values"}, "get --all KEY URL"},
        {{"has", "filter", "find"}, "grep KEY URL"},
        {{"mask", "scrub"}, "redact URL"},
        {{"json", "--json"}, "parse URL"},
        {{"-f", "--files"}, "parse -f FILE"},
        {{"-R", "--recursive"}, "parse -R DIRECTORY"},
        {{"csv", "--csv", "tsv", "--tsv"}, "get -k KEY -k KEY -o csv URL"},
        {{"unwrap"}, "edit --unwrap URL"},
        {{"compare", "cmp"}, "diff URL URL"},
        {{"show", "inspect", "tree", "pretty"}, "explain URL"},
        {{"serve"}, "listen"},
        {{"version", "-V", "-v"}, "--version"},
    };
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        for (size_t j = 0; j < sizeof synonyms->words / sizeof *synonyms->words && synonyms[i].words[j]; j++)
            if (strcmp(word, synonyms[i].words[j]) == 0)
                return synonyms[i].command_line;
    return NULL;
}

static bool is_named(enum option_id option, struct qs_span name)
{
    return qs_equal(name, qs_string(option_table[option].name));
}

static void quit_if_elsewhere(enum command_id command, struct qs_span word, struct qs_span name)
{
    const char *owners[COMMAND_TOTAL + 1] = {NULL};
    size_t count = 0;
    for (enum command_id owner = 0; owner < COMMAND_TOTAL; owner++)
        for (enum option_id id = 0; id < OPTION_TOTAL; id++)
            if (command_takes(owner, id) && is_named(id, name))
                owners[count++] = command_table[owner].name;
    for (enum option_id id = 0; id < OPTION_TOTAL; id++)
        count = command_takes(command, id) && is_named(id, name) ? 0 : count;
    if (count > 0)
        quit(EXIT_USAGE, "%s is not an option of %s; it goes with %s", quoted(word),
             command_table[command].name, listed(owners));
}

void quit_wrong_command(const char *word)
{
    static const char *const others[] = {"help", "--help", "--version", NULL};
    const char *names[COMMAND_TOTAL + 1] = {NULL};
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        names[id] = command_table[id].name;

    struct qs_span text = qs_string(word);
    if (word[0] != '-' && strpbrk(word, "./"))
        quit(EXIT_USAGE, "%s is no command and has no query; to read a file, give: qs parse -f FILE",
             quoted(text));
    const char *kind = word[0] == '-' ? "option" : "command";
    if (our_way_to(word))
        quit(EXIT_USAGE, "unknown %s %s; did you mean: qs %s", kind, quoted(text), our_way_to(word));
    if (qs_starts_with(text, QS_LITERAL("--")))
        quit_if_elsewhere(PARSE, text, qs_skip(qs_first(text, qs_find_byte(text, '=')), 2));
    const char *meant = nearest(text, names);
    meant = meant ? meant : nearest(text, others);
    if (meant)
        quit(EXIT_USAGE, "unknown %s %s; did you mean '%s'?", kind, quoted(text), meant);
    if (word[0] == '-')
        quit(EXIT_USAGE, "options such as %s go after the command; start with %s", quoted(text),
             listed(names));
    quit(EXIT_USAGE, "unknown command %s; choose %s", quoted(text), listed(names));
}

/* For --pretty, which means --output pretty. */
static void quit_if_choice(enum command_id command, struct qs_span word, struct qs_span name)
{
    for (enum option_id id = 0; id < OPTION_TOTAL; id++)
        for (const char *const *choice = option_table[id].choices; choice && *choice; choice++)
            if (command_takes(command, id) && qs_equal(name, qs_string(*choice)))
                quit(EXIT_USAGE, "unknown option %s; did you mean '--%s %s'?", quoted(word),
                     option_table[id].name, *choice);
}

static _Noreturn void quit_wrong_long_option(enum command_id command, struct qs_span word)
{
    struct qs_span name = qs_skip(word, 2);
    const char *names[OPTION_TOTAL + 1] = {NULL};
    size_t count = 0;
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (command_takes(command, id) && is_named(id, name))
            quit(EXIT_USAGE, "--%s takes no argument", option_table[id].name);
        if (command_takes(command, id))
            names[count++] = option_table[id].name;
    }
    if (qs_equal(name, QS_LITERAL("version")))
        quit(EXIT_USAGE, "--version takes no command: qs --version");
    if (qs_is_one_of(name, "csv tsv ") && command == PARSE)
        quit(EXIT_USAGE, "unknown option %s; for a table, give: qs get -k KEY -k KEY -o %.3s URL",
             quoted(word), name.data);
    quit_if_choice(command, word, name);
    quit_if_elsewhere(command, word, name);
    const char *meant =
        command == EDIT && qs_is_one_of(name, "remove delete del rm unset ") ? "drop" : nearest(name, names);
    if (meant)
        quit(EXIT_USAGE, "unknown option %s; did you mean '--%s'?", quoted(word), meant);
    quit(EXIT_USAGE, "unknown option %s; see: qs %s --help", quoted(word), command_table[command].name);
}

void quit_wrong_option(enum command_id command, const char *word, int letter)
{
    struct qs_span text = qs_string(word);
    struct qs_span head = qs_first(text, qs_find_byte(text, '='));
    if (qs_starts_with(text, QS_LITERAL("--")))
        quit_wrong_long_option(command, head);
    for (enum option_id id = 0; id < OPTION_TOTAL; id++)
        if (command_takes(command, id) && is_named(id, qs_skip(head, 1)))
            quit(EXIT_USAGE, "unknown option %s; did you mean '--%s'?", quoted(head), option_table[id].name);
    quit(EXIT_USAGE, "unknown option %s; see qs %s --help, or put -- before operands that start with -",
         quoted((struct qs_span){(char[]){'-', (char)letter}, 2}), command_table[command].name);
}

void quit_wrong_choice(enum option_id option, const char *word)
{
    const struct option_info *info = &option_table[option];
    if (option == OPTION_FIELD && names_referer(qs_string(word)))
        quit(EXIT_USAGE, "--field has no choice %s; to read the referrers, give: --from referer --field url",
             quoted(qs_string(word)));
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
