#include "codec/stringify/pending_pairs.h"

#include "codec/read/url.h"

static void split_base(struct qs_pending_pairs *pending, struct qs_span base)
{
    struct qs_span query = qs_url_query(base);
    pending->prefix = qs_between(base.data, qs_end(query));
    pending->fragment = qs_skip(base, pending->prefix.size);
    pending->joiner.size = 0;
    if (!qs_holds_byte(pending->prefix, '?'))
        pending->joiner = QS_LITERAL("?");
    else if (query.size > 0 && !qs_ends_with(query, pending->rules.syntax.sep))
        pending->joiner = pending->rules.syntax.sep;
}

void qs_pending_init(struct qs_pending_pairs *pending, const struct qs_kernels *kernels,
                     struct qs_stringify_rules rules)
{
    *pending = (struct qs_pending_pairs){.kernels = kernels,
                                         .rules = rules,
                                         .key_converter = {.charset = rules.charset},
                                         .value_converter = {.charset = rules.charset}};
    pending->refuses_hash = (rules.base.data || rules.has_own_bases) && qs_set_has(&rules.encoding.safe, '#');
    pending->needs_checks = pending->refuses_hash || rules.verbatim || rules.charset ||
                            rules.syntax.sep.size > 1 || rules.syntax.eq.size > 1;
    if (rules.base.data)
        split_base(pending, rules.base);
}

bool qs_pending_set_base(struct qs_pending_pairs *pending, struct qs_span base)
{
    qs_pending_cancel(pending);
    base = qs_trim(base);
    for (size_t i = 0; i < base.size; i++)
        base.size = (uint8_t)base.data[i] < ' ' ? 0 : base.size;
    pending->rules.base = base;
    split_base(pending, base);
    return base.size > 0;
}

void qs_pending_free(struct qs_pending_pairs *pending)
{
    qs_buffer_free(&pending->text);
    qs_buffer_free(&pending->literal);
    qs_converter_free(&pending->key_converter);
    qs_converter_free(&pending->value_converter);
}

static void update_room(struct qs_pending_pairs *pending)
{
    pending->room = qs_min(pending->literal.size, pending->finished + QS_MAX_QUERY);
}

enum qs_status qs_pending_make_room(struct qs_pending_pairs *pending, size_t extra)
{
    if (pending->text.size + extra > pending->finished + QS_MAX_QUERY)
        return QS_QUERY_TOO_LARGE;
    if (!qs_reserve(&pending->text, extra))
        return QS_NO_MEMORY;
    size_t uncleared = pending->text.capacity - pending->literal.size;
    char *flags = qs_reserve(&pending->literal, uncleared);
    if (!flags)
        return QS_NO_MEMORY;
    memset(flags, 0, uncleared);
    pending->literal.size += uncleared;
    update_room(pending);
    return QS_OK;
}

QS_INLINE enum qs_status add_literal(struct qs_pending_pairs *pending, struct qs_span text)
{
    if (text.size == 0)
        return QS_OK;
    size_t start = pending->text.size;
    enum qs_status status =
        start + text.size > pending->room ? qs_pending_make_room(pending, text.size) : QS_OK;
    if (status == QS_OK)
        qs_commit(&pending->text,
                  qs_put_literal(pending->text.data + start, pending->literal.data + start, text));
    return status;
}

void qs_pending_rewind(struct qs_pending_pairs *pending, size_t size)
{
    if (size < pending->text.size)
        memset(pending->literal.data + size, 0, pending->text.size - size);
    pending->text.size = size;
}

enum qs_status qs_pending_begin_url(struct qs_pending_pairs *pending)
{
    enum qs_status status = add_literal(pending, pending->prefix);
    if (status == QS_OK)
        status = add_literal(pending, pending->joiner);
    pending->first_pair = pending->text.size;
    return status;
}

enum qs_status qs_pending_end_slowly(struct qs_pending_pairs *pending)
{
    bool has_pairs = pending->text.size > pending->first_pair;
    qs_pending_rewind(pending, pending->text.size -
                                   (has_pairs ? pending->rules.syntax.sep.size : pending->joiner.size));
    enum qs_status status = add_literal(pending, pending->fragment);
    if (status == QS_OK)
        status = add_literal(pending, (struct qs_span){&pending->rules.line_end, 1});
    if (status != QS_OK) {
        qs_pending_cancel(pending);
        return status;
    }
    pending->finished = pending->text.size;
    update_room(pending);
    return QS_OK;
}

void qs_pending_flush(struct qs_pending_pairs *pending, struct qs_buffer *out)
{
    size_t finished = pending->finished;
    if (finished == 0)
        return;
    qs_append_encoded(out, pending->kernels, &pending->rules.encoding,
                      (struct qs_span){pending->text.data, finished}, pending->literal.data);
    size_t unfinished = pending->text.size - finished;
    memmove(pending->text.data, pending->text.data + finished, unfinished);
    memmove(pending->literal.data, pending->literal.data + finished, unfinished);
    qs_pending_rewind(pending, unfinished);
    pending->first_pair -= qs_min(pending->first_pair, finished);
    pending->finished = 0;
    update_room(pending);
}

/* Reads a pair back, from its start to the end of its sep. `key_size` is SIZE_MAX if the key has been
 * checked already. */
static enum qs_status check_verbatim(const struct qs_pending_pairs *pending, struct qs_span written,
                                     size_t key_size)
{
    const struct qs_syntax *syntax = &pending->rules.syntax;
    struct qs_span pair = qs_first(written, written.size - syntax->sep.size);
    if (qs_find(written, syntax->sep) != pair.size ||
        (key_size != SIZE_MAX && qs_find(pair, syntax->eq) != key_size))
        return QS_VERBATIM_SEPARATOR;
    if (qs_holds_byte(pair, '\n') || qs_holds_byte(pair, '\r') ||
        (pending->rules.line_end == '\0' && qs_holds_byte(pair, '\0')))
        return QS_VERBATIM_LINE_END;
    return QS_OK;
}

QS_INLINE enum qs_status add_checked(struct qs_pending_pairs *pending, struct qs_span key, struct qs_span eq,
                                     struct qs_span value, bool has_key)
{
    size_t start = pending->text.size;
    enum qs_status status = qs_convert_text(&pending->key_converter, pending->kernels, &key);
    if (status == QS_OK)
        status = qs_convert_text(&pending->value_converter, pending->kernels, &value);
    if (status == QS_OK)
        status = qs_pending_fields(pending, key, eq, value, pending->rules.syntax.sep);
    if (status == QS_OK && pending->refuses_hash && (qs_holds_byte(key, '#') || qs_holds_byte(value, '#')))
        status = QS_HASH_IN_URL;
    if (status == QS_OK && pending->rules.verbatim)
        status = check_verbatim(pending, qs_skip(qs_contents(&pending->text), start),
                                has_key ? key.size : SIZE_MAX);
    return status;
}

enum qs_status qs_pending_checked_pair(struct qs_pending_pairs *pending, struct qs_span key,
                                       struct qs_span value)
{
    return add_checked(pending, key, pending->rules.syntax.eq, value, true);
}

enum qs_status qs_pending_key(struct qs_pending_pairs *pending, struct qs_span key)
{
    struct qs_span nothing = qs_first(key, 0);
    return key.size > 0 ? add_checked(pending, key, nothing, nothing, true) : QS_OK;
}

enum qs_status qs_pending_more(struct qs_pending_pairs *pending, struct qs_span value)
{
    qs_pending_rewind(pending, pending->text.size - pending->rules.syntax.sep.size);
    return add_checked(pending, qs_first(value, 0), QS_LITERAL(","), value, false);
}

enum qs_status qs_pending_assignment(struct qs_pending_pairs *pending, struct qs_span text)
{
    size_t eq = qs_find_byte(text, '=');
    return eq == text.size ? qs_pending_key(pending, text)
                           : qs_pending_pair(pending, qs_first(text, eq), qs_skip(text, eq + 1));
}
