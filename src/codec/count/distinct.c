#include "codec/count/distinct.h"

#include "codec/base/pattern.h"

/* Either may hold any byte, so the text starts with the size of the key. */
void qs_append_pair_text(struct qs_buffer *out, struct qs_span key, struct qs_span value)
{
    const uint32_t key_size = (uint32_t)key.size;
    char *at = qs_reserve(out, sizeof key_size + key.size + value.size);
    if (!at)
        return;
    memcpy(at, &key_size, sizeof key_size);
    at = qs_put_padded(at + sizeof key_size, key, QS_USUAL_KEY);
    qs_commit(out, qs_put_padded(at, value, QS_USUAL_VALUE));
}

static struct qs_key_values *values_at(const struct qs_distinct *distinct, const struct qs_counted *key)
{
    return (struct qs_key_values *)(void *)distinct->values.data + (key->count - 1);
}

/* NULL if memory runs out. */
static struct qs_key_values *find_or_add(struct qs_distinct *distinct, struct qs_span key)
{
    const struct qs_counted *known = qs_counts_find(&distinct->keys, key);
    if (known)
        return values_at(distinct, known);
    struct qs_key_values *values = qs_add_item(&distinct->values, sizeof *values);
    if (!values)
        return NULL;
    *values = (struct qs_key_values){0};
    qs_counts_add(&distinct->keys, key, distinct->values.size / sizeof *values);
    distinct->values.failed |= distinct->keys.items.failed;
    return values;
}

void qs_distinct_add(struct qs_distinct *distinct, const struct qs_counts *pairs)
{
    for (const struct qs_counted *pair = NULL; (pair = qs_counts_next(pairs, pair));) {
        uint32_t key_size;
        memcpy(&key_size, pair->text, sizeof key_size);
        const struct qs_span text = qs_skip(qs_counts_text(pair), sizeof key_size);
        const struct qs_span value = qs_skip(text, key_size);
        struct qs_key_values *values = find_or_add(distinct, qs_first(text, key_size));
        if (!values)
            return;
        if (values->distinct++ == 0 || pair->count > values->top_count ||
            (pair->count == values->top_count && qs_compare(value, values->top, false) < 0)) {
            values->top = value;
            values->top_count = pair->count;
        }
    }
}

struct qs_key_values qs_values_of_key(const struct qs_distinct *distinct, struct qs_span key)
{
    const struct qs_counted *known = qs_counts_find(&distinct->keys, key);
    return known ? *values_at(distinct, known) : (struct qs_key_values){.top = qs_first(key, 0)};
}

void qs_distinct_free(struct qs_distinct *distinct)
{
    qs_counts_free(&distinct->keys);
    qs_buffer_free(&distinct->values);
}
