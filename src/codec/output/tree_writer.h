/* Writes a tree as JSON. */
#ifndef QS_TREE_WRITER_H
#define QS_TREE_WRITER_H

#include "codec/output/json_writer.h"
#include "codec/output/tree.h"

/* The room that qs_tree_put needs, beyond the pairs' own bytes. */
size_t qs_tree_overhead(const struct qs_tree *tree, struct qs_json_writer writer);

/* Writes one object and a comma, and returns their end. */
char *qs_tree_put(char *at, struct qs_json_writer writer, const struct qs_tree *tree);

#endif
