#include "codec/split/splitter.h"

#include "codec/base/ascii.h"

/* Up to this size, room for a pair at every byte is cheaper than counting them. */
enum { SMALL_BATCH = 256 << 10 };

/* After a batch has had an encoded key, this many are likely to have one too. */
enum { EAGER_BATCHES = 8 };

void qs_splitter_init(struct qs_splitter *splitter, const struct qs_kernels *kernels,
                      struct qs_splitting rules)
{
    *splitter = (struct qs_splitter){.kernels = kernels, .rules = rules};
    if (rules.max_keys == 0)
        splitter->rules.max_keys = SIZE_MAX;
    qs_repairer_init(&splitter->repairer, kernels, rules.repair);
    if (rules.keeps_encoded) {
        splitter->rules.decoding = (struct qs_decoding){0};
        splitter->rules.repair = (struct qs_repair_rules){0};
    }
    if (splitter->rules.decoding.percent)
        qs_set_add(&splitter->encoded, '%');
    if (splitter->rules.decoding.plus)
        qs_set_add(&splitter->encoded, '+');
    /* Such a separator could complete a character that a field cuts short, and so hide it. */
    if (!qs_is_all_ascii(rules.syntax.sep) || !qs_is_all_ascii(rules.syntax.eq))
        qs_set_add_range(&splitter->repairer.suspects, 0x80, 0xFF);
}

void qs_splitter_free(struct qs_splitter *splitter)
{
    qs_repairer_free(&splitter->repairer);
    qs_buffer_free(&splitter->text);
    qs_buffer_free(&splitter->stop_list);
    qs_buffer_free(&splitter->blocks);
    qs_buffer_free(&splitter->bounds);
    qs_buffer_free(&splitter->key_ends);
    qs_buffer_free(&splitter->raw_ends);
    qs_buffer_free(&splitter->pairs);
    qs_buffer_free(&splitter->firsts);
    qs_buffer_free(&splitter->value);
}

static bool reserve_index(struct qs_splitter *splitter, const struct qs_span *queries, size_t count)
{
    struct qs_span all = qs_between(queries[0].data, qs_end(queries[count - 1]));
    size_t most_pairs = all.size + 1;
    if (all.size > SMALL_BATCH)
        most_pairs = count + splitter->kernels->count(all, splitter->rules.syntax.sep.data[0]);

    struct qs_index *index = &splitter->index;
    splitter->text.size = 0;
    index->block_count = all.size / QS_BLOCK + 1;
    index->blocks = qs_reserve_array(&splitter->blocks, index->block_count, sizeof *index->blocks);
    index->text = qs_reserve(&splitter->text, all.size + 2);
    index->bounds = qs_reserve_array(&splitter->bounds, most_pairs + 1, sizeof *index->bounds);
    index->key_ends = qs_reserve_array(&splitter->key_ends, most_pairs, sizeof *index->key_ends);
    index->pairs = qs_reserve_array(&splitter->pairs, most_pairs, sizeof *index->pairs);
    index->firsts = qs_reserve_array(&splitter->firsts, count + 1, sizeof *index->firsts);
    index->raw_ends = splitter->rules.wants_raw
                          ? qs_reserve_array(&splitter->raw_ends, most_pairs, sizeof *index->raw_ends)
                          : NULL;
    return index->blocks && index->text && index->bounds && index->key_ends && index->pairs &&
           index->firsts && !splitter->raw_ends.failed;
}

/* Moves `next_repair` to the first stop from `from` on. */
static void pass_stops(struct qs_splitter *splitter, size_t from)
{
    while (splitter->next_repair < from) {
        splitter->stops->bits &= splitter->stops->bits - 1;
        splitter->stops += splitter->stops->bits == 0;
        splitter->next_repair = splitter->stops->offset + qs_lowest_bit(splitter->stops->bits);
    }
}

static bool find_stops(struct qs_splitter *splitter)
{
    splitter->next_repair = SIZE_MAX;
    if (!qs_repairs_anything(splitter->rules.repair))
        return true;
    const struct qs_span text = qs_contents(&splitter->text);
    struct qs_stops *stops = qs_reserve_array(&splitter->stop_list, text.size / QS_BLOCK + 2, sizeof *stops);
    if (!stops)
        return false;
    const size_t count = splitter->kernels->list_stops(text, &splitter->repairer.suspects, stops);
    stops[count] = (struct qs_stops){text.size, 1};
    splitter->stops = stops;
    splitter->next_repair = stops->offset + qs_lowest_bit(stops->bits);
    return true;
}

/* Whether one of the queries from `first` up to `last` has a stray % that is an error. For several, a % in
 * the text between them also gives true. */
static bool refuses_stray_percent(const struct qs_splitter *splitter, size_t first, size_t last)
{
    const struct qs_splitting *rules = &splitter->rules;
    const struct qs_index *index = &splitter->index;
    const struct qs_span *queries = splitter->queries;
    if (rules->repair.invalid != QS_INVALID_ERROR || !rules->decoding.percent)
        return false;
    size_t given = 0;
    for (size_t i = first; i < last; i++)
        given += queries[i].size > 0 ? queries[i].size + rules->syntax.sep.size : 0;
    size_t pairs = index->firsts[last] - index->firsts[first];
    size_t decoded = index->bounds[index->firsts[last]] - index->bounds[index->firsts[first]] +
                     pairs * (rules->syntax.sep.size - 1);
    struct qs_span all = qs_between(queries[first].data, qs_end(queries[last - 1]));
    return qs_refuses_stray_percent(&splitter->repairer, all, given - decoded);
}

/* Returns false if the batch has to be decoded. */
static bool split_in_place(struct qs_splitter *splitter, size_t count)
{
    const struct qs_splitting *rules = &splitter->rules;
    const bool decodes = rules->decoding.percent || rules->decoding.plus;
    if ((decodes && (!rules->decodes_lazily || splitter->wants_all_values)) ||
        qs_repairs_anything(rules->repair) || rules->syntax.sep.size > 1 || rules->syntax.eq.size > 1)
        return false;
    if (splitter->eager_batches > 0) {
        splitter->eager_batches--;
        return false;
    }
    const struct qs_split_in_place found =
        splitter->kernels->split_in_place(splitter->queries, count, &rules->syntax, &splitter->index);
    if (decodes && found.has_encoded_key) {
        splitter->eager_batches = EAGER_BATCHES;
        return false;
    }
    splitter->pair_text = splitter->queries[0].data;
    splitter->index.raw_ends = splitter->index.bounds + 1;
    splitter->filters_pairs = found.may_have_empty;
    return true;
}

static void split_and_decode(struct qs_splitter *splitter, size_t count)
{
    const struct qs_splitting *rules = &splitter->rules;
    const struct qs_index *index = &splitter->index;
    splitter->filters_pairs =
        splitter->kernels->split(splitter->queries, count, &rules->syntax, rules->decoding, index) ||
        refuses_stray_percent(splitter, 0, count);
    splitter->pair_text = splitter->text.data;
    splitter->text.data[0] = '&';
    splitter->text.size = index->bounds[index->firsts[count]] + 1;
}

enum qs_status qs_split(struct qs_splitter *splitter, const struct qs_span *queries, size_t count)
{
    if (count == 0)
        return QS_OK;
    if (!reserve_index(splitter, queries, count))
        return QS_NO_MEMORY;
    splitter->queries = queries;
    splitter->is_in_place = split_in_place(splitter, count);
    if (!splitter->is_in_place)
        split_and_decode(splitter, count);
    splitter->filters_pairs |= splitter->rules.max_keys != SIZE_MAX;
    return find_stops(splitter) ? QS_OK : QS_NO_MEMORY;
}

struct qs_span qs_decode_late(struct qs_splitter *splitter, struct qs_span value)
{
    if (splitter->kernels->find(value, &splitter->encoded) == value.size)
        return value;
    char *at = qs_reserve(&splitter->value, value.size);
    return at ? qs_between(at, splitter->kernels->decode(value, splitter->rules.decoding, at))
              : qs_first(value, 0);
}

/* Appends the query's pairs to `pairs`, without the empty ones. */
static void add_decoded(const struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    const struct qs_index index = splitter->index;
    size_t first = index.firsts[number];
    size_t last = index.firsts[number + 1];
    struct qs_pair *pair = pairs->items + pairs->count;
    if (!splitter->filters_pairs && pair == index.pairs + first) {
        pair = index.pairs + last;
    } else {
        for (size_t i = first; i < last; i++) {
            *pair = index.pairs[i];
            pair += pair->value.offset > pair->key.offset;
        }
    }
    pairs->text = splitter->pair_text;
    pairs->count = qs_min((size_t)(pair - pairs->items), splitter->rules.max_keys);
    pairs->bytes += index.bounds[last] - index.bounds[first];
}

/* The separators on both sides count, because UTF-8 that is cut short shows there. */
QS_INLINE bool needs_repair(struct qs_splitter *splitter, struct qs_extent field)
{
    pass_stops(splitter, field.offset - 1);
    return splitter->next_repair <= field.offset + field.size;
}

/* Points `field` at its repaired form, which goes on the end of the text. */
static enum qs_status repair_field(struct qs_splitter *splitter, struct qs_extent *field, size_t *bytes)
{
    struct qs_span text = qs_extent_in(splitter->text.data, *field);
    enum qs_status status = qs_repair(&splitter->repairer, &text);
    if (status != QS_OK)
        return status; /* `text` may still lie in the buffer that is about to move */
    *field = (struct qs_extent){(uint32_t)splitter->text.size, (uint32_t)text.size};
    *bytes += text.size;
    qs_append(&splitter->text, text);
    splitter->pair_text = splitter->text.data;
    return splitter->text.failed ? QS_NO_MEMORY : QS_OK;
}

static enum qs_status repair_from(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs,
                                  size_t first)
{
    if (splitter->filters_pairs && refuses_stray_percent(splitter, number, number + 1))
        return QS_STRAY_PERCENT;
    const size_t end = splitter->index.bounds[splitter->index.firsts[number + 1]];
    enum qs_status status = QS_OK;
    for (size_t i = first; i < pairs->count && status == QS_OK && splitter->next_repair <= end; i++) {
        struct qs_pair *pair = &pairs->items[i];
        if (splitter->next_repair > pair->value.offset + pair->value.size)
            continue;
        if (needs_repair(splitter, pair->key))
            status = repair_field(splitter, &pair->key, &pairs->bytes);
        if (status == QS_OK && needs_repair(splitter, pair->value))
            status = repair_field(splitter, &pair->value, &pairs->bytes);
    }
    pass_stops(splitter, end);
    pairs->text = splitter->pair_text;
    return status;
}

void qs_take_decoded(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    *pairs = (struct qs_pairs){.items = splitter->index.pairs + splitter->index.firsts[number]};
    add_decoded(splitter, number, pairs);
}

enum qs_status qs_repair_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    return qs_repairs_anything(splitter->rules.repair) ? repair_from(splitter, number, pairs, 0) : QS_OK;
}

enum qs_status qs_take_more_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    size_t first = pairs->count;
    add_decoded(splitter, number, pairs);
    return repair_from(splitter, number, pairs, first);
}

void qs_take_raw(const struct qs_splitter *splitter, size_t number, struct qs_span *raw)
{
    const uint32_t *end = splitter->index.raw_ends + splitter->index.firsts[number];
    const uint32_t *last = splitter->index.raw_ends + splitter->index.firsts[number + 1];
    const char *text = splitter->queries[0].data;
    const size_t sep_size = splitter->rules.syntax.sep.size;
    for (const char *start = splitter->queries[number].data; end < last; start = text + *end++ + sep_size)
        if (text + *end > start)
            *raw++ = qs_between(start, text + *end);
}
