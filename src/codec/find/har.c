#include "codec/find/har.h"

#include "codec/base/ascii.h"

struct element {
    struct qs_span text; /* the object, in the list's view */
    struct qs_span pair; /* name=value */
};

struct qs_pair_list {
    const struct qs_view *view;
    struct qs_span inside; /* the brackets */
    size_t count;
    struct element elements[];
};

/* Some browsers decode the pairs and some do not, so only what would end one is escaped. */
static char *put_part(char *at, struct qs_span text, bool is_name)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '&' || (is_name && text.data[i] == '='))
            at = qs_put_hex(qs_put(at, QS_LITERAL("%")), text.data[i]);
        else
            *at++ = text.data[i];
    }
    return at;
}

bool qs_read_pair_list(struct qs_field_reader *reader, uint32_t number, const struct qs_view *view,
                       struct qs_match *match)
{
    const struct qs_field array = reader->fields[number];
    struct qs_pair_list *list =
        qs_arena_take(&reader->layers.arena, sizeof *list + (array.end - number) * sizeof *list->elements);
    char *const query = qs_arena_take(&reader->layers.arena, 3 * array.value.size);
    if (!list || !query || !qs_starts_with(array.value, QS_LITERAL("[")) ||
        !qs_ends_with(array.value, QS_LITERAL("]")))
        return false;
    *list = (struct qs_pair_list){view, {array.value.data + 1, array.value.size - 2}, 0};
    char *at = query;
    for (uint32_t i = number + 1, name, value; i < array.end; i = reader->fields[i].end) {
        if (!qs_find_name_and_value(reader, i, &name, &value) || qs_is_container(&reader->fields[value]))
            return false;
        at = qs_put(at, qs_first(QS_LITERAL("&"), list->count > 0));
        const char *pair = at;
        at = qs_put(put_part(at, qs_value_of(reader, &reader->fields[name], view).span, true),
                    QS_LITERAL("="));
        at = put_part(at, qs_value_of(reader, &reader->fields[value], view).span, false);
        list->elements[list->count++] = (struct element){reader->fields[i].value, qs_between(pair, at)};
    }
    qs_set_query(match, qs_between(query, at));
    match->carrier = QS_PAIR_LIST;
    match->list = list;
    return true;
}

const char *qs_place_of_pair_list(const struct qs_pair_list *list)
{
    return qs_raw_part(list->view, list->inside).data;
}

static void append_string(const struct qs_pair_list *list, struct qs_span lead, struct qs_span text,
                          struct qs_buffer *out)
{
    const struct qs_view in_string = {.parent = list->view, .scheme = QS_BACKSLASHES};
    qs_append_in_view(out, list->view, lead);
    for (size_t i = 0; i < text.size; i++) {
        char escape[] = "%00";
        qs_put_hex(escape + 1, text.data[i]);
        qs_append_in_view(out, &in_string,
                          (uint8_t)text.data[i] < ' ' ? QS_LITERAL(escape)
                                                      : (struct qs_span){text.data + i, 1});
    }
}

/* Pairs mostly stay in their order, so the search starts after the last one that was found, and is short. */
static const struct element *find_element(const struct qs_pair_list *list, struct qs_span pair, size_t *next)
{
    enum { MOST_TRIES = 256 };
    for (size_t tries = 0; tries < qs_min(list->count, MOST_TRIES); tries++) {
        const struct element *element = &list->elements[(*next + tries) % list->count];
        if (qs_equal(element->pair, pair)) {
            *next += tries + 1;
            return element;
        }
    }
    return NULL;
}

struct qs_span qs_write_pair_list(const struct qs_pair_list *list, struct qs_span query,
                                  struct qs_buffer *out)
{
    const struct element *elements = list->elements;
    const bool keeps_ends = list->count > 0 && query.size > 0;
    for (size_t next = 0, written = 0; query.size > 0; written++) {
        const struct qs_span pair = qs_first(query, qs_find_byte(query, '&'));
        query = qs_skip(query, qs_min(pair.size + 1, query.size));
        if (written > 0 && list->count > 1)
            qs_append(out,
                      qs_raw_part(list->view, qs_between(qs_end(elements[0].text), elements[1].text.data)));
        else if (written > 0)
            qs_append_byte(out, ',');
        const struct element *element = find_element(list, pair, &next);
        if (element) {
            qs_append(out, qs_raw_part(list->view, element->text));
            continue;
        }
        const size_t name_size = qs_find_byte(pair, '=');
        append_string(list, QS_LITERAL("{\"name\":\""), qs_first(pair, name_size), out);
        append_string(list, QS_LITERAL("\",\"value\":\""), qs_skip(pair, qs_min(name_size + 1, pair.size)),
                      out);
        qs_append_in_view(out, list->view, QS_LITERAL("\"}"));
    }
    return qs_raw_part(list->view,
                       keeps_ends ? qs_between(elements[0].text.data, qs_end(elements[list->count - 1].text))
                                  : list->inside);
}
