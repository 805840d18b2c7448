#include "codec/stringify/draft.h"

#include "codec/locate.h"

static void cut_base(struct qs_draft *draft, struct qs_span base)
{
    struct qs_place place;
    struct qs_span query = qs_query_of_url(base, &place);
    draft->head = qs_between(base.data, qs_end(query));
    draft->tail = qs_skip(base, draft->head.size);
    if (!place.has_opener)
        draft->lead = QS_LITERAL("?");
    else if (query.size > 0 && !qs_ends_with(query, draft->rules.syntax.sep))
        draft->lead = draft->rules.syntax.sep;
}

void qs_draft_init(struct qs_draft *draft, const struct qs_kernels *kernels, struct qs_drafting rules)
{
    *draft = (struct qs_draft){.kernels = kernels, .rules = rules};
    draft->guards_hash = rules.base.data && qs_set_has(&rules.encoding.safe, '#');
    draft->is_fussy = draft->guards_hash || rules.verbatim || rules.charset || rules.syntax.sep.size > 1 ||
                      rules.syntax.eq.size > 1;
    if (rules.base.data)
        cut_base(draft, rules.base);
}

void qs_draft_free(struct qs_draft *draft)
{
    qs_buffer_free(&draft->text);
    qs_buffer_free(&draft->literal);
    qs_buffer_free(&draft->converted[0]);
    qs_buffer_free(&draft->converted[1]);
}

static void measure_room(struct qs_draft *draft)
{
    draft->room = qs_min(draft->literal.size, draft->finished + QS_MAX_QUERY);
}

/* A long key is repeated for each element of its array, so a small record can ask for a vast query. */
enum qs_status qs_draft_make_room(struct qs_draft *draft, size_t extra)
{
    if (draft->text.size + extra > draft->finished + QS_MAX_QUERY)
        return QS_QUERY_TOO_LARGE;
    if (!qs_reserve(&draft->text, extra))
        return QS_NO_MEMORY;
    size_t uncleared = draft->text.capacity - draft->literal.size;
    char *flags = qs_reserve(&draft->literal, uncleared);
    if (!flags)
        return QS_NO_MEMORY;
    memset(flags, 0, uncleared);
    draft->literal.size += uncleared;
    measure_room(draft);
    return QS_OK;
}

QS_INLINE enum qs_status add_literal(struct qs_draft *draft, struct qs_span text)
{
    if (text.size == 0)
        return QS_OK;
    size_t start = draft->text.size;
    enum qs_status status = start + text.size > draft->room ? qs_draft_make_room(draft, text.size) : QS_OK;
    if (status == QS_OK)
        qs_commit(&draft->text, qs_put_literal(draft->text.data + start, draft->literal.data + start, text));
    return status;
}

void qs_draft_rewind(struct qs_draft *draft, size_t size)
{
    if (size + 1 == draft->text.size)
        draft->literal.data[size] = 0; /* the last sep of every record: not worth a call */
    else if (size < draft->text.size)
        memset(draft->literal.data + size, 0, draft->text.size - size);
    draft->text.size = size;
}

enum qs_status qs_draft_begin(struct qs_draft *draft)
{
    enum qs_status status = add_literal(draft, draft->head);
    if (status == QS_OK)
        status = add_literal(draft, draft->lead);
    draft->first_pair = draft->text.size;
    return status;
}

enum qs_status qs_draft_end(struct qs_draft *draft)
{
    bool has_pairs = draft->text.size > draft->first_pair;
    qs_draft_rewind(draft, draft->text.size - (has_pairs ? draft->rules.syntax.sep.size : draft->lead.size));
    enum qs_status status = add_literal(draft, draft->tail);
    if (status == QS_OK)
        status = add_literal(draft, (struct qs_span){&draft->rules.line_end, 1});
    if (status != QS_OK) {
        qs_draft_cancel(draft);
        return status;
    }
    draft->finished = draft->text.size;
    measure_room(draft);
    return QS_OK;
}

void qs_draft_flush(struct qs_draft *draft, struct qs_buffer *out)
{
    size_t finished = draft->finished;
    if (finished == 0)
        return;
    qs_append_encoded(out, draft->kernels, &draft->rules.encoding,
                      (struct qs_span){draft->text.data, finished}, draft->literal.data);
    size_t unfinished = draft->text.size - finished;
    memmove(draft->text.data, draft->text.data + finished, unfinished);
    memmove(draft->literal.data, draft->literal.data + finished, unfinished);
    qs_draft_rewind(draft, unfinished);
    draft->first_pair -= qs_min(draft->first_pair, finished);
    draft->finished = 0;
    measure_room(draft);
}

/* Reads a pair back, from its start to the end of its sep. `key_size` is SIZE_MAX if the key has been
 * checked already. */
static enum qs_status check_verbatim(const struct qs_draft *draft, struct qs_span written, size_t key_size)
{
    const struct qs_syntax *syntax = &draft->rules.syntax;
    struct qs_span pair = qs_first(written, written.size - syntax->sep.size);
    if (qs_find(written, syntax->sep) != pair.size ||
        (key_size != SIZE_MAX && qs_find(pair, syntax->eq) != key_size))
        return QS_VERBATIM_SEPARATOR;
    if (qs_holds_byte(pair, '\n') || qs_holds_byte(pair, '\r') ||
        (draft->rules.line_end == '\0' && qs_holds_byte(pair, '\0')))
        return QS_VERBATIM_LINE_END;
    return QS_OK;
}

QS_INLINE enum qs_status add_checked(struct qs_draft *draft, struct qs_span key, struct qs_span eq,
                                     struct qs_span value, bool has_key)
{
    size_t start = draft->text.size;
    enum qs_status status = qs_convert_text(draft->rules.charset, draft->kernels, &key, &draft->converted[0]);
    if (status == QS_OK)
        status = qs_convert_text(draft->rules.charset, draft->kernels, &value, &draft->converted[1]);
    if (status == QS_OK)
        status = qs_draft_fields(draft, key, eq, value, draft->rules.syntax.sep);
    if (status == QS_OK && draft->guards_hash && (qs_holds_byte(key, '#') || qs_holds_byte(value, '#')))
        status = QS_HASH_IN_URL;
    if (status == QS_OK && draft->rules.verbatim)
        status =
            check_verbatim(draft, qs_skip(qs_contents(&draft->text), start), has_key ? key.size : SIZE_MAX);
    return status;
}

enum qs_status qs_draft_fussy(struct qs_draft *draft, struct qs_span key, struct qs_span value)
{
    return add_checked(draft, key, draft->rules.syntax.eq, value, true);
}

enum qs_status qs_draft_key(struct qs_draft *draft, struct qs_span key)
{
    struct qs_span nothing = qs_first(key, 0);
    return key.size > 0 ? add_checked(draft, key, nothing, nothing, true) : QS_OK;
}

enum qs_status qs_draft_more(struct qs_draft *draft, struct qs_span value)
{
    qs_draft_rewind(draft, draft->text.size - draft->rules.syntax.sep.size);
    return add_checked(draft, qs_first(value, 0), QS_LITERAL(","), value, false);
}

enum qs_status qs_draft_assignment(struct qs_draft *draft, struct qs_span text)
{
    size_t eq = qs_find_byte(text, '=');
    return eq == text.size ? qs_draft_key(draft, text)
                           : qs_draft_pair(draft, qs_first(text, eq), qs_skip(text, eq + 1));
}
