#include "codec/output/tree_writer.h"

size_t qs_tree_overhead(const struct qs_tree *tree, struct qs_json_writer writer)
{
    return tree->count * (qs_json_overhead(writer, tree->deepest) + QS_NUMBER_ROOM);
}

QS_INLINE char *put_key(char *at, struct qs_json_writer writer, const char *text, struct qs_extent name)
{
    char digits[QS_USUAL_KEY];
    if (QS_RARELY(name.size == QS_NUMBERED))
        return qs_json_write_key(at, writer, qs_between(digits, qs_put_number(digits, name.offset)));
    return qs_json_write_key(at, writer, qs_extent_in(text, name));
}

/* A container that is open. */
struct position {
    uint32_t container;
    uint32_t item;  /* the member to write next, if its order is that of the input; 0 after the last */
    uint32_t index; /* how many have been written */
    bool is_array;
};

QS_INLINE char *put_tree(char *at, struct qs_json_writer writer, const struct qs_tree *tree)
{
    const struct qs_node *const nodes = tree->nodes;
    const char *const text = tree->text;
    struct position stack[QS_MAX_DEPTH + 2];
    struct position *outer = stack;
    struct position here = {0, nodes[0].first, 0, false};
    at = qs_json_write_open(at, '{');
    writer.depth++;
    for (;;) {
        while (here.item == 0) {
            writer.depth--;
            at = qs_json_write_close_filled(at, writer, here.is_array ? ']' : '}');
            if (outer == stack)
                return at;
            here = *--outer;
        }
        uint32_t item = here.item;
        here.item = nodes[item].next;
        if (here.is_array) {
            if (QS_RARELY(nodes[here.container].is_unordered))
                item = qs_tree_element(tree, here.container, here.index++);
            at = qs_json_write_line(at, writer);
        } else {
            at = put_key(at, writer, text, nodes[item].name);
        }
        const struct qs_node *node = &nodes[item];
        if (!node->has_value) {
            *outer++ = here;
            here = (struct position){item, node->first, 0, qs_is_array(node)};
            at = qs_json_write_open(at, here.is_array ? '[' : '{');
            writer.depth++;
        } else if (writer.rendered && here.is_array && node->is_repeat) {
            at = qs_json_write_elements(at, writer, qs_extent_in(text, node->value));
        } else {
            at = qs_json_write_value(at, writer, qs_extent_in(text, node->value));
        }
    }
}

char *qs_tree_put(char *at, struct qs_json_writer writer, const struct qs_tree *tree)
{
    if (tree->count == 1)
        return qs_put(at, QS_LITERAL("{},"));
    return qs_json_is_default(writer) ? put_tree(at, (struct qs_json_writer){0}, tree)
                                      : put_tree(at, writer, tree);
}
