/* Builds a tree from the paths of a record's keys, and writes it as JSON. All zeros is ready for use. */
#ifndef QS_TREE_H
#define QS_TREE_H

#include "codec/base/hash_table.h"
#include "codec/base/pairs.h"
#include "codec/format/json_writer.h"
#include "codec/format/path.h"

struct qs_node;

struct qs_tree {
    struct qs_buffer storage;

    /* Of the record that was last built. Node 0 is the root, so 0 also stands for no node. */
    const char *text;
    struct qs_slots slots;
    struct qs_node *nodes;
    uint32_t count;
    size_t deepest;
};

void qs_tree_free(struct qs_tree *tree);

/* The tree uses the pairs' text and the table until it has been written. */
enum qs_status qs_tree_build(struct qs_tree *tree, struct qs_table *table, const struct qs_path_reader *paths,
                             const struct qs_pairs *pairs);

/* The room that qs_tree_put needs, beyond the pairs' own bytes. */
size_t qs_tree_overhead(const struct qs_tree *tree, struct qs_json_writer writer);
char *qs_tree_put(char *at, struct qs_json_writer writer, const struct qs_tree *tree);

#endif
