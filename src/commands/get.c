#include "cli/queries.h"
#include "cli/report.h"
#include "cli/result.h"
#include "cli/settings.h"
#include "codec/base/pattern.h"
#include "commands/commands.h"

struct getter {
    struct qs_pattern *keys;
    size_t key_count;
    bool all, last;
    bool has_default;
    struct qs_span missing; /* the default, or empty */
    struct result_writer writer;
    bool found;
};

/* The first pair from `start` on that has the key, or pairs->count. */
QS_INLINE size_t find_from(const struct qs_pairs *pairs, const struct qs_pattern *key, size_t start)
{
    while (start < pairs->count && !qs_matches(key, qs_key(pairs, start)))
        start++;
    return start;
}

QS_INLINE size_t find_chosen(const struct getter *getter, const struct qs_pairs *pairs,
                             const struct qs_pattern *key)
{
    size_t chosen = find_from(pairs, key, 0);
    for (size_t next; getter->last && (next = find_from(pairs, key, chosen + 1)) < pairs->count;)
        chosen = next;
    return chosen;
}

QS_INLINE enum qs_status get_values(void *context, const struct query *query, struct qs_buffer *out)
{
    struct getter *getter = context;
    struct qs_pairs pairs;
    enum qs_status status = qs_take_pairs(query->splitter, query->number, &pairs);
    if (status != QS_OK)
        return status;
    size_t item = find_chosen(getter, &pairs, getter->keys);
    if (item == pairs.count)
        return getter->has_default ? append_result(&getter->writer, getter->missing, out) : QS_OK;
    getter->found = true;
    do
        status = append_result(&getter->writer, qs_value(&pairs, item), out);
    while (status == QS_OK && getter->all &&
           (item = find_from(&pairs, getter->keys, item + 1)) < pairs.count);
    return status;
}

static enum qs_status get_row(void *context, const struct query *query, struct qs_buffer *out)
{
    struct getter *getter = context;
    struct qs_pairs pairs;
    enum qs_status status = qs_take_pairs(query->splitter, query->number, &pairs);
    if (status != QS_OK)
        return status;
    size_t start = out->size;
    bool has_any = getter->has_default;
    for (size_t i = 0; i < getter->key_count; i++) {
        size_t item = find_chosen(getter, &pairs, &getter->keys[i]);
        has_any |= item < pairs.count;
        if (item < pairs.count || getter->has_default)
            qs_append_shown(out, &getter->writer.quoter,
                            item < pairs.count ? qs_value(&pairs, item) : getter->missing);
        qs_append_byte(out, (char)(i + 1 < getter->key_count ? '\t' : getter->writer.line_end));
    }
    if (!has_any)
        out->size = start;
    getter->found |= has_any;
    return QS_OK;
}

void run_get(const struct arguments *arguments)
{
    struct qs_buffer storage = {0};
    struct getter getter = {
        .keys = qs_reserve_array(&storage, arguments->use_count + 1, sizeof *getter.keys),
        .all = given(arguments, OPTION_ALL),
        .last = given(arguments, OPTION_LAST),
        .has_default = given(arguments, OPTION_DEFAULT),
        .missing = arguments->texts[OPTION_DEFAULT],
    };
    if (!getter.keys)
        quit_out_of_memory();
    for (size_t i = 0; i < arguments->use_count; i++)
        if (arguments->uses[i].option == OPTION_KEY)
            getter.keys[getter.key_count++] = qs_pattern_exact(arguments->uses[i].text);
    if (getter.key_count == 0)
        getter.keys[getter.key_count++] = qs_pattern_exact(arguments->key);
    result_writer_init(&getter.writer, arguments);

    struct qs_splitter splitter;
    qs_splitter_init(&splitter, arguments->kernels, splitting_of(arguments));
    struct qs_sieve room;
    const struct qs_sieve *sieve = qs_sieve_init(&room, &splitter, getter.keys, getter.key_count, true);
    if (given(arguments, OPTION_KEY))
        each_query(arguments, sieve, &splitter, get_row, &getter);
    else
        each_query(arguments, sieve, &splitter, get_values, &getter);
    if (!getter.found && !getter.has_default)
        raise_status(EXIT_NOT_FOUND);
    qs_splitter_free(&splitter);
    qs_buffer_free(&storage);
}
