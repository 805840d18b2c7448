/* Says how secret a key is, by the built-in lists and the user's patterns. */
#ifndef QS_SECRET_KEYS_H
#define QS_SECRET_KEYS_H

#include "codec/base/buffer.h"

/* Where several patterns match a key, the last of these wins. */
enum qs_secrecy { QS_UNLISTED, QS_SECRET_IN_QUERIES, QS_SECRET_ANYWHERE, QS_EXEMPT };

struct qs_key_table {
    bool hides_every_pair; /* of a query */
    struct qs_buffer texts;
    struct qs_buffer entries;
    /* The entries from groups[b] to groups[b + 1] end in the byte b. Those that end in * are under 0. */
    uint32_t groups[257];
};

/* Starts with the built-in keys. Add the user's, then finish. */
void qs_key_table_init(struct qs_key_table *table);

/* Returns false if `pattern` has no letter, digit or *, so that it could match nothing. */
bool qs_key_table_add(struct qs_key_table *table, struct qs_span pattern, enum qs_secrecy secrecy);

/* Returns false if memory ran out, here or before. */
bool qs_key_table_finish(struct qs_key_table *table);
void qs_key_table_free(struct qs_key_table *table);

/* `key` may have percent escapes. */
enum qs_secrecy qs_secrecy_of(const struct qs_key_table *table, struct qs_span key);

static inline bool qs_is_hidden(const struct qs_key_table *table, enum qs_secrecy secrecy, bool is_pair)
{
    return secrecy == QS_SECRET_ANYWHERE ||
           (is_pair && secrecy != QS_EXEMPT && (secrecy == QS_SECRET_IN_QUERIES || table->hides_every_pair));
}

static inline bool qs_is_secret_key(const struct qs_key_table *table, struct qs_span key, bool is_pair)
{
    return qs_is_hidden(table, qs_secrecy_of(table, key), is_pair);
}

#endif
