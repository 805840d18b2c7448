#include "codec/stringify/bracket_arrays.h"

/* The keys are read back as Rack would, into a tree of their names. */

enum kind { UNKNOWN, VALUE, OBJECT, ARRAY };

struct node {
    struct qs_span name;
    uint32_t parent;
    enum kind kind;
};

struct tree {
    struct node *nodes;
    uint32_t count;
    struct qs_slots slots;
    bool dots;
};

enum outcome {
    ADDED,   /* the key goes into the element */
    PRESENT, /* the element has it, so it starts another */
    CLASHES, /* it takes a member for another kind than it is; parsers differ on that */
};

static uint32_t add_node(struct tree *tree, struct node node)
{
    tree->nodes[tree->count] = node;
    return tree->count++;
}

struct wanted_node {
    const struct tree *tree;
    struct node node;
};

static bool is_wanted(const void *context, uint32_t item)
{
    const struct wanted_node *wanted = context;
    const struct node *node = &wanted->tree->nodes[item];
    return node->parent == wanted->node.parent && qs_equal(node->name, wanted->node.name);
}

/* Finds the member, or adds it. */
static uint32_t member(struct tree *tree, uint32_t parent, struct qs_span name)
{
    struct wanted_node wanted = {tree, {name, parent, UNKNOWN}};
    uint32_t *slot = qs_slot_for(tree->slots, qs_hash(tree->slots.seed, name, parent), is_wanted, &wanted);
    if (qs_slot_item(tree->slots, slot) == QS_NO_ITEM)
        qs_slot_set(tree->slots, slot, add_node(tree, wanted.node));
    return qs_slot_item(tree->slots, slot);
}

/* Takes [name] or .name off the front of `*path`. */
static struct qs_span take_name(struct qs_span *path, bool dots)
{
    size_t end = 1;
    while (end < path->size && path->data[end] != '[' && !(dots && path->data[end] == '.'))
        end++;
    struct qs_span name = {path->data + 1, end - 1 - (path->data[0] == '[')};
    *path = qs_skip(*path, end);
    return name;
}

static enum kind kind_with_member(struct qs_span name)
{
    for (size_t i = 0; i < name.size; i++)
        if (!qs_is_digit(name.data[i]))
            return OBJECT;
    return ARRAY;
}

/* `path` is what follows the element's own index in a key. */
static enum outcome add_path(struct tree *tree, uint32_t item, struct qs_span path)
{
    while (path.size > 0) {
        struct qs_span name = take_name(&path, tree->dots);
        enum kind kind = kind_with_member(name);
        if (tree->nodes[item].kind != UNKNOWN && tree->nodes[item].kind != kind)
            return CLASHES;
        tree->nodes[item].kind = kind;
        if (name.size == 0)
            return ADDED;
        item = member(tree, item, name);
    }
    if (tree->nodes[item].kind != UNKNOWN)
        return PRESENT;
    tree->nodes[item].kind = VALUE;
    return ADDED;
}

/* The key of a pair, from the array's index on. */
static struct qs_span path_of(const struct qs_pair_list *list, const struct qs_listed_array *array,
                              size_t number)
{
    return qs_skip(qs_pair_list_field(list, qs_pair_list_at(list, number)->key), array->path_size);
}

static bool reads_back(struct tree *tree, const struct qs_pair_list *list,
                       const struct qs_listed_array *array)
{
    uint32_t element = QS_NO_ITEM; /* the last, if that is an object */
    size_t length = 0;
    struct qs_span last_index = QS_LITERAL("");
    for (size_t number = array->first_pair; number < qs_pair_list_count(list); number++) {
        struct qs_span path = path_of(list, array, number);
        struct qs_span index = take_name(&path, tree->dots);
        if (!qs_equal(index, last_index)) {
            if (path.size > 0 && element != QS_NO_ITEM && add_path(tree, element, path) != PRESENT)
                return false;
            element = path.size > 0 ? add_node(tree, (struct node){index, QS_NO_ITEM, OBJECT}) : QS_NO_ITEM;
            last_index = index;
            length++;
        }
        if (path.size > 0 && add_path(tree, element, path) != ADDED)
            return false;
    }
    return length == array->length; /* an empty element has no pair, and only a gap can show its place */
}

bool qs_drop_indexes(struct qs_pair_list *list, struct qs_listed_array array)
{
    if (array.is_deep) {
        struct tree tree = {qs_reserve_array(&list->scratch, array.most_names, sizeof *tree.nodes),
                            .dots = array.dots};
        if (!tree.nodes || !qs_table_start(&list->table, array.most_names, &tree.slots))
            return false;
        if (!reads_back(&tree, list, &array))
            return true;
    }
    for (size_t number = array.first_pair; number < qs_pair_list_count(list); number++) {
        struct qs_span path = path_of(list, &array, number);
        uint32_t digits = (uint32_t)take_name(&path, array.dots).size;
        struct qs_extent *key = &qs_pair_list_at(list, number)->key;
        memmove(list->text.data + key->offset + digits, list->text.data + key->offset, array.path_size + 1);
        *key = (struct qs_extent){key->offset + digits, key->size - digits};
    }
    return true;
}
