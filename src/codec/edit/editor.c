#include "codec/edit/editor.h"

#include <stdlib.h>

struct list {
    struct qs_entry *entries;
    size_t count;
    bool changed;
};

static bool any_holds_hash(const struct qs_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (qs_holds_byte(entries[i].text, '#'))
            return true;
    return false;
}

void qs_editor_init(struct qs_editor *editor, struct qs_splitter *splitter, struct qs_edits edits)
{
    *editor = (struct qs_editor){
        .splitter = splitter,
        .edits = edits,
        .writes_hash =
            any_holds_hash(edits.sets, edits.set_count) || any_holds_hash(edits.adds, edits.add_count),
        .canonical = qs_encoding_for(QS_STYLE_RFC3986, false, "", &splitter->rules.syntax),
    };
}

void qs_editor_free(struct qs_editor *editor)
{
    qs_buffer_free(&editor->raw);
    qs_buffer_free(&editor->entries);
    qs_buffer_free(&editor->tickets);
    qs_buffer_free(&editor->sorted);
    qs_buffer_free(&editor->encoded);
}

/* Escapes the decoded bytes afresh. They are not converted, so they stay in the query's charset. */
static bool encode_afresh(struct qs_editor *editor, const struct qs_pairs *pairs, struct qs_span *texts)
{
    const struct qs_kernels *kernels = editor->splitter->kernels;
    const struct qs_span eq = editor->splitter->rules.syntax.eq;
    char *at = qs_reserve(&editor->encoded, 3 * pairs->bytes + pairs->count * eq.size);
    for (size_t i = 0; at && i < pairs->count; i++) {
        const char *start = at;
        at = qs_put(kernels->encode(qs_key(pairs, i), NULL, &editor->canonical, at), eq);
        at = kernels->encode(qs_value(pairs, i), NULL, &editor->canonical, at);
        texts[i] = qs_between(start, at);
    }
    return at != NULL;
}

QS_INLINE bool matches_any(const struct qs_pattern *patterns, size_t count, struct qs_span key)
{
    for (size_t i = 0; i < count; i++)
        if (qs_matches(&patterns[i], key))
            return true;
    return false;
}

/* Lists the pairs that --keep and --drop leave, with room for those that may be added. */
static enum qs_status list_kept(struct qs_editor *editor, size_t number, struct list *list)
{
    const struct qs_edits edits = editor->edits;
    struct qs_pairs pairs;
    qs_take_decoded(editor->splitter, number, &pairs);
    struct qs_span *texts = qs_reserve_array(&editor->raw, pairs.count, sizeof *texts);
    struct qs_entry *entries =
        qs_reserve_array(&editor->entries, pairs.count + edits.set_count + edits.add_count, sizeof *entries);
    if (!texts || !entries || (edits.canonical && !encode_afresh(editor, &pairs, texts)))
        return QS_NO_MEMORY;
    if (!edits.canonical)
        qs_take_raw(editor->splitter, number, texts);
    enum qs_status status = qs_repair_pairs(editor->splitter, number, &pairs);

    size_t count = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        struct qs_span key = qs_key(&pairs, i);
        if ((edits.keep_count == 0 || matches_any(edits.keeps, edits.keep_count, key)) &&
            !matches_any(edits.drops, edits.drop_count, key))
            entries[count++] = (struct qs_entry){texts[i], key};
    }
    *list = (struct list){entries, count, count != pairs.count};
    return status;
}

static void add(struct list *list, struct qs_entry entry)
{
    list->entries[list->count++] = entry;
    list->changed = true;
}

static void set(struct list *list, struct qs_entry wanted)
{
    const struct qs_pattern key = qs_pattern_exact(wanted.key);
    bool found = false;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!qs_matches(&key, list->entries[i].key)) {
            list->entries[count++] = list->entries[i];
            continue;
        }
        list->changed |= found || !qs_equal(list->entries[i].text, wanted.text);
        if (!found)
            list->entries[count++] = wanted;
        found = true;
    }
    list->count = count;
    if (!found)
        add(list, wanted);
}

/* What qsort moves: small, and decided by `head` alone unless the keys start alike. */
struct ticket {
    uint64_t head; /* the key's first eight bytes, as a number that sorts as they do */
    const struct qs_entry *entry;
};

static int compare_bytes(struct qs_span a, struct qs_span b)
{
    int order = memcmp(a.data, b.data, qs_min(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

QS_INLINE int compare_keys(const struct ticket *a, const struct ticket *b)
{
    if (a->head != b->head)
        return a->head < b->head ? -1 : 1;
    return compare_bytes(a->entry->key, b->entry->key);
}

static inline int by_key_then_place(const void *left, const void *right)
{
    const struct ticket *a = left;
    const struct ticket *b = right;
    int order = compare_keys(a, b);
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

static inline int by_key_then_value(const void *left, const void *right)
{
    const struct ticket *a = left;
    const struct ticket *b = right;
    int order = compare_keys(a, b);
    return order ? order : compare_bytes(a->entry->text, b->entry->text);
}

/* Most queries have so few pairs that qsort would spend its time on calls. */
QS_INLINE void sort_tickets(struct ticket *tickets, size_t count, int (*compare)(const void *, const void *))
{
    if (count > 32) {
        qsort(tickets, count, sizeof *tickets, compare);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        struct ticket ticket = tickets[i];
        size_t place = i;
        for (; place > 0 && compare(&tickets[place - 1], &ticket) > 0; place--)
            tickets[place] = tickets[place - 1];
        tickets[place] = ticket;
    }
}

/* Canonical order goes by the key as it is written. */
static bool sort(struct qs_editor *editor, struct list *list, bool canonical)
{
    struct ticket *tickets = qs_reserve_array(&editor->tickets, list->count, sizeof *tickets);
    struct qs_entry *sorted = qs_reserve_array(&editor->sorted, list->count, sizeof *sorted);
    if (!tickets || !sorted)
        return false;
    for (size_t i = 0; i < list->count; i++) {
        struct qs_entry *entry = &list->entries[i];
        if (canonical)
            entry->key =
                qs_first(entry->text, qs_find_byte(entry->text, editor->splitter->rules.syntax.eq.data[0]));
        uint64_t head = qs_head_word(entry->key.data, entry->key.size);
        tickets[i] = (struct ticket){__builtin_bswap64(head), entry};
    }
    if (canonical)
        sort_tickets(tickets, list->count, by_key_then_value);
    else
        sort_tickets(tickets, list->count, by_key_then_place);
    list->changed |= canonical;
    for (size_t i = 0; i < list->count; i++) {
        sorted[i] = *tickets[i].entry;
        list->changed |= tickets[i].entry != &list->entries[i];
    }
    list->entries = sorted;
    return true;
}

/* With && for a sep, a=& may be the last pair, but a=&&&b would read back as other pairs. */
static bool runs_into_sep(struct qs_span pair_and_sep, struct qs_span sep)
{
    return qs_find(pair_and_sep, sep) != pair_and_sep.size - sep.size;
}

/* The ? or # before the query comes with the first pair, and goes with the last. */
static enum qs_status append_edited(struct qs_buffer *out, struct qs_span record, struct qs_span query,
                                    struct qs_place place, struct list list, struct qs_span sep)
{
    size_t size = record.size - query.size + 1;
    for (size_t i = 0; i < list.count; i++)
        size += list.entries[i].text.size + sep.size;
    char *at = qs_reserve(out, size);
    if (!at)
        return QS_NO_MEMORY;
    at = qs_put_padded(at, qs_between(record.data, query.data - place.has_opener), QS_USUAL_VALUE);
    if (list.count > 0 && place.opener)
        *at++ = place.opener;
    for (size_t i = 0; i < list.count; i++) {
        const char *start = at;
        at = qs_put_padded(qs_put_padded(at, list.entries[i].text, QS_USUAL_VALUE), sep, 8);
        if (QS_RARELY(sep.size > 1) && i + 1 < list.count && runs_into_sep(qs_between(start, at), sep))
            return QS_PAIR_RUNS_INTO_SEP;
    }
    at -= list.count > 0 ? sep.size : 0;
    qs_commit(out, qs_put_padded(at, qs_between(qs_end(query), qs_end(record)), QS_USUAL_KEY));
    return QS_OK;
}

QS_OUTLINE enum qs_status edit_pairs(struct qs_editor *editor, struct qs_span record, size_t number,
                                     struct qs_place place, struct qs_buffer *out)
{
    const struct qs_edits *edits = &editor->edits;
    if (editor->writes_hash && place.opener == '?')
        return QS_HASH_IN_URL;
    struct list list;
    enum qs_status status = list_kept(editor, number, &list);
    if (status != QS_OK)
        return status;
    for (size_t i = 0; i < edits->set_count; i++)
        set(&list, edits->sets[i]);
    for (size_t i = 0; i < edits->add_count; i++)
        add(&list, edits->adds[i]);
    if ((edits->sort || edits->canonical) && !sort(editor, &list, edits->canonical))
        return QS_NO_MEMORY;

    if (list.changed)
        return append_edited(out, record, editor->splitter->queries[number], place, list,
                             editor->splitter->rules.syntax.sep);
    qs_append(out, record);
    return QS_OK;
}

enum qs_status qs_edit(struct qs_editor *editor, struct qs_span record, size_t number, struct qs_place place,
                       struct qs_buffer *out)
{
    const struct qs_edits *edits = &editor->edits;
    bool acts_on_empty_query = edits->set_count + edits->add_count > 0 || edits->canonical;
    if (!place.nowhere && (acts_on_empty_query || editor->splitter->queries[number].size > 0))
        return edit_pairs(editor, record, number, place, out);
    qs_append(out, record);
    return QS_OK;
}
