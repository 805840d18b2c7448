#include "codec/output/tree.h"

#include "codec/base/ascii.h"

enum {
    HIGHEST_INDEX = 999999999,
    MOST_NODES_FOR_PAIR = 2 * (QS_MAX_DEPTH + 2),
};

void qs_tree_free(struct qs_tree *tree)
{
    qs_buffer_free(&tree->storage);
    qs_buffer_free(&tree->marks);
}

QS_INLINE struct qs_extent field_of(const struct qs_tree *tree, struct qs_span name)
{
    return (struct qs_extent){(uint32_t)(name.data - tree->text), (uint32_t)name.size};
}

/* Whether a name is made of digits. It is then held as a number, so that [2] and the third [] meet. That
 * goes on past the highest index, because [] can: no object may get a name twice. */
QS_INLINE bool read_number(struct qs_span name, uint32_t *number)
{
    if (!qs_is_digit(name.data[0]) || name.size > QS_NUMBER_ROOM || (name.data[0] == '0' && name.size > 1))
        return false;
    uint64_t value = 0;
    for (size_t i = 0; i < name.size; i++) {
        if (!qs_is_digit(name.data[i]))
            return false;
        value = 10 * value + (uint64_t)(name.data[i] - '0');
    }
    *number = (uint32_t)value;
    return value <= UINT32_MAX;
}

struct wanted_member {
    const struct qs_tree *tree;
    uint32_t parent;
    struct qs_span name;
    uint32_t number;
};

QS_INLINE bool has_name(const void *context, uint32_t item)
{
    const struct wanted_member *wanted = context;
    const struct qs_node *node = &wanted->tree->nodes[item];
    return node->parent == wanted->parent && node->name.size == wanted->name.size &&
           qs_equal_padded(qs_extent_in(wanted->tree->text, node->name), wanted->name);
}

QS_INLINE bool has_number(const void *context, uint32_t item)
{
    const struct wanted_member *wanted = context;
    const struct qs_node *node = &wanted->tree->nodes[item];
    return node->parent == wanted->parent && node->name.size == QS_NUMBERED &&
           node->name.offset == wanted->number;
}

QS_INLINE uint32_t *slot_of_name(const struct qs_tree *tree, uint32_t parent, struct qs_span name)
{
    const struct wanted_member wanted = {tree, parent, .name = name};
    return qs_slot_for(tree->slots, qs_hash(tree->slots.seed, name, parent), has_name, &wanted);
}

QS_INLINE uint32_t *slot_of_number(const struct qs_tree *tree, uint32_t parent, uint32_t number)
{
    const struct wanted_member wanted = {tree, parent, .number = number};
    return qs_slot_for(tree->slots, qs_hash_number(tree->slots.seed, number, parent), has_number, &wanted);
}

uint32_t qs_tree_element(const struct qs_tree *tree, uint32_t array, uint32_t index)
{
    return qs_slot_item(tree->slots, slot_of_number(tree, array, index));
}

QS_INLINE uint32_t add_member(struct qs_tree *tree, uint32_t *slot, uint32_t parent, struct qs_extent name)
{
    struct qs_node *const nodes = tree->nodes;
    struct qs_node *const owner = &nodes[parent];
    const uint32_t item = tree->count++;
    qs_slot_set(tree->slots, slot, item);
    nodes[item] = (struct qs_node){.name = name, .parent = parent};
    nodes[owner->last].next = item; /* with no member yet, that is the root's, which is unused */
    owner->first = owner->members == 0 ? item : owner->first;
    owner->last = item;
    owner->members++;
    return item;
}

/* These two find a member of a container, or add it. */

QS_INLINE uint32_t named_member(struct qs_tree *tree, uint32_t parent, struct qs_span name)
{
    uint32_t *slot = slot_of_name(tree, parent, name);
    if (*slot >= tree->slots.base)
        return qs_slot_item(tree->slots, slot);
    tree->nodes[parent].has_names = true;
    return add_member(tree, slot, parent, field_of(tree, name));
}

QS_INLINE uint32_t numbered_member(struct qs_tree *tree, uint32_t parent, uint32_t number, bool is_index)
{
    uint32_t *slot = slot_of_number(tree, parent, number);
    struct qs_node *owner = &tree->nodes[parent];
    if (is_index && number >= owner->next_index)
        owner->next_index = number + 1;
    if (*slot >= tree->slots.base)
        return qs_slot_item(tree->slots, slot);
    owner->has_names |= !is_index;
    owner->is_unordered |= number != owner->members;
    return add_member(tree, slot, parent, (struct qs_extent){number, QS_NUMBERED});
}

static uint32_t next_element(struct qs_tree *tree, uint32_t parent)
{
    return numbered_member(tree, parent, tree->nodes[parent].next_index, true);
}

/* Before a node that has a value gets members, that value becomes its first element. */
QS_OUTLINE void make_container(struct qs_tree *tree, uint32_t item)
{
    struct qs_node *node = &tree->nodes[item];
    const struct qs_extent value = node->value;
    node->has_value = false;
    node->first = node->last = 0;
    struct qs_node *element = &tree->nodes[next_element(tree, item)];
    element->value = value;
    element->has_value = element->is_repeat = true;
}

/* Whether `names` add to the node `item` without meeting anything that is there. */
static bool fit_in(const struct qs_tree *tree, uint32_t item, const struct qs_span *names, size_t count)
{
    for (size_t i = 0; i < count && !tree->nodes[item].has_value; i++) {
        uint32_t number;
        if (names[i].size == 0)
            return true;
        const bool is_number = read_number(names[i], &number);
        if (!is_number && qs_is_array(&tree->nodes[item]))
            return false;
        item = qs_slot_item(tree->slots, is_number ? slot_of_number(tree, item, number)
                                                   : slot_of_name(tree, item, names[i]));
        if (item == QS_NO_ITEM)
            return true;
    }
    return false;
}

/* Where a [] leads. As in Rack, the names after it go on with the highest element if they fit in it. */
static uint32_t appended(struct qs_tree *tree, uint32_t parent, const struct qs_span *later,
                         size_t later_count)
{
    const uint32_t count = tree->nodes[parent].next_index;
    if (later_count > 0 && later[0].size > 0 && count > 0) {
        const uint32_t highest = qs_tree_element(tree, parent, count - 1);
        if (fit_in(tree, highest, later, later_count))
            return highest;
    }
    return next_element(tree, parent);
}

/* The member of the container `parent` for a name that is not the first of its path. */
QS_INLINE uint32_t inner_member(struct qs_tree *tree, uint32_t parent, struct qs_span name,
                                const struct qs_span *later, size_t later_count)
{
    uint32_t number;
    if (name.size == 0)
        return appended(tree, parent, later, later_count);
    if (read_number(name, &number))
        return numbered_member(tree, parent, number, number <= HIGHEST_INDEX);
    return named_member(tree, parent, name);
}

/* The container that the last key ended in. Most keys differ from the one before in their last name only. */
struct last_parent {
    struct qs_span prefix; /* of that key, up to and with its last [; empty if it need not lead here again */
    uint32_t item;
    size_t depth;
};

/* Finds or makes the node that a whole key names, and gives its depth. If that is too deep, makes nothing. */
QS_INLINE uint32_t follow_path(struct qs_tree *tree, const struct qs_path_reader *paths,
                               struct qs_path_key key, struct last_parent *last, size_t *depth)
{
    struct qs_path path;
    *depth = 1;
    if (!qs_read_path(paths, key, &path))
        return named_member(tree, 0, key.text);
    *depth = path.count;
    if (path.count > QS_MAX_DEPTH)
        return 0;
    uint32_t item = named_member(tree, 0, path.names[0]);
    bool has_appended = false;
    for (size_t step = 1; step < path.count; step++) {
        const struct qs_span *name = &path.names[step];
        if (QS_RARELY(tree->nodes[item].has_value))
            make_container(tree, item);
        const size_t prefix_size = (size_t)(name->data - key.text.data);
        const bool can_resume = !has_appended && prefix_size < QS_BLOCK && name->data[-1] == '[';
        *last = (struct last_parent){qs_first(key.text, can_resume ? prefix_size : 0), item, step};
        has_appended |= name->size == 0;
        item = inner_member(tree, item, *name, name + 1, path.count - step - 1);
    }
    return item;
}

QS_INLINE bool add_pair(struct qs_tree *tree, const struct qs_path_reader *paths, struct qs_path_key key,
                        struct qs_extent value, struct last_parent *last)
{
    size_t depth = last->depth + 1;
    struct qs_span name;
    uint32_t item;
    if (last->prefix.size > 0 && qs_read_last_name(key, last->prefix.size, &name) &&
        qs_equal_padded(qs_first(key.text, last->prefix.size), last->prefix))
        item = inner_member(tree, last->item, name, NULL, 0);
    else
        item = follow_path(tree, paths, key, last, &depth);

    for (; depth <= QS_MAX_DEPTH && (tree->nodes[item].has_value || tree->nodes[item].members > 0); depth++) {
        if (tree->nodes[item].has_value)
            make_container(tree, item);
        item = next_element(tree, item);
        tree->nodes[item].is_repeat = true;
    }
    tree->deepest = depth > tree->deepest ? depth : tree->deepest;
    tree->nodes[item].value = value;
    tree->nodes[item].has_value = true;
    return depth <= QS_MAX_DEPTH;
}

enum qs_status qs_tree_build(struct qs_tree *tree, struct qs_table *table, const struct qs_path_reader *paths,
                             const struct qs_pairs *pairs)
{
    uint64_t *marks = qs_reserve_array(&tree->marks, pairs->count, sizeof *marks);
    if (!marks)
        return QS_NO_MEMORY;
    paths->kernels->match_keys(pairs, &paths->marks, marks);

    /* The table cannot grow, so a record that outgrows the guess starts again with twice the room. */
    for (size_t room = 2 * (pairs->count + MOST_NODES_FOR_PAIR);; room *= 2) {
        tree->nodes = qs_reserve_array(&tree->storage, room, sizeof *tree->nodes);
        if (!tree->nodes || !qs_table_start(table, room, &tree->slots))
            return QS_NO_MEMORY;
        tree->text = pairs->text;
        tree->nodes[0] = (struct qs_node){.has_names = true};
        tree->count = 1;
        tree->deepest = 0;

        struct last_parent last = {0};
        size_t added = 0;
        for (; added < pairs->count && tree->count + MOST_NODES_FOR_PAIR <= room; added++)
            if (!add_pair(tree, paths, (struct qs_path_key){qs_key(pairs, added), marks[added]},
                          pairs->items[added].value, &last))
                return QS_TOO_DEEP;
        if (added == pairs->count)
            return QS_OK;
    }
}
