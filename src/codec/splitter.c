#include "codec/splitter.h"

#include "codec/base/ascii.h"

/* Up to this size, room for a pair at every byte is cheaper than counting them. */
enum { SMALL_BATCH = 256 << 10 };

void qs_splitter_init(struct qs_splitter *splitter, const struct qs_kernels *kernels,
                      struct qs_splitting rules)
{
    *splitter = (struct qs_splitter){.kernels = kernels, .rules = rules};
    if (rules.max_keys == 0)
        splitter->rules.max_keys = SIZE_MAX;
    qs_mender_init(&splitter->mender, kernels, rules.mending);
    /* Such a separator could complete a character that a field cuts short, and so hide it. */
    if (!qs_is_all_ascii(rules.syntax.sep) || !qs_is_all_ascii(rules.syntax.eq))
        qs_set_add_range(&splitter->mender.suspects, 0x80, 0xFF);
}

void qs_splitter_free(struct qs_splitter *splitter)
{
    qs_mender_free(&splitter->mender);
    qs_buffer_free(&splitter->text);
    qs_buffer_free(&splitter->slices);
    qs_buffer_free(&splitter->key_ends);
    qs_buffer_free(&splitter->ends);
    qs_buffer_free(&splitter->raw_ends);
    qs_buffer_free(&splitter->pair_storage);
}

static bool reserve_index(struct qs_splitter *splitter, const struct qs_span *queries, size_t count)
{
    size_t bytes = count;
    for (size_t i = 0; i < count; i++)
        bytes += queries[i].size;
    size_t most_pairs = bytes;
    if (bytes > SMALL_BATCH) {
        most_pairs = count;
        for (size_t i = 0; i < count; i++)
            most_pairs += splitter->kernels->count(queries[i], splitter->rules.syntax.sep.data[0]);
    }

    struct qs_index *index = &splitter->index;
    splitter->text.size = 0;
    index->text = qs_reserve(&splitter->text, bytes);
    index->slices = qs_reserve_array(&splitter->slices, count + 1, sizeof *index->slices);
    index->key_ends = qs_reserve_array(&splitter->key_ends, most_pairs, sizeof *index->key_ends);
    index->ends = qs_reserve_array(&splitter->ends, most_pairs, sizeof *index->ends);
    if (splitter->rules.wants_raw)
        index->raw_ends = qs_reserve_array(&splitter->raw_ends, most_pairs, sizeof *index->raw_ends);
    return index->text && index->slices && index->key_ends && index->ends && !splitter->raw_ends.failed;
}

static void find_suspect(struct qs_splitter *splitter, size_t from)
{
    struct qs_span rest = {splitter->text.data + from, splitter->decoded_size - from};
    splitter->suspect = from + splitter->kernels->skip_plain(rest, &splitter->mender.suspects);
}

enum qs_status qs_split(struct qs_splitter *splitter, const struct qs_span *queries, size_t count)
{
    if (!reserve_index(splitter, queries, count))
        return QS_NO_MEMORY;
    splitter->queries = queries;
    splitter->kernels->split(queries, count, &splitter->rules.syntax, splitter->rules.decoding,
                             &splitter->index);

    struct qs_slice end = splitter->index.slices[count];
    splitter->text.size = splitter->decoded_size = splitter->suspect = end.text;
    if (qs_mends_anything(splitter->rules.mending))
        find_suspect(splitter, 0);
    splitter->pairs = qs_reserve_array(&splitter->pair_storage, end.pair, sizeof *splitter->pairs);
    return splitter->pairs ? QS_OK : QS_NO_MEMORY;
}

QS_INLINE void add_decoded(const struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    const struct qs_index index = splitter->index;
    const struct qs_slice from = index.slices[number];
    const struct qs_slice to = index.slices[number + 1];
    const uint32_t sep_size = (uint32_t)splitter->rules.syntax.sep.size;
    const uint32_t eq_size = (uint32_t)splitter->rules.syntax.eq.size;

    struct qs_pair *pair = pairs->items + pairs->count;
    uint32_t start = from.text;
    for (size_t i = from.pair; i < to.pair; i++) {
        uint32_t key_end = index.key_ends[i];
        uint32_t value = key_end + eq_size;
        uint32_t end = index.ends[i];
        if (value > end) /* no eq, or only the start of one */
            key_end = value = end;
        *pair = (struct qs_pair){{start, key_end - start}, {value, end - value}};
        pair += end > start;
        start = end + sep_size;
    }
    pairs->text = splitter->text.data;
    pairs->count = qs_min((size_t)(pair - pairs->items), splitter->rules.max_keys);
    pairs->bytes += to.text - from.text;
}

static struct qs_span decoded_query(const struct qs_splitter *splitter, size_t number)
{
    const struct qs_slice *slice = &splitter->index.slices[number];
    size_t size = slice[1].text - slice[0].text;
    return (struct qs_span){splitter->text.data + slice[0].text, size - (size > 0)};
}

/* Each escape made the query two bytes shorter, so any more % than that are stray. */
static bool refuses_stray_percent(const struct qs_splitter *splitter, size_t number)
{
    if (splitter->rules.mending.invalid != QS_INVALID_ERROR || !splitter->rules.decoding.percent)
        return false;
    struct qs_span query = splitter->queries[number];
    return query.size - decoded_query(splitter, number).size != 2 * splitter->kernels->count(query, '%');
}

QS_INLINE bool is_suspect(struct qs_splitter *splitter, size_t start, size_t end)
{
    if (splitter->suspect < start)
        find_suspect(splitter, start);
    return splitter->suspect < end;
}

/* Points `field` at its mended form, which goes on the end of the text. */
static enum qs_status mend_field(struct qs_splitter *splitter, struct qs_field *field, size_t *bytes)
{
    struct qs_span text = qs_field_in(splitter->text.data, *field);
    enum qs_status status = qs_mend(&splitter->mender, &text);
    *field = (struct qs_field){(uint32_t)splitter->text.size, (uint32_t)text.size};
    *bytes += text.size;
    qs_append(&splitter->text, text);
    return splitter->text.failed ? QS_NO_MEMORY : status;
}

static enum qs_status mend_suspects(struct qs_splitter *splitter, struct qs_pairs *pairs, size_t first,
                                    size_t end)
{
    enum qs_status status = QS_OK;
    for (size_t i = first; i < pairs->count && status == QS_OK && splitter->suspect < end; i++) {
        struct qs_pair *pair = &pairs->items[i];
        if (is_suspect(splitter, pair->key.offset, pair->key.offset + pair->key.size))
            status = mend_field(splitter, &pair->key, &pairs->bytes);
        if (status == QS_OK &&
            is_suspect(splitter, pair->value.offset, pair->value.offset + pair->value.size))
            status = mend_field(splitter, &pair->value, &pairs->bytes);
    }
    pairs->text = splitter->text.data;
    return status;
}

QS_INLINE enum qs_status mend_from(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs,
                                   size_t first)
{
    if (QS_RARELY(refuses_stray_percent(splitter, number)))
        return QS_STRAY_PERCENT;
    const struct qs_slice *slice = &splitter->index.slices[number];
    if (!is_suspect(splitter, slice[0].text, slice[1].text))
        return QS_OK;
    return mend_suspects(splitter, pairs, first, slice[1].text);
}

void qs_take_decoded(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    *pairs = (struct qs_pairs){.items = splitter->pairs};
    add_decoded(splitter, number, pairs);
}

enum qs_status qs_mend_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    return mend_from(splitter, number, pairs, 0);
}

enum qs_status qs_take_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    *pairs = (struct qs_pairs){.items = splitter->pairs};
    add_decoded(splitter, number, pairs);
    return mend_from(splitter, number, pairs, 0);
}

enum qs_status qs_take_more_pairs(struct qs_splitter *splitter, size_t number, struct qs_pairs *pairs)
{
    size_t first = pairs->count;
    add_decoded(splitter, number, pairs);
    return mend_from(splitter, number, pairs, first);
}

void qs_take_raw(const struct qs_splitter *splitter, size_t number, struct qs_span *raw)
{
    const uint32_t *end = splitter->index.raw_ends + splitter->index.slices[number].pair;
    const uint32_t *last = splitter->index.raw_ends + splitter->index.slices[number + 1].pair;
    const char *query = splitter->queries[number].data;
    const size_t sep_size = splitter->rules.syntax.sep.size;
    for (size_t start = 0; end < last; start = *end++ + sep_size)
        if (*end > start)
            *raw++ = (struct qs_span){query + start, *end - start};
}

enum qs_status qs_take_whole(struct qs_splitter *splitter, size_t number, struct qs_span *text)
{
    if (refuses_stray_percent(splitter, number))
        return QS_STRAY_PERCENT;
    *text = decoded_query(splitter, number);
    size_t start = splitter->index.slices[number].text;
    return is_suspect(splitter, start, start + text->size) ? qs_mend(&splitter->mender, text) : QS_OK;
}
