#include "cli/arguments.h"

#include "cli/report.h"
#include "cli/usage_errors.h"
#include "codec/base/ascii.h"

#include <getopt.h>
#include <sys/stat.h>

/* What getopt_long returns. The long form of an option gives FIRST_LONG plus its option_id. */
enum { OPERAND = 1, FIRST_LONG = 256 };

enum { MOST_JOBS = 1024 };

struct getopt_tables {
    char letters[2 * OPTION_TOTAL + 3];
    struct option names[OPTION_TOTAL + 1];
};

static void fill_tables(struct getopt_tables *tables, enum command_id command)
{
    /* "-" hands over operands in place, whatever POSIXLY_CORRECT says; ":" leaves the messages to us. */
    *tables = (struct getopt_tables){.letters = "-:"};
    char *letter = tables->letters + 2;
    struct option *name = tables->names;
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        const struct option_info *option = &option_table[id];
        if (!command_takes(command, id))
            continue;
        *name++ = (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                                  FIRST_LONG + (int)id};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->argument)
            *letter++ = ':';
    }
}

static enum option_id option_for(enum command_id command, int code)
{
    enum option_id id = 0;
    while (!command_takes(command, id) || (code != FIRST_LONG + (int)id && code != option_table[id].letter))
        id++;
    return id;
}

/* Makes room for a copy of every word and preset, so that the kernels may read past their ends. */
static void reserve_storage(struct arguments *arguments, int count, char **words)
{
    size_t size = 0;
    for (int i = 0; i < count; i++)
        size += strlen(words[i]) + 1;
    for (enum option_id id = 0; id < OPTION_TOTAL; id++)
        size += 1 + (option_table[id].preset ? strlen(option_table[id].preset) : 0);
    arguments->uses = qs_reserve_array(&arguments->storage[1], (size_t)count, sizeof *arguments->uses);
    arguments->operands =
        qs_reserve_array(&arguments->storage[2], (size_t)count, sizeof *arguments->operands);
    if (!qs_reserve(&arguments->storage[0], size) || !arguments->uses || !arguments->operands)
        quit_out_of_memory();
}

static struct qs_span keep(struct arguments *arguments, const char *word)
{
    struct qs_buffer *texts = &arguments->storage[0];
    struct qs_span copy = {texts->data + texts->size, strlen(word)};
    qs_append(texts, (struct qs_span){word, copy.size + 1});
    return copy;
}

static void use_option(struct arguments *arguments, enum option_id id, const char *text)
{
    const struct option_info *option = &option_table[id];
    arguments->is_given[id] = true;
    arguments->is_given[OPTION_FILES] |= id == OPTION_CHECK || id == OPTION_RECURSIVE;
    if (!option->argument)
        return;
    arguments->texts[id] = keep(arguments, text);
    struct option_use *use = &arguments->uses[arguments->use_count++];
    *use = (struct option_use){id, arguments->texts[id], .operands_before = arguments->operand_count};
    if (!option->choices)
        return;
    int choice = 0;
    while (option->choices[choice] && strcmp(option->choices[choice], text) != 0)
        choice++;
    const bool names_field = option->takes_field && text[0] == '.' && text[1] != '\0';
    if (!option->choices[choice] && !names_field)
        quit_wrong_choice(id, text);
    arguments->choices[id] = use->choice = choice;
}

bool names_regular_file(struct qs_span operand)
{
    struct stat status;
    return !qs_holds_byte(operand, '=') && stat(operand.data, &status) == 0 && S_ISREG(status.st_mode);
}

/* `before_files` operands stood before -f. */
static bool first_operand_is_key(const struct arguments *arguments, size_t before_files)
{
    enum command_id command = arguments->command;
    if (command == GREP)
        return !given(arguments, OPTION_GREP_KEY);
    if ((command != GET && command != COUNT) || given(arguments, OPTION_KEY))
        return false;
    if (command == GET && !given(arguments, OPTION_FIELD))
        return true;
    /* From here on, a KEY is optional. */
    if (given(arguments, OPTION_FILES))
        return before_files > 0;
    return arguments->operand_count > 0 && !qs_equal(arguments->operands[0], QS_LITERAL("-")) &&
           !strpbrk(arguments->operands[0].data, given(arguments, OPTION_FIELD) ? "=?/" : "=?");
}

static void take_key(struct arguments *arguments, size_t before_files)
{
    const char *name = command_table[arguments->command].name;
    if (arguments->operand_count == 0)
        quit(EXIT_USAGE, "%s needs a KEY, as in: qs %s q URL", name, name);
    if (given(arguments, OPTION_FILES) && before_files == 0 &&
        (arguments->operand_count == 1 || names_regular_file(arguments->operands[0])))
        quit(EXIT_USAGE, "%s needs a KEY and then the files, as in: qs %s q -f access.log", name, name);
    arguments->key = *arguments->operands++;
    arguments->operand_count--;
}

/* musl's getopt_long would take a lone - for the end of the options. */
static int next_word(int count, char **words, const struct getopt_tables *tables)
{
    if (optind >= count || strcmp(words[optind], "-") != 0)
        return getopt_long(count, words, tables->letters, tables->names, NULL);
    optarg = words[optind++];
    return OPERAND;
}

void read_arguments(struct arguments *arguments, enum command_id command, int count, char **words)
{
    *arguments = (struct arguments){.command = command};
    reserve_storage(arguments, count, words);
    for (enum option_id id = 0; id < OPTION_TOTAL; id++)
        arguments->texts[id] = keep(arguments, option_table[id].preset ? option_table[id].preset : "");

    struct getopt_tables tables;
    fill_tables(&tables, command);
    size_t before_files = 0;
    for (int word = 1, code; (code = next_word(count, words, &tables)) != -1; word = optind) {
        if (code == OPERAND)
            arguments->operands[arguments->operand_count++] = keep(arguments, optarg);
        else if (code == ':')
            quit_missing_argument(option_for(command, optopt));
        else if (code == '?')
            quit_wrong_option(command, words[word], optopt);
        else
            use_option(arguments, option_for(command, code), optarg);
        if (!given(arguments, OPTION_FILES))
            before_files = arguments->operand_count;
    }
    bool has_literal_operands = optind < count;
    while (optind < count)
        arguments->operands[arguments->operand_count++] = keep(arguments, words[optind++]);

    if (!given(arguments, OPTION_HELP) && first_operand_is_key(arguments, before_files))
        take_key(arguments, before_files);
    if (arguments->operand_count == 1 && !has_literal_operands &&
        qs_equal(arguments->operands[0], QS_LITERAL("-")))
        arguments->operand_count = 0;

    arguments->jobs = whole_number(arguments, OPTION_JOBS, MOST_JOBS);
    if (arguments->jobs == 0 && given(arguments, OPTION_JOBS))
        quit(EXIT_USAGE, "--jobs must be 1 or more; without it, every CPU is used");
}

bool find_first_operand(enum command_id command, int count, char **words, const char **operand)
{
    struct getopt_tables tables;
    fill_tables(&tables, command);
    int code;
    do
        code = next_word(count, words, &tables);
    while (code != -1 && code != OPERAND && code != '?');
    *operand = code == OPERAND ? optarg : words[optind];
    optind = 1; /* getopt stopped between words, so this starts it afresh */
    return code != '?';
}

void free_arguments(struct arguments *arguments)
{
    for (size_t i = 0; i < sizeof arguments->storage / sizeof *arguments->storage; i++)
        qs_buffer_free(&arguments->storage[i]);
}

/* Takes digits off the front of `*text`. Too many give UINT64_MAX. */
static uint64_t take_digits(struct qs_span *text)
{
    uint64_t number = 0;
    for (; text->size > 0 && qs_is_digit(text->data[0]); *text = qs_skip(*text, 1))
        number = number < UINT64_MAX / 16 ? 10 * number + (uint64_t)(text->data[0] - '0') : UINT64_MAX;
    return number;
}

size_t whole_number(const struct arguments *arguments, enum option_id option, size_t most)
{
    struct qs_span text = arguments->texts[option];
    struct qs_span rest = text;
    uint64_t number = take_digits(&rest);
    if (rest.size > 0 || (text.size == 0 && given(arguments, option)))
        quit(EXIT_USAGE, "--%s takes a whole number, not %s", option_table[option].name, quoted(text));
    if (number > most)
        quit(EXIT_USAGE, "--%s can be %zu at most", option_table[option].name, most);
    return (size_t)number;
}

uint64_t milliseconds(const struct arguments *arguments, enum option_id option)
{
    struct qs_span text = arguments->texts[option];
    struct qs_span rest = text;
    uint64_t seconds = take_digits(&rest);
    uint64_t thousandths = 0;
    bool has_point = qs_starts_with(rest, QS_LITERAL("."));
    rest = qs_skip(rest, has_point);
    for (uint64_t unit = 100; rest.size > 0 && qs_is_digit(rest.data[0]);
         rest = qs_skip(rest, 1), unit /= 10) {
        uint64_t digit = (uint64_t)(rest.data[0] - '0');
        /* A time too short to count must not become 0, which is never. */
        thousandths += unit > 0 ? digit * unit : thousandths == 0 && digit > 0;
    }
    if (rest.size > 0 || seconds > UINT32_MAX || (text.size == has_point && given(arguments, option)))
        quit(EXIT_USAGE, "--%s takes seconds, such as 30 or 0.5, not %s", option_table[option].name,
             quoted(text));
    return 1000 * seconds + thousandths;
}
