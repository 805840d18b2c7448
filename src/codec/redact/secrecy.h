/* Says how secret a key is, by the built-in table and the user's patterns. */
#ifndef QS_SECRECY_H
#define QS_SECRECY_H

#include "codec/base/buffer.h"

/* Where several patterns match a key, the last of these wins. */
enum qs_secrecy { QS_UNLISTED, QS_SECRET_IN_QUERIES, QS_SECRET_ANYWHERE, QS_EXEMPT };

struct qs_key_table {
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

/* `key` is decoded. If memory runs out, `scratch` fails. */
enum qs_secrecy qs_secrecy_of(const struct qs_key_table *table, struct qs_span key,
                              struct qs_buffer *scratch);

#endif
