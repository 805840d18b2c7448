#include "cli/guesses.h"

#include "cli/report.h"
#include "codec/read/url.h"

#include <stdio.h>

enum { LONGEST_WORD = 40, LONGEST_ADVICE = 256 };

static size_t word_size(struct qs_span text)
{
    size_t size = 0;
    while (size < text.size &&
           (qs_is_alphanumeric(text.data[size]) || qs_holds_byte(QS_LITERAL("_-"), text.data[size])))
        size++;
    return size;
}

/* It can go into advice with no quotes. */
static bool is_word(struct qs_span text)
{
    return text.size > 0 && text.size <= LONGEST_WORD && word_size(text) == text.size;
}

static void refuse_if_filter(struct qs_span text)
{
    const bool deletes = qs_starts_with(text, QS_LITERAL("del(."));
    const struct qs_span path = qs_skip(text, deletes ? strlen("del(") : 0);
    if (!qs_starts_with(path, QS_LITERAL(".")) || qs_holds_byte(QS_LITERAL("./"), qs_byte_at(path, 1)) ||
        names_regular_file(text))
        return;
    struct qs_span key = qs_first(qs_skip(path, 1), word_size(qs_skip(path, 1)));
    const struct qs_span rest = qs_skip_blanks(qs_rest(path, qs_end(key)));
    if (qs_starts_with(rest, QS_LITERAL("=")) && rest.data == qs_end(key) && qs_holds_byte(rest, '&'))
        return; /* a query, such as .src=a&b=1 */
    if (text.size == 1)
        quit(EXIT_USAGE, "qs takes no filter as jq does; for all the pairs, give: qs parse");
    key = is_word(key) ? key : QS_LITERAL("KEY");
    if (!qs_starts_with(rest, QS_LITERAL("=")))
        quit(EXIT_USAGE, "qs takes no filter as jq does; give: qs %s %.*s", deletes ? "edit --drop" : "get",
             (int)key.size, key.data);
    struct qs_span value = qs_trim(qs_skip(rest, 1));
    if (value.size > 1 && value.data[0] == '"' && qs_end(value)[-1] == '"')
        value = (struct qs_span){value.data + 1, value.size - 2};
    value = is_word(value) ? value : QS_LITERAL("VALUE");
    quit(EXIT_USAGE, "qs takes no filter as jq does; give: qs edit --set %.*s=%.*s", (int)key.size, key.data,
         (int)value.size, value.data);
}

/* The argument of an option may be a field, such as --from .url. */
void refuse_jq_filter(int count, char **words)
{
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        if (!qs_starts_with(qs_string(words[i - 1]), QS_LITERAL("--f")) &&
            !qs_starts_with(qs_string(words[i - 1]), QS_LITERAL("--w")))
            refuse_if_filter(qs_string(words[i]));
}

static bool is_url_with_query(struct qs_span text)
{
    return qs_scheme_size(text) > 0 || qs_holds_query(text);
}

static bool names_command(struct qs_span word)
{
    for (enum command_id id = 0; id < COMMAND_TOTAL; id++)
        if (qs_equal(word, qs_string(command_table[id].name)))
            return true;
    return false;
}

/* Returns false if there is none. `word` is an operand beside a URL or a query. */
static bool advise_on(const struct arguments *arguments, struct qs_span word, bool is_beside_url,
                      char advice[LONGEST_ADVICE])
{
    const enum command_id command = arguments->command;
    const bool is_pair = is_beside_url && qs_key_and_eq_size(word) && !qs_holds_byte(word, '&') &&
                         (command == EDIT || !qs_holds_byte(word, ' '));
    if (is_pair && (command == PARSE || command == EDIT))
        return snprintf(advice, LONGEST_ADVICE, "to set a pair, give: qs edit --set %s URL", quoted(word)) >
               0;
    word = qs_skip(word, qs_starts_with(word, QS_LITERAL(".")));
    if (!is_word(word) || names_regular_file(word))
        return false;
    if (names_command(word))
        return snprintf(advice, LONGEST_ADVICE, "the command comes first: qs %s ...", word.data) > 0;
    if (command == GET && is_word(arguments->key))
        return snprintf(advice, LONGEST_ADVICE, "for several keys, give: qs get -k %s -k %s URL",
                        arguments->key.data, word.data) > 0;
    return (command == PARSE || command == EXPLAIN) &&
           snprintf(advice, LONGEST_ADVICE, "for the value of a key, give: qs get %s URL", word.data) > 0;
}

/* Such as `a 1`, `a:1 b:2`, or the URL last. */
static void check_pairs(const struct arguments *arguments)
{
    const struct qs_span first = arguments->operands[0];
    const struct qs_span last = arguments->operands[arguments->operand_count - 1];
    if (arguments->operand_count > 1 && qs_scheme_size(last) > 0)
        note("argument %zu: note: this is read as a pair; the URL comes first: qs stringify URL KEY=VALUE",
             arguments->operand_count);
    else if (arguments->operand_count > 1 && !qs_holds_byte(first, '=') &&
             !qs_holds_any(last, QS_LITERAL("={[")) && (is_word(first) || qs_holds_byte(last, ':')))
        note("note: an operand with no = is a key with no value; a pair is KEY=VALUE");
    else if (arguments->operand_count == 1 && qs_key_and_eq_size(first) && qs_holds_later_pair(first) &&
             !qs_holds_byte(first, '?') && arguments->to_terminal)
        note(
            "argument 1: note: this is read as one pair; give each pair as an operand: qs stringify a=1 b=2");
}

void check_operands(const struct arguments *arguments, bool is_implied)
{
    /* A long list comes from a program. */
    enum { MOST_TYPED = 4 };
    const enum command_id command = arguments->command;
    if (command == STRINGIFY && has_record_operands(arguments))
        check_pairs(arguments);
    if (!has_record_operands(arguments) || arguments->operand_count > MOST_TYPED ||
        given(arguments, OPTION_FROM) ||
        (command != PARSE && command != GET && command != EDIT && command != EXPLAIN))
        return;
    bool has_url = false;
    bool has_pairs = false;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        has_url |= is_url_with_query(arguments->operands[i]);
        has_pairs |= qs_holds_later_pair(arguments->operands[i]) ||
                     (is_implied && qs_holds_byte(arguments->operands[i], '='));
    }
    for (size_t i = 0; (has_url || has_pairs) && i < arguments->operand_count; i++) {
        char advice[LONGEST_ADVICE];
        const struct qs_span word = arguments->operands[i];
        if (is_url_with_query(word) || !advise_on(arguments, word, has_url, advice))
            continue;
        if (is_implied && !qs_holds_byte(word, '='))
            quit(EXIT_USAGE, "%s is no URL or query; %s", quoted(word), advice);
        note("argument %zu: note: this is read as a record; %s", i + 1, advice);
        return;
    }
}
