#include "codec/find/url_end.h"

#include "codec/find/characters.h"
#include "codec/find/cursor.h"
#include "codec/find/doubtful_tail.h"
#include "codec/find/url.h"

enum stop {
    NO_STOP,
    MARKED_STOP,   /* passed over where the query plainly goes on */
    UNMARKED_STOP, /* always the end */
    CLOSER,        /* of the quote or ]( before the URL */
};

/* The stops that do not depend on what came before. Control characters are unmarked stops too. */
static const uint8_t fixed_stops[128] = {
    [' '] = MARKED_STOP, ['<'] = MARKED_STOP, ['>'] = MARKED_STOP, ['`'] = MARKED_STOP, ['"'] = UNMARKED_STOP,
};

/* Brackets by kind, counted from 1. */
static const uint8_t opening_brackets[128] = {['('] = 1, ['['] = 2, ['{'] = 3};
static const uint8_t closing_brackets[128] = {[')'] = 1, [']'] = 2, ['}'] = 3};

/* Final punctuation belongs to the sentence, unless one of the stops below ended the URL. */
#define SENTENCE_PUNCTUATION QS_LITERAL(".,;:!?*'")
#define CLOSING_STOPS QS_LITERAL("\"'`>)]},;|\t")

enum part { IN_ADDRESS, IN_QUERY, IN_FRAGMENT };

struct state {
    const struct qs_url_scan *scan;
    struct qs_span text;
    enum part part;
    size_t open[3]; /* brackets, within the URL */

    const char *marked; /* the first marked stop that has not been passed over, or NULL */
    uint32_t marked_code;
    bool marked_only_brackets;
    struct qs_tail tail;
    struct qs_url_end result;
};

void qs_stop_sets_init(struct qs_stop_sets *sets)
{
    *sets = (struct qs_stop_sets){0};
    qs_set_add_range(&sets->usual, 0, ' ');
    qs_set_add_range(&sets->usual, 0x7F, 0xFF);
    qs_set_add_each(&sets->usual, "\"'`<>()[]{},;|#?&\\");
    sets->all = sets->usual;
    qs_set_add_each(&sets->all, "=:");
}

static bool is_open_before(struct qs_open_brackets *brackets, const char *url, size_t kind)
{
    for (; brackets->counted < url; brackets->counted++) {
        uint8_t byte = (uint8_t)*brackets->counted;
        if (byte < 0x80 && opening_brackets[byte])
            brackets->counts[opening_brackets[byte] - 1]++;
        else if (byte < 0x80 && closing_brackets[byte] && brackets->counts[closing_brackets[byte] - 1] > 0)
            brackets->counts[closing_brackets[byte] - 1]--;
    }
    return brackets->counts[kind] > 0;
}

static enum stop stop_at_closing_bracket(struct state *state, struct qs_token token)
{
    const struct qs_url_scan *scan = state->scan;
    size_t kind = closing_brackets[token.code] - 1U;
    if (state->open[kind] > 0) {
        state->open[kind]--;
        return NO_STOP;
    }
    if (token.code == (uint8_t)scan->opening.closer)
        return token.size == 1 ? CLOSER : NO_STOP;
    if (scan->rules->reaches_far && !is_open_before(scan->before, state->text.data, kind))
        return NO_STOP;
    return MARKED_STOP;
}

/* A quote that is escaped more deeply than the opening one is inside the quotes. */
static enum stop stop_at_quote(struct qs_opening opening, struct qs_token token)
{
    bool is_quoted = opening.closer == '"' || opening.closer == '\'';
    if (is_quoted && qs_quote_depth(token) > opening.quote_depth)
        return token.code == '"' ? MARKED_STOP : NO_STOP;
    return token.code == (uint8_t)opening.closer ? CLOSER : fixed_stops[token.code];
}

static enum stop stop_at(struct state *state, struct qs_token token)
{
    const struct qs_url_scan *scan = state->scan;
    if (token.code >= 0x80)
        return token.code == QS_UNKNOWN_ENTITY || qs_is_wide_punctuation(token) ? MARKED_STOP : NO_STOP;
    if (token.code < ' ' || token.code == 0x7F || token.code == (uint8_t)scan->opening.delimiter ||
        (token.code == (uint8_t)scan->table_delimiter && token.size == 1))
        return UNMARKED_STOP;
    if (token.code == '"' || token.code == '\'')
        return stop_at_quote(scan->opening, token);
    if (closing_brackets[token.code])
        return stop_at_closing_bracket(state, token);
    if (opening_brackets[token.code])
        state->open[opening_brackets[token.code] - 1]++;
    return fixed_stops[token.code];
}

static bool is_quoted(const struct state *state)
{
    return state->scan->opening.closer != 0 && state->scan->opening.closer != ')';
}

/* After a marked stop: whether this token shows that the query does not go on. */
static bool confirms_stop(const struct state *state, uint32_t code)
{
    if (state->scan->opening.is_attribute)
        return false;
    if (code == ' ' && !is_quoted(state) && !state->scan->starts_cell)
        return true;
    if (state->part == IN_ADDRESS && state->scan->opening.closer != ')')
        return true;
    return (code == '=' || code == '?' || code == '#') && !(is_quoted(state) && state->marked_only_brackets);
}

/* Whether the URL has ended already, at a doubtful tail. Another URL may start here, and it must not be
 * gone over once for each one before it. */
static bool ends_at_tail(struct state *state, const char *at)
{
    return state->scan->rules->stops_short && !is_quoted(state) &&
           qs_find_doubtful_tail(&state->tail, at) < at;
}

/* Follows the URL's own delimiters. Returns false if it has ended. */
QS_INLINE bool follow(struct state *state, const char *at, struct qs_token token)
{
    const struct qs_span after = qs_between(at + token.size, qs_end(state->text));
    switch (token.code) {
    case '&':
        if (state->marked && !state->scan->opening.is_attribute && qs_key_and_eq_size(after))
            state->marked = NULL;
        if (!state->marked)
            qs_tail_passes_ampersand(&state->tail, at, after);
        return true;
    case '?':
        state->result.at_question = state->part == IN_ADDRESS && !state->marked;
        return state->part != IN_ADDRESS && !ends_at_tail(state, at);
    case ':':
        return state->part == IN_QUERY || !qs_starts_with(after, QS_LITERAL("//")) ||
               !(state->marked || ends_at_tail(state, at));
    case '#':
        if (state->part == IN_FRAGMENT)
            return true;
        if (state->scan->opening.closer != ')' && ends_at_tail(state, at))
            return false;
        state->result.hash = at;
        state->part = IN_FRAGMENT;
        qs_start_tail(&state->tail, after, true);
        return true;
    default:
        return true;
    }
}

static const char *without_sentence_punctuation(struct qs_opening opening, const char *start, const char *end)
{
    while (end > start && !qs_is_alphanumeric(end[-1]) &&
           (qs_holds_byte(SENTENCE_PUNCTUATION, end[-1]) || (opening.is_emphasised && end[-1] == '_'))) {
        struct qs_token token = qs_token_before(start, end);
        if (token.code != (uint8_t)end[-1] && token.code != '\'')
            break;
        end -= token.size;
    }
    return end;
}

/* The end of a comment in HTML or C. `code` is what follows `end`. */
static const char *without_comment_end(const char *start, const char *end, uint32_t code)
{
    const struct qs_span url = qs_between(start, end);
    return end - (qs_ends_with(url, QS_LITERAL("*/")) || (code == '>' && qs_ends_with(url, QS_LITERAL("--")))
                      ? 2
                      : 0);
}

/* The scan stopped at `at`, where there is `code`; that is 0 at the end of the line. */
static struct qs_url_end conclude(struct state *state, const char *at, uint32_t code, bool is_closed)
{
    const struct qs_url_scan *scan = state->scan;
    struct qs_url_end result = state->result;
    result.scanned = at;
    /* Only in a message, or the like, can words follow a URL before its closer. */
    bool runs_to_closer = is_closed && (scan->opening.is_attribute || scan->opening.closer == ')' ||
                                        (state->marked && state->marked_only_brackets));
    if (state->marked && !runs_to_closer) {
        at = state->marked;
        code = state->marked_code;
    }
    while (runs_to_closer && at > state->text.data && at[-1] == ' ')
        at--;
    result.is_enclosed =
        runs_to_closer || (is_closed && !state->marked) || (scan->opening.closer == ')' && code == ' ');

    bool ends_cell = code == 0 && scan->table_delimiter;
    if (!result.is_enclosed && !result.at_question) {
        at = without_comment_end(state->text.data, at, code);
        if (!ends_cell && (code >= 0x80 || !qs_holds_byte(CLOSING_STOPS, (char)code)))
            at = without_sentence_punctuation(scan->opening, state->text.data, at);
        if (scan->rules->stops_short)
            at = qs_find_doubtful_tail(&state->tail, at);
    }
    result.end = at;
    result.hash = result.hash && result.hash < at ? result.hash : at;
    return result;
}

/* SQL, YAML and CSV write a quote within quotes twice. */
static bool is_doubled_quote(struct qs_opening opening, const char *at, const char *end)
{
    return (*at == '"' || *at == '\'') && end - at > 1 && at[1] == *at && !opening.is_doubled &&
           !opening.is_attribute;
}

QS_INLINE struct qs_url_end find_end(const struct qs_url_scan *scan, struct qs_span text, enum part part)
{
    /* Member by member, because to zero the whole takes a slow string instruction. */
    struct state state;
    state.scan = scan;
    state.text = text;
    state.part = part;
    memset(state.open, 0, sizeof state.open);
    state.marked = NULL;
    state.marked_code = 0;
    state.marked_only_brackets = false;
    state.result = (struct qs_url_end){0};
    qs_start_tail(&state.tail, text, part == IN_ADDRESS);
    const char *end = qs_end(text);
    struct qs_cursor cursor =
        qs_cursor_in(scan->rules->kernels, text, part == IN_ADDRESS ? &scan->sets->all : &scan->sets->usual);
    for (const char *at = text.data;;) {
        at = qs_next_member(&cursor, at);
        if (at == end)
            return conclude(&state, at, 0, false);
        struct qs_token token = qs_read_character(at, end);
        enum stop stop = token.code == '&' ? NO_STOP : stop_at(&state, token);
        if (stop == CLOSER && is_doubled_quote(scan->opening, at, end)) {
            stop = MARKED_STOP;
            token.size = 2;
        }
        if (stop == MARKED_STOP && !state.marked) {
            state.marked = at;
            state.marked_code = token.code;
            state.marked_only_brackets = true;
            cursor.set = &scan->sets->all;
            qs_cursor_load(&cursor, at);
        }
        state.marked_only_brackets &=
            stop != MARKED_STOP || (token.code < 0x80 && closing_brackets[token.code]);
        if (stop >= UNMARKED_STOP || (state.marked && confirms_stop(&state, token.code)) ||
            !follow(&state, at, token))
            return conclude(&state, at, token.code, stop == CLOSER);
        state.result.has_escapes |= token.size > 1 && (uint8_t)*at < 0x80;
        at += token.size;
    }
}

struct qs_url_end qs_find_query_end(const struct qs_url_scan *scan, struct qs_span text)
{
    return find_end(scan, text, IN_QUERY);
}

struct qs_url_end qs_find_address_end(const struct qs_url_scan *scan, struct qs_span text)
{
    return find_end(scan, text, IN_ADDRESS);
}
