#include "codec/format/tree.h"

#include "codec/base/ascii.h"

enum {
    NUMBERED = INT32_MAX, /* in place of a name's size: its offset is a number */
    HIGHEST_INDEX = 999999999,
    MOST_NODES_FOR_PAIR = 2 * (QS_MAX_DEPTH + 2),
};

struct qs_node {
    struct qs_field name;
    struct qs_field value;
    uint32_t parent, first, last, next;
    uint32_t members;
    uint32_t indexes;    /* members whose name is an index */
    uint32_t in_order;   /* members whose index is their place */
    uint32_t next_index; /* one more than the highest */
    bool has_value;
    bool is_repeat; /* it is an element only because its key came more than once */
};

void qs_tree_free(struct qs_tree *tree)
{
    qs_buffer_free(&tree->storage);
}

/* A name made of digits is held as a number, so that [2] and the third [] meet. That goes on past
 * the highest index, because [] can: no object may get a name twice. */
QS_INLINE struct qs_field as_inner_name(const char *text, struct qs_field name)
{
    const char *digits = text + name.offset;
    if (!qs_is_digit(digits[0]) || name.size > QS_NUMBER_ROOM || (digits[0] == '0' && name.size > 1))
        return name;
    uint64_t number = 0;
    for (size_t i = 0; i < name.size; i++) {
        if (!qs_is_digit(digits[i]))
            return name;
        number = 10 * number + (uint64_t)(digits[i] - '0');
    }
    return number <= UINT32_MAX ? (struct qs_field){(uint32_t)number, NUMBERED} : name;
}

struct wanted_member {
    const struct qs_tree *tree;
    uint32_t parent;
    struct qs_field name;
};

QS_INLINE bool is_member(const void *context, uint32_t item)
{
    const struct wanted_member *wanted = context;
    const struct qs_node *node = &wanted->tree->nodes[item];
    if (node->parent != wanted->parent || node->name.size != wanted->name.size)
        return false;
    if (node->name.size == NUMBERED)
        return node->name.offset == wanted->name.offset;
    return qs_equal_padded(qs_field_in(wanted->tree->text, node->name),
                           qs_field_in(wanted->tree->text, wanted->name));
}

QS_INLINE uint32_t *slot_of_member(const struct qs_tree *tree, uint32_t parent, struct qs_field name)
{
    struct wanted_member wanted = {tree, parent, name};
    uint64_t hash = name.size == NUMBERED ? qs_hash_number(tree->slots.seed, name.offset, parent)
                                          : qs_hash(tree->slots.seed, qs_field_in(tree->text, name), parent);
    return qs_slot_for(tree->slots, hash, is_member, &wanted);
}

static uint32_t find_member(const struct qs_tree *tree, uint32_t parent, struct qs_field name)
{
    return qs_slot_item(tree->slots, slot_of_member(tree, parent, name));
}

/* Finds the member, or adds it. */
QS_INLINE uint32_t member(struct qs_tree *tree, uint32_t parent, struct qs_field name, bool is_index)
{
    uint32_t *slot = slot_of_member(tree, parent, name);
    uint32_t item = qs_slot_item(tree->slots, slot);
    struct qs_node *owner = &tree->nodes[parent];
    if (is_index && name.offset >= owner->next_index)
        owner->next_index = name.offset + 1;
    if (item != QS_NO_ITEM)
        return item;

    item = tree->count++;
    qs_slot_set(tree->slots, slot, item);
    tree->nodes[item] = (struct qs_node){.name = name, .parent = parent};
    tree->nodes[owner->last].next = item; /* with no member yet, that is the root's, which is unused */
    if (owner->members == 0)
        owner->first = item;
    owner->last = item;
    if (is_index) {
        owner->indexes++;
        owner->in_order += name.offset == owner->members;
    }
    owner->members++;
    return item;
}

static uint32_t next_element(struct qs_tree *tree, uint32_t parent)
{
    return member(tree, parent, (struct qs_field){tree->nodes[parent].next_index, NUMBERED}, true);
}

/* Before a node that has a value gets members, that value becomes its first element. */
QS_INLINE void make_container(struct qs_tree *tree, uint32_t item)
{
    if (!tree->nodes[item].has_value)
        return;
    struct qs_node *element = &tree->nodes[next_element(tree, item)];
    element->value = tree->nodes[item].value;
    element->has_value = element->is_repeat = true;
    tree->nodes[item].has_value = false;
}

static bool is_array(const struct qs_node *node)
{
    return node->indexes == node->members && node->next_index == node->members;
}

/* Whether the names from `step` on add to the container `item` without meeting anything that is there. */
static bool fits_in(const struct qs_tree *tree, uint32_t item, const struct qs_path *path, size_t step)
{
    for (; step < path->count && !tree->nodes[item].has_value; step++) {
        if (path->names[step].size == 0)
            return true;
        struct qs_field name = as_inner_name(tree->text, path->names[step]);
        if (name.size != NUMBERED && is_array(&tree->nodes[item]))
            return false;
        item = find_member(tree, item, name);
        if (item == QS_NO_ITEM)
            return true;
    }
    return false;
}

/* Where the [] at `step` leads. As in Rack, names after it go on with the highest element while they fit. */
static uint32_t appended(struct qs_tree *tree, uint32_t parent, const struct qs_path *path, size_t step)
{
    uint32_t count = tree->nodes[parent].next_index;
    if (step + 1 < path->count && path->names[step + 1].size > 0 && count > 0) {
        uint32_t highest = find_member(tree, parent, (struct qs_field){count - 1, NUMBERED});
        if (fits_in(tree, highest, path, step + 1))
            return highest;
    }
    return next_element(tree, parent);
}

/* Where the last pair went, less its last name. Most keys start as the one before them did. */
struct trail {
    struct qs_span prefix; /* of the key, with the [ after it; empty if it leads nowhere for sure */
    uint32_t item;
    size_t depth;
};

/* Takes one name of a path that follows the top one. */
QS_INLINE uint32_t descend(struct qs_tree *tree, uint32_t item, const struct qs_path *path, size_t step)
{
    make_container(tree, item);
    if (path->names[step].size == 0)
        return appended(tree, item, path, step);
    struct qs_field name = as_inner_name(tree->text, path->names[step]);
    if (name.size == NUMBERED)
        return member(tree, item, name, name.offset <= HIGHEST_INDEX);
    return member(tree, item, name, false);
}

/* Finds or makes the node that `key` names, and gives its depth. It makes nothing if that is too deep. */
QS_INLINE uint32_t follow(struct qs_tree *tree, const struct qs_path_reader *paths, struct qs_field key,
                          struct trail *trail, size_t *depth)
{
    struct qs_path path;
    const struct qs_span text = qs_field_in(tree->text, key);
    bool resumes = trail->prefix.size > 0 && trail->prefix.size < key.size &&
                   qs_equal_padded(qs_first(text, trail->prefix.size), trail->prefix);
    if (!qs_read_path(paths, tree->text, key, resumes ? trail->prefix.size - 1 : 0, &path)) {
        *depth = 1;
        return member(tree, 0, key, false);
    }
    *depth = (resumes ? trail->depth : 0) + path.count;
    if (*depth > QS_MAX_DEPTH)
        return 0;

    uint32_t item = resumes ? trail->item : member(tree, 0, path.names[0], false);
    bool is_sure = true; /* each [] leads somewhere new */
    for (size_t step = !resumes; step + 1 < path.count; step++) {
        is_sure &= path.names[step].size > 0;
        item = descend(tree, item, &path, step);
    }
    size_t prefix_size = is_sure ? path.names[path.count - 1].offset - key.offset : 0;
    *trail = (struct trail){qs_first(text, prefix_size), item, *depth - 1};
    return descend(tree, item, &path, path.count - 1);
}

QS_INLINE bool add_pair(struct qs_tree *tree, const struct qs_path_reader *paths, struct qs_pair pair,
                        struct trail *trail)
{
    size_t depth;
    uint32_t item = follow(tree, paths, pair.key, trail, &depth);
    for (; depth <= QS_MAX_DEPTH && (tree->nodes[item].has_value || tree->nodes[item].members > 0); depth++) {
        make_container(tree, item);
        item = next_element(tree, item);
        tree->nodes[item].is_repeat = true;
    }
    tree->deepest = depth > tree->deepest ? depth : tree->deepest;
    tree->nodes[item].value = pair.value;
    tree->nodes[item].has_value = true;
    return depth <= QS_MAX_DEPTH;
}

enum qs_status qs_tree_build(struct qs_tree *tree, struct qs_table *table, const struct qs_path_reader *paths,
                             const struct qs_pairs *pairs)
{
    /* The table cannot grow, so a record that outgrows the guess starts again with twice the room. */
    for (size_t room = 2 * (pairs->count + MOST_NODES_FOR_PAIR);; room *= 2) {
        tree->nodes = qs_reserve_array(&tree->storage, room, sizeof *tree->nodes);
        if (!tree->nodes || !qs_table_start(table, room, &tree->slots))
            return QS_NO_MEMORY;
        tree->text = pairs->text;
        tree->nodes[0] = (struct qs_node){0};
        tree->count = 1;
        tree->deepest = 0;

        struct trail trail = {0};
        size_t added = 0;
        for (; added < pairs->count && tree->count + MOST_NODES_FOR_PAIR <= room; added++)
            if (!add_pair(tree, paths, pairs->items[added], &trail))
                return QS_TOO_DEEP;
        if (added == pairs->count)
            return QS_OK;
    }
}

size_t qs_tree_overhead(const struct qs_tree *tree, struct qs_json_writer writer)
{
    return tree->count * (qs_json_overhead(writer, tree->deepest) + QS_NUMBER_ROOM);
}

static char *put_container(char *at, struct qs_json_writer writer, const struct qs_tree *tree, uint32_t item);

QS_INLINE char *put_node(char *at, struct qs_json_writer writer, const struct qs_tree *tree, uint32_t item)
{
    const struct qs_node *node = &tree->nodes[item];
    return node->has_value ? qs_json_write_value(at, writer, qs_field_in(tree->text, node->value))
                           : put_container(at, writer, tree, item);
}

QS_INLINE char *put_object(char *at, struct qs_json_writer writer, const struct qs_tree *tree,
                           uint32_t object)
{
    at = qs_json_write_open(at, '{');
    for (uint32_t item = tree->nodes[object].first; item; item = tree->nodes[item].next) {
        struct qs_field name = tree->nodes[item].name;
        char digits[QS_USUAL_KEY];
        struct qs_span key = name.size == NUMBERED ? qs_between(digits, qs_put_number(digits, name.offset))
                                                   : qs_field_in(tree->text, name);
        at = put_node(qs_json_write_key(at, qs_json_inside(writer), key), qs_json_inside(writer), tree, item);
    }
    return qs_json_write_close(at, writer, '}');
}

QS_INLINE char *put_array(char *at, struct qs_json_writer writer, const struct qs_tree *tree, uint32_t array)
{
    const struct qs_node *node = &tree->nodes[array];
    at = qs_json_write_open(at, '[');
    for (uint32_t index = 0, item = node->first; index < node->members;
         index++, item = tree->nodes[item].next) {
        if (node->in_order != node->members)
            item = find_member(tree, array, (struct qs_field){index, NUMBERED});
        at = qs_json_write_line(at, qs_json_inside(writer));
        if (writer.rendered && tree->nodes[item].is_repeat && tree->nodes[item].has_value)
            at = qs_json_write_elements(at, writer, qs_field_in(tree->text, tree->nodes[item].value));
        else
            at = put_node(at, qs_json_inside(writer), tree, item);
    }
    return qs_json_write_close(at, writer, ']');
}

static char *put_container(char *at, struct qs_json_writer writer, const struct qs_tree *tree, uint32_t item)
{
    const bool as_array = item != 0 && is_array(&tree->nodes[item]);
    if (!qs_json_is_default(writer))
        return as_array ? put_array(at, writer, tree, item) : put_object(at, writer, tree, item);
    return as_array ? put_array(at, (struct qs_json_writer){0}, tree, item)
                    : put_object(at, (struct qs_json_writer){0}, tree, item);
}

char *qs_tree_put(char *at, struct qs_json_writer writer, const struct qs_tree *tree)
{
    return put_container(at, writer, tree, 0);
}
