/* What the look of a value says, under any key or none: that it is a secret, or only stands for one. */
#ifndef QS_SHAPES_H
#define QS_SHAPES_H

#include "codec/base/span.h"
#include "codec/redact/secret_lists.h"

struct qs_shape {
    char prefix[20];
    uint8_t fewest, kind;
    char name[26];
};

extern const struct qs_shape qs_shapes[];
extern const size_t qs_shape_count;

/* If a secret's prefix starts `text`, gives the part to hide and returns its shape. Otherwise returns NULL,
 * and may move `*secret` past a long word that holds none.
 */
const struct qs_shape *qs_match_shape(struct qs_span text, struct qs_span *secret);

/* The password of ann:S@tcp(db), as Go's MySQL driver takes it, or else an empty span. `at_sign` is in
 * `text`, which starts with the word. */
struct qs_span qs_mysql_password(struct qs_span text, const char *at_sign);

/* Such as ${NAME}, <NAME> or [FILTERED], perhaps after a scheme such as Bearer. */
bool qs_is_placeholder(struct qs_span value, struct qs_span mask);

#endif
