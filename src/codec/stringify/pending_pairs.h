/* Queries that are put together but not yet escaped.
 *
 * Escaping each short field by itself would waste most of every vector. So the readers copy fields
 * here as they are, flag the bytes between them as literal, and many queries are escaped at once:
 *
 *     text      q=a b&c=d&\n
 *     literal   .1...1.1...1   gives q=a%20b&c=d%26
 *
 * A record is qs_pending_begin, its pairs, then qs_pending_end or qs_pending_cancel. All spans are padded. */
#ifndef QS_PENDING_PAIRS_H
#define QS_PENDING_PAIRS_H

#include "codec/base/status.h"
#include "codec/percent/encoding.h"
#include "codec/text/charset.h"

struct qs_stringify_rules {
    struct qs_syntax syntax;
    struct qs_encoding encoding;
    bool verbatim;                    /* nothing is escaped, so separators in fields are refused */
    const struct qs_charset *charset; /* from UTF-8, or NULL */
    bool has_own_bases;               /* each record is given one */
    struct qs_span base;              /* the URL that each query is added to; its data may be NULL */
    char line_end;
};

struct qs_pending_pairs {
    const struct qs_kernels *kernels;
    struct qs_stringify_rules rules;
    bool refuses_hash;                       /* a # would go into a URL as it is */
    bool needs_checks;                       /* a separator is long, or fields must be converted or checked */
    struct qs_span prefix, joiner, fragment; /* the base up to the new pairs, its ? or sep, and its end */

    struct qs_buffer text;
    struct qs_buffer literal; /* all 0 from text.size on; its size is how much has been cleared */
    size_t finished;          /* the size of the whole records */
    size_t first_pair;
    size_t room; /* text.size may reach this without another look at the buffers or the limit */
    struct qs_converter key_converter, value_converter;
};

void qs_pending_init(struct qs_pending_pairs *pending, const struct qs_kernels *kernels,
                     struct qs_stringify_rules rules);
void qs_pending_free(struct qs_pending_pairs *pending);

/* Starts the record afresh, on a base of its own that lasts until its end. Returns false if that is empty or
 * holds a control byte. */
bool qs_pending_set_base(struct qs_pending_pairs *pending, struct qs_span base);

/* The slow parts of the next two. */
enum qs_status qs_pending_begin_url(struct qs_pending_pairs *pending);
enum qs_status qs_pending_end_slowly(struct qs_pending_pairs *pending);

static inline enum qs_status qs_pending_begin(struct qs_pending_pairs *pending)
{
    pending->first_pair = pending->text.size;
    return QS_RARELY(pending->rules.base.data) ? qs_pending_begin_url(pending) : QS_OK;
}

static inline enum qs_status qs_pending_end(struct qs_pending_pairs *pending)
{
    if (QS_RARELY(pending->fragment.size > 0 || pending->needs_checks ||
                  pending->text.size == pending->first_pair))
        return qs_pending_end_slowly(pending);
    pending->text.data[pending->text.size - 1] = pending->rules.line_end; /* in place of the last sep */
    pending->finished = pending->text.size;
    return QS_OK;
}

/* Takes back all that was added since text.size was `size`. */
void qs_pending_rewind(struct qs_pending_pairs *pending, size_t size);

static inline void qs_pending_cancel(struct qs_pending_pairs *pending)
{
    qs_pending_rewind(pending, pending->finished);
}

/* Appends the whole records to `out`, escaped, and forgets them. */
void qs_pending_flush(struct qs_pending_pairs *pending, struct qs_buffer *out);

/* A key with no eq. */
enum qs_status qs_pending_key(struct qs_pending_pairs *pending, struct qs_span key);

/* Adds a comma and `value` to the last pair. */
enum qs_status qs_pending_more(struct qs_pending_pairs *pending, struct qs_span value);

/* Splits `text` at its first =, into a pair or a bare key. */
enum qs_status qs_pending_assignment(struct qs_pending_pairs *pending, struct qs_span text);

/* The slow parts of qs_pending_pair. */
enum qs_status qs_pending_make_room(struct qs_pending_pairs *pending, size_t extra);
enum qs_status qs_pending_checked_pair(struct qs_pending_pairs *pending, struct qs_span key,
                                       struct qs_span value);

QS_INLINE char *qs_put_literal(char *at, char *flag, struct qs_span text)
{
    if (QS_RARELY(text.size != 1)) {
        for (size_t done = 0; done < text.size; done += 8)
            qs_store_word(flag + done, qs_bytes_mask(qs_min(text.size - done, 8), 0));
        return qs_put_padded(at, text, 8);
    }
    *flag = 1;
    *at = text.data[0];
    return at + 1;
}

/* Every pair is followed by a sep. qs_pending_end takes the last one back. */
QS_INLINE enum qs_status qs_pending_fields(struct qs_pending_pairs *pending, struct qs_span key,
                                           struct qs_span eq, struct qs_span value, struct qs_span sep)
{
    const size_t start = pending->text.size;
    const size_t end = start + key.size + eq.size + value.size + sep.size;
    if (QS_RARELY(end > pending->room)) {
        enum qs_status status = qs_pending_make_room(pending, end - start);
        if (status != QS_OK)
            return status;
    }
    char *flags = pending->literal.data;
    char *at = pending->text.data + start;
    pending->text.size = end;
    at = qs_put_literal(qs_put_padded(at, key, QS_USUAL_PATH), flags + start + key.size, eq);
    qs_put_literal(qs_put_padded(at, value, QS_USUAL_VALUE), flags + end - sep.size, sep);
    return QS_OK;
}

QS_INLINE enum qs_status qs_pending_pair(struct qs_pending_pairs *pending, struct qs_span key,
                                         struct qs_span value)
{
    const struct qs_syntax *syntax = &pending->rules.syntax;
    if (QS_RARELY(pending->needs_checks))
        return qs_pending_checked_pair(pending, key, value);
    return qs_pending_fields(pending, key, qs_first(syntax->eq, 1), value, qs_first(syntax->sep, 1));
}

/* For a loop that adds many short pairs: the state that it needs, small enough for registers. */
struct qs_pair_cursor {
    char *at, *flag;
    const char *limit;
    char eq, sep;
};

/* The key and value of a short pair have fewer bytes than this together. */
enum { QS_SHORT_PAIR = 64 };

QS_INLINE bool qs_takes_short_pairs(const struct qs_pending_pairs *pending)
{
    return !pending->needs_checks && pending->room > QS_SHORT_PAIR;
}

QS_INLINE struct qs_pair_cursor qs_pair_cursor(const struct qs_pending_pairs *pending)
{
    return (struct qs_pair_cursor){pending->text.data + pending->text.size,
                                   pending->literal.data + pending->text.size,
                                   pending->text.data + pending->room - QS_SHORT_PAIR,
                                   pending->rules.syntax.eq.data[0], pending->rules.syntax.sep.data[0]};
}

QS_INLINE bool qs_pair_cursor_has_room(const struct qs_pair_cursor *cursor)
{
    return cursor->at < cursor->limit;
}

QS_INLINE void qs_pair_cursor_add(struct qs_pair_cursor *cursor, struct qs_span key, struct qs_span value)
{
    size_t sep = key.size + 1 + value.size;
    qs_put_padded(cursor->at, key, QS_USUAL_KEY);
    memcpy(cursor->at + key.size + 1, value.data, QS_SHORT_PAIR);
    cursor->at[key.size] = cursor->eq;
    cursor->at[sep] = cursor->sep;
    cursor->flag[key.size] = cursor->flag[sep] = 1;
    cursor->at += sep + 1;
    cursor->flag += sep + 1;
}

QS_INLINE void qs_pair_cursor_commit(struct qs_pending_pairs *pending, const struct qs_pair_cursor *cursor)
{
    qs_commit(&pending->text, cursor->at);
}

#endif
