/* Everything in a URL, as a tree: explain prints one, and diff compares two. */
#ifndef QS_OUTLINE_H
#define QS_OUTLINE_H

#include "codec/inner/inner_queries.h"
#include "codec/output/json_text.h"

enum {
    QS_MOST_UNPACKED = 1 << 20, /* bytes, for all the packed values of one URL */
    QS_DEEPEST_NODE = 24,
};

enum qs_node_form { QS_TEXT_NODE, QS_SCALAR_NODE, QS_URL_NODE, QS_OBJECT_NODE, QS_ARRAY_NODE };

/* What had to be undone to show a value, and what is wrong with it. */
enum qs_mark {
    QS_IS_JWT = 1 << 0,
    QS_IS_BASE64 = 1 << 1,
    QS_IS_DEFLATED = 1 << 2,
    QS_IS_JSON = 1 << 3,
    QS_IS_ENCODED_TWICE = 1 << 4,
    QS_HAS_PLUS_IN_BASE64 = 1 << 5,
    QS_HAS_ENTITY = 1 << 6,
    QS_HAS_SECOND_QUESTION = 1 << 7,
    QS_HAS_STRAY_PERCENT = 1 << 8,
    QS_IS_NOT_UTF8 = 1 << 9,
    QS_IS_REPEATED = 1 << 10,
    QS_IS_OVER_LIMIT = 1 << 11,
    QS_IS_NOT_UNPACKED = 1 << 12,
};

enum qs_node_role { QS_ROOT_ROLE, QS_PAIR_ROLE, QS_MEMBER_ROLE, QS_SIGNATURE_ROLE, QS_FRAGMENT_ROLE };

/* All its spans are padded. The nodes inside one follow it. */
struct qs_node {
    struct qs_written_pair written;
    struct qs_span key, value; /* decoded once */
    struct qs_span text;       /* what no inner node shows: a URL's address, or a text with nothing inside */
    uint32_t end;              /* the number of the next node that is not inside this one */
    uint16_t marks;
    uint8_t form, role;
};

/* Whether it is shown as key=value, even if that is empty. */
static inline bool qs_has_value(const struct qs_node *node)
{
    return node->role == QS_PAIR_ROLE ? node->written.key.size < node->written.text.size
                                      : node->role != QS_FRAGMENT_ROLE;
}

/* Unpacks a raw deflate stream from `at` on, and returns where it got to: `end` if there is more. */
typedef char *qs_inflater(struct qs_span packed, char *at, const char *end);

struct qs_outline {
    struct qs_opener opener;
    struct qs_field_reader reader;
    struct qs_json_compactor checker;
    qs_inflater *inflate;
    bool plus_is_space;
    size_t unpacking_room, unpackings;

    struct qs_buffer storage, scratch;
    struct qs_node *nodes; /* they move as they grow */
    uint32_t count;
};

/* The outline starts as zeros. */
void qs_outline_init(struct qs_outline *outline, const struct qs_kernels *kernels,
                     const struct qs_splitting *splitting, qs_inflater *inflate);
void qs_outline_free(struct qs_outline *outline);

/* Replaces the nodes. The first is the URL's own. With `opens_token`, it may be a JWT or base64 by itself.
 * Returns false if memory ran out. */
bool qs_make_outline(struct qs_outline *outline, const struct qs_match *url, bool opens_token);

/* Orders by key, with the fragment apart from the pairs. */
int qs_compare_keys(const struct qs_node *a, const struct qs_node *b);

struct qs_node_list {
    struct qs_node **items;
    size_t count;
};

/* The nodes right inside `parent`, by key and then by place. It is empty if memory ran out, and the opener
 * has then failed. */
struct qs_node_list qs_sort_inner_nodes(struct qs_outline *outline, const struct qs_node *parent);

/* Appends a key or a value for people: quoted if a line or a terminal would not show it as it is. */
void qs_append_readable(struct qs_buffer *out, struct qs_span text);

#endif
