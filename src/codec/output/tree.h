/* Builds a tree from the paths of a record's keys. All zeros is ready for use. */
#ifndef QS_TREE_H
#define QS_TREE_H

#include "codec/base/hash_table.h"
#include "codec/base/pairs.h"
#include "codec/output/path.h"

/* In place of a name's size: the name is a number, which its offset holds. */
enum { QS_NUMBERED = INT32_MAX };

/* A value, or a container with at least one member. Nodes are numbered; 0 is the root, and also no node. */
struct qs_node {
    struct qs_extent name;
    uint32_t parent;
    uint32_t next; /* member of that parent */
    union {
        struct qs_extent value;
        struct {
            uint32_t first, last; /* members */
        };
    };
    uint32_t members;
    uint32_t next_index; /* one more than the highest */
    bool has_value;
    bool is_repeat;    /* it is an element only because its key came more than once */
    bool has_names;    /* some member's name is no index */
    bool is_unordered; /* some member's index is not its place */
};

struct qs_tree {
    struct qs_buffer storage, marks;

    /* Of the record that was last built. */
    const char *text;
    struct qs_slots slots;
    struct qs_node *nodes;
    uint32_t count;
    size_t deepest;
};

void qs_tree_free(struct qs_tree *tree);

/* The tree uses the pairs' text and the table for as long as it is read. */
enum qs_status qs_tree_build(struct qs_tree *tree, struct qs_table *table, const struct qs_path_reader *paths,
                             const struct qs_pairs *pairs);

/* Whether the members of a container are the indexes from 0 up, in any order. */
static inline bool qs_is_array(const struct qs_node *node)
{
    return !node->has_names && node->next_index == node->members;
}

/* The member of `array` with this index, which must be there. */
uint32_t qs_tree_element(const struct qs_tree *tree, uint32_t array, uint32_t index);

#endif
