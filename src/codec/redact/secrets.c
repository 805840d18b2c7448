#include "codec/redact/secrets.h"

#include "codec/find/escapes.h"
#include "codec/find/url.h"
#include "codec/redact/places.h"

#include <stdlib.h>

void qs_secret_finder_init(struct qs_secret_finder *finder, const struct qs_redact_rules *rules)
{
    *finder = (struct qs_secret_finder){.rules = rules};
    qs_line_queries_init(&finder->queries, rules->find);
    qs_set_add_each(&finder->separators, "=:");
    for (unsigned byte = 0; byte < 256; byte++)
        if (!qs_is_alphanumeric((char)byte) && !qs_holds_byte(QS_LITERAL("%+-_."), (char)byte))
            qs_set_add(&finder->significant, (char)byte);
}

void qs_secret_finder_free(struct qs_secret_finder *finder)
{
    qs_line_queries_free(&finder->queries);
    qs_buffer_free(&finder->line.storage);
    qs_buffer_free(&finder->previous.storage);
    qs_buffer_free(&finder->plain_key);
    qs_buffer_free(&finder->storage);
}

void qs_add_secret(struct qs_secret_finder *finder, struct qs_span value, struct qs_span key)
{
    /* The final punctuation of a mask may have been taken for a sentence's. */
    const struct qs_span mask = finder->rules->mask;
    if (value.size == 0 || (value.size <= mask.size &&
                            qs_starts_with(qs_between(value.data, qs_end(finder->queries.line)), mask)))
        return;
    struct qs_secret *secret = qs_add_item(&finder->storage, sizeof *secret);
    if (secret)
        *secret = (struct qs_secret){value, key};
}

static size_t inert_size(const struct qs_secret_finder *finder, struct qs_span text)
{
    return finder->rules->find.kernels->find(text, &finder->significant);
}

/* Most secrets are inert bytes after ?key= or &key=, up to the next pair or the end of the query. No rule
 * could end those elsewhere, so a line that has no other candidate need not be decoded. */
static bool add_plain_pairs(struct qs_secret_finder *finder, const struct qs_redact_line *line)
{
    const char *const line_end = qs_end(line->text);
    for (size_t i = 0; i < line->candidate_count; i++) {
        const struct qs_candidate candidate = line->candidates[i];
        if (candidate.kind != QS_SECRET_PAIR)
            return false;
        const char *separator = line->origin + candidate.offset;
        const char *end = separator + 1 + inert_size(finder, qs_between(separator + 1, line_end));
        const struct qs_token next = end < line_end ? qs_read_token(end, line_end) : (struct qs_token){0};
        if (next.code != '&' || qs_key_and_eq_size(qs_between(end + next.size, line_end)) == 0) {
            const struct qs_query_part query = qs_query_around(&finder->queries, separator);
            if (!query.has_opener || qs_end(query.text) != end || end == separator + 1)
                return false;
        }
        qs_add_secret(finder, qs_between(separator + 1, end),
                      qs_between(separator - candidate.key_size, separator));
    }
    return line->candidate_count > 0;
}

struct qs_span qs_cookie_cell(struct qs_secret_finder *finder, const struct qs_redact_line *line)
{
    struct qs_span cell;
    if (line->context->w3c.places[QS_W3C_COOKIE] == 0 || qs_starts_with(line->text, QS_LITERAL("#")) ||
        !qs_w3c_cell(&line->context->w3c, line->text, QS_W3C_COOKIE, &cell) || !qs_holds_byte(cell, '=') ||
        qs_secrecy_of(finder->rules->keys, QS_LITERAL("cookie"), &finder->plain_key) == QS_EXEMPT)
        return qs_first(line->text, 0);
    return qs_trim(cell);
}

static int compare_places(const void *a, const void *b)
{
    const struct qs_span first = ((const struct qs_secret *)a)->value;
    const struct qs_span second = ((const struct qs_secret *)b)->value;
    if (first.data != second.data)
        return first.data < second.data ? -1 : 1;
    return (first.size < second.size) - (first.size > second.size);
}

static void merge_overlaps(struct qs_secret_finder *finder)
{
    struct qs_secret *secrets = finder->secrets;
    size_t in_order = 1;
    while (in_order < finder->count && compare_places(&secrets[in_order - 1], &secrets[in_order]) <= 0)
        in_order++;
    if (in_order < finder->count)
        qsort(secrets, finder->count, sizeof *secrets, compare_places);
    struct qs_secret *last = secrets;
    for (struct qs_secret *next = secrets + 1; next < secrets + finder->count; next++) {
        if (next->value.data > qs_end(last->value))
            *++last = *next;
        else if (qs_end(next->value) > qs_end(last->value))
            last->value = qs_between(last->value.data, qs_end(next->value));
    }
    finder->count = (size_t)(last + 1 - secrets);
}

static bool has_one_quote_each_side(struct qs_span line, struct qs_span value)
{
    const struct qs_span before = qs_between(line.data, value.data);
    const struct qs_span after = qs_between(qs_end(value), qs_end(line));
    return qs_ends_with(before, QS_LITERAL("\"")) && !qs_ends_with(before, QS_LITERAL("\"\"")) &&
           qs_starts_with(after, QS_LITERAL("\"")) && !qs_starts_with(after, QS_LITERAL("\"\""));
}

/* Whether hiding `value` is sure to leave the rest of the line as it is read. It knows only the common cases:
 * a token in a string, and a word that is the line's one candidate. */
static bool is_isolated(const struct qs_secret_finder *finder, const struct qs_redact_line *line,
                        struct qs_span value)
{
    const struct qs_span token = qs_skip(value, qs_min(qs_auth_scheme_size(value.data), value.size));
    if (inert_size(finder, token) < token.size || qs_holds_byte(token, '%'))
        return false;
    if (has_one_quote_each_side(line->text, value))
        return token.size == value.size || line->text.data[0] == '{';
    return line->candidate_count == 1 && line->candidates[0].kind != QS_ESCAPE && token.size == value.size &&
           value.data[-1] == '=' && (qs_end(value) == qs_end(line->text) || *qs_end(value) == ' ');
}

/* A quote after a letter or digit opens no URL. So if only one of the value and the mask ends in such a byte,
 * a later secret on the line may end elsewhere once this one is hidden. */
static bool changes_next_quote(const struct qs_secret_finder *finder, const struct qs_redact_line *line,
                               struct qs_span value)
{
    return qs_is_alphanumeric(qs_end(value)[-1]) != qs_is_alphanumeric(qs_end(finder->rules->mask)[-1]) &&
           line->origin + line->candidates[line->candidate_count - 1].offset >= qs_end(value);
}

bool qs_find_secrets(struct qs_secret_finder *finder, const struct qs_redact_line *line)
{
    finder->storage.size = 0;
    qs_line_queries_start(&finder->queries, line->context, line->text);
    const struct qs_span cookies = qs_cookie_cell(finder, line);
    const bool is_plain = cookies.size == 0 && add_plain_pairs(finder, line);
    if (!is_plain) {
        finder->storage.size = 0;
        finder->queries.passed = 0;
        if (!qs_decode_line(&finder->line, finder->rules->find.kernels, line->text))
            return false;
        if (line->context->w3c.has_no_break_spaces)
            qs_take_no_break_spaces_as_plain(&finder->line);
        qs_search_places(finder, line);
        qs_add_secret(finder, cookies, QS_LITERAL("cookie"));
    }
    finder->secrets = (struct qs_secret *)(void *)finder->storage.data;
    finder->count = finder->storage.size / sizeof *finder->secrets;
    finder->may_reread = cookies.size > 0;
    if (!is_plain && finder->count > 1)
        merge_overlaps(finder);
    for (size_t i = 0; !finder->may_reread && i < finder->count; i++) {
        const struct qs_span value = finder->secrets[i].value;
        finder->may_reread = (!is_plain && !is_isolated(finder, line, value)) ||
                             (line->candidate_count > 1 && changes_next_quote(finder, line, value));
    }
    return !(finder->storage.failed || finder->plain_key.failed || finder->previous.storage.failed ||
             finder->queries.failed);
}
