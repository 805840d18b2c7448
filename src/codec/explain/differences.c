#include "codec/explain/differences.h"

#include "codec/text/utf8.h"

/* The keys above a pair are written again on each line, so long ones are shortened. */
enum { LONGEST_OUTER_KEY = 48 };

/* Two values are compared inside only if they were opened in the same way. */
enum {
    OPENINGS =
        QS_IS_JWT | QS_IS_BASE64 | QS_IS_DEFLATED | QS_IS_JSON | QS_IS_ENCODED_TWICE | QS_HAS_PLUS_IN_BASE64
};

struct comparison {
    struct qs_outline *a, *b;
    struct qs_differences *found;
    struct qs_buffer path; /* such as "next > " */
};

static size_t found_size(const struct comparison *comparison)
{
    return comparison->found->changes.size + comparison->found->spellings.size;
}

static struct qs_buffer *start_line(struct comparison *comparison, char sign)
{
    struct qs_buffer *out = sign == '~' ? &comparison->found->spellings : &comparison->found->changes;
    qs_append(out, (struct qs_span){(char[]){sign, ' '}, 2});
    qs_append(out, qs_contents(&comparison->path));
    return out;
}

/* Returns the size to set the path back to. */
static size_t enter(struct comparison *comparison, struct qs_span key)
{
    const size_t outer = comparison->path.size;
    size_t size = 0;
    while (size < qs_min(key.size, LONGEST_OUTER_KEY))
        size += qs_first_character(qs_skip(key, size)).size;
    qs_append_readable(&comparison->path, qs_first(key, size));
    qs_append(&comparison->path, size < key.size ? QS_LITERAL("... > ") : QS_LITERAL(" > "));
    return outer;
}

static void add_spelling(struct comparison *comparison, struct qs_span name, struct qs_span a,
                         struct qs_span b)
{
    struct qs_buffer *out = start_line(comparison, '~');
    qs_append_readable(out, name);
    qs_append(out, QS_LITERAL(" is written "));
    qs_append_readable(out, a);
    qs_append(out, QS_LITERAL(" and "));
    qs_append_readable(out, b);
    qs_append_byte(out, '\n');
}

static void add_address(struct comparison *comparison, char sign, const struct qs_node *node)
{
    if (node->text.size == 0)
        return;
    struct qs_buffer *out = start_line(comparison, sign);
    qs_append(out, node->form == QS_URL_NODE ? QS_LITERAL("address ") : QS_LITERAL("text "));
    qs_append_readable(out, node->text);
    qs_append_byte(out, '\n');
}

/* A string of JSON gets its quotes where `other` could be taken for it. */
static void add_change(struct comparison *comparison, char sign, const struct qs_node *node,
                       const struct qs_node *other)
{
    struct qs_buffer *out = start_line(comparison, sign);
    const bool has_quotes = other && node->form == QS_TEXT_NODE && other->form == QS_SCALAR_NODE;
    qs_append_readable(out, node->key);
    if (qs_has_value(node))
        qs_append_byte(out, '=');
    qs_append(out, qs_first(QS_LITERAL("\""), has_quotes));
    qs_append_readable(out, node->value);
    qs_append(out, has_quotes ? QS_LITERAL("\"\n") : QS_LITERAL("\n"));
}

/* For a node that the other side lacks. */
static void add_lone(struct comparison *comparison, char sign, const struct qs_outline *outline,
                     const struct qs_node *node)
{
    if (node->role != QS_FRAGMENT_ROLE || node->form != QS_URL_NODE) {
        add_change(comparison, sign, node, NULL);
        return;
    }
    const size_t outer = enter(comparison, node->key);
    add_address(comparison, sign, node);
    for (const struct qs_node *pair = node + 1; pair < outline->nodes + node->end;
         pair = outline->nodes + pair->end)
        add_change(comparison, sign, pair, NULL);
    comparison->path.size = outer;
}

/* In a path, + is a plus, and %2F is not a /. */
static void compare_addresses(struct comparison *comparison, const struct qs_node *a, const struct qs_node *b)
{
    struct qs_opener *opener = &comparison->a->opener;
    const struct qs_kernels *kernels = opener->layers.kernels;
    if (qs_equal(a->text, b->text))
        return;
    if (kernels->count(a->text, '/') == kernels->count(b->text, '/') &&
        qs_equal(qs_decode_once(opener, a->text, false).span, qs_decode_once(opener, b->text, false).span)) {
        add_spelling(comparison, QS_LITERAL("address"), a->text, b->text);
        return;
    }
    add_address(comparison, '-', a);
    add_address(comparison, '+', b);
}

static void compare_inside(struct comparison *comparison, const struct qs_node *a, const struct qs_node *b);

static void compare_nodes(struct comparison *comparison, const struct qs_node *a, const struct qs_node *b)
{
    const size_t before = found_size(comparison);
    const bool is_alike = a->form == b->form && ((a->marks ^ b->marks) & OPENINGS) == 0;
    /* The pairs of a fragment have not been decoded as one value, so a %26 there is no &. */
    const bool is_equal = qs_equal(a->value, b->value) && (a->role == QS_PAIR_ROLE || is_alike) &&
                          !(a->role == QS_FRAGMENT_ROLE && a->form == QS_URL_NODE);
    if (!is_equal && is_alike && a->form >= QS_URL_NODE) {
        const size_t outer = enter(comparison, a->key);
        compare_inside(comparison, a, b);
        comparison->path.size = outer;
    } else if (!is_equal && is_alike && a->marks & QS_IS_BASE64) {
        if (!qs_equal(a->text, b->text)) {
            const size_t outer = enter(comparison, a->key);
            add_address(comparison, '-', a);
            add_address(comparison, '+', b);
            comparison->path.size = outer;
        }
    } else if (!is_equal) {
        add_change(comparison, '-', a, b);
        add_change(comparison, '+', b, a);
    }
    if (found_size(comparison) > before || qs_equal(a->written.text, b->written.text))
        return;
    if (qs_equal(a->written.key, b->written.key) && a->written.value.size > 0)
        add_spelling(comparison, a->key, a->written.value, b->written.value);
    else
        add_spelling(comparison, a->key, a->written.text, b->written.text);
}

/* The place of the first node in the sorted `list` that does not come before `node`: by key, and then, if the
 * list has the node itself, by place. */
static size_t lower_bound(struct qs_node_list list, const struct qs_node *node, bool is_listed)
{
    size_t low = 0;
    for (size_t high = list.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = qs_compare_keys(list.items[middle], node);
        if (order < 0 || (order == 0 && is_listed && list.items[middle] < node))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The node of `others` that has the same key, and as many repeats before it. NULL if there is none. */
static const struct qs_node *partner_of(const struct qs_node *node, struct qs_node_list own,
                                        struct qs_node_list others)
{
    const size_t place =
        lower_bound(others, node, false) + lower_bound(own, node, true) - lower_bound(own, node, false);
    return place < others.count && qs_compare_keys(others.items[place], node) == 0 ? others.items[place]
                                                                                   : NULL;
}

static void compare_inside(struct comparison *comparison, const struct qs_node *a, const struct qs_node *b)
{
    const struct qs_node_list in_a = qs_sort_inner_nodes(comparison->a, a);
    const struct qs_node_list in_b = qs_sort_inner_nodes(comparison->b, b);
    const struct qs_node *const a_nodes = comparison->a->nodes;
    const struct qs_node *const b_nodes = comparison->b->nodes;
    const struct qs_node *latest = b;
    bool is_in_order = true;
    compare_addresses(comparison, a, b);
    for (const struct qs_node *node = a + 1; node < a_nodes + a->end; node = a_nodes + node->end) {
        const struct qs_node *partner = partner_of(node, in_a, in_b);
        if (!partner) {
            add_lone(comparison, '-', comparison->a, node);
            continue;
        }
        is_in_order &= partner > latest;
        latest = partner;
        compare_nodes(comparison, node, partner);
    }
    for (const struct qs_node *node = b + 1; node < b_nodes + b->end; node = b_nodes + node->end)
        if (!partner_of(node, in_b, in_a))
            add_lone(comparison, '+', comparison->b, node);
    if (!is_in_order)
        qs_append(start_line(comparison, '~'), QS_LITERAL("the order differs\n"));
}

void qs_list_differences(struct qs_outline *a, struct qs_outline *b, struct qs_differences *found)
{
    struct comparison comparison = {a, b, found, {0}};
    if (qs_equal(a->nodes->value, b->nodes->value))
        return;
    compare_inside(&comparison, a->nodes, b->nodes);
    if (found_size(&comparison) == 0)
        add_spelling(&comparison, QS_LITERAL("the query"), a->nodes->value, b->nodes->value);
    found->changes.failed |=
        comparison.path.failed || qs_opener_failed(&a->opener) || qs_opener_failed(&b->opener);
    qs_buffer_free(&comparison.path);
}
