#include "codec/inner/inner_queries.h"

#include "codec/read/formats.h"

struct qs_syntax qs_usual_syntax(void)
{
    static const char separators[2 + QS_PADDING] = "&=";
    return (struct qs_syntax){{separators, 1}, {separators + 1, 1}};
}

void qs_opener_init(struct qs_opener *opener, const struct qs_kernels *kernels, struct qs_syntax outer)
{
    *opener = (struct qs_opener){.layers.kernels = kernels};
    qs_splitter_init(&opener->outer, kernels, (struct qs_splitting){.syntax = outer, .wants_raw = true});
    qs_splitter_init(&opener->inner, kernels,
                     (struct qs_splitting){.syntax = qs_usual_syntax(), .wants_raw = true});
}

void qs_opener_free(struct qs_opener *opener)
{
    qs_arena_free(&opener->layers.arena);
    qs_splitter_free(&opener->outer);
    qs_splitter_free(&opener->inner);
    qs_buffer_free(&opener->queue);
}

struct qs_written_pairs qs_list_pairs(struct qs_opener *opener, struct qs_span query, bool is_outer)
{
    struct qs_splitter *splitter = is_outer ? &opener->outer : &opener->inner;
    struct qs_arena *arena = &opener->layers.arena;
    if (query.size == 0)
        return (struct qs_written_pairs){0};
    struct qs_pairs pairs = {0};
    if (qs_split(splitter, &query, 1) == QS_OK)
        qs_take_decoded(splitter, 0, &pairs);
    else
        arena->failed = true;
    struct qs_written_pair *items = qs_arena_take(arena, pairs.count * sizeof *items);
    struct qs_span *texts = qs_arena_take(arena, pairs.count * sizeof *texts);
    if (arena->failed)
        return (struct qs_written_pairs){0};
    qs_take_raw(splitter, 0, texts);
    for (size_t i = 0; i < pairs.count; i++)
        items[i] = (struct qs_written_pair){texts[i], qs_first(texts[i], pairs.items[i].key.size),
                                            qs_skip(texts[i], texts[i].size - pairs.items[i].value.size)};
    qs_arena_shorten(arena, texts, 0);
    return (struct qs_written_pairs){items, pairs.count};
}

struct qs_span qs_fragment_pairs(const struct qs_match *match, const struct qs_syntax *syntax)
{
    struct qs_match fragment;
    qs_set_fragment(&fragment, qs_fragment_of(match), syntax);
    return qs_first(fragment.query, qs_holds(fragment.query, syntax->eq) ? fragment.query.size : 0);
}

bool qs_read_inner_url(struct qs_layers *layers, struct qs_span value, struct qs_match *url)
{
    static const struct qs_view decoded_once = {.scheme = QS_PERCENT};
    struct qs_text text = {value, &decoded_once};
    if (!qs_open_inner_url(layers, &text))
        return false;
    *url = qs_exact_url(text.span);
    return true;
}

struct queued_query {
    struct qs_span query;
    unsigned level;
};

static void enqueue(struct qs_opener *opener, const struct qs_match *url, const struct qs_syntax *syntax,
                    unsigned level)
{
    const struct queued_query both[] = {{url->query, level}, {qs_fragment_pairs(url, syntax), level}};
    qs_append(&opener->queue, (struct qs_span){(const char *)both, sizeof both});
}

/* In an inner pair, the separators of the outer query are data. */
static void append_field(struct qs_buffer *out, struct qs_span text, const struct qs_syntax *syntax)
{
    char *at = qs_reserve(out, 3 * text.size);
    for (size_t i = 0; at && i < text.size; i++) {
        const bool is_separator = text.data[i] == syntax->sep.data[0] || text.data[i] == syntax->eq.data[0];
        *at++ = (char)(is_separator ? '%' : text.data[i]);
        at = is_separator ? qs_put_hex(at, text.data[i]) : at;
    }
    if (at)
        qs_commit(out, at);
}

static void open_values(struct qs_opener *opener, struct queued_query query, struct qs_buffer *out)
{
    const struct qs_syntax *outer = &opener->outer.rules.syntax;
    const struct qs_written_pairs pairs = qs_list_pairs(opener, query.query, query.level == 0);
    for (size_t i = 0; i < pairs.count; i++) {
        const struct qs_written_pair *pair = &pairs.items[i];
        if (query.level > 0) {
            qs_append(out, outer->sep);
            append_field(out, pair->key, outer);
            qs_append(out, qs_first(outer->eq, pair->key.size < pair->text.size ? outer->eq.size : 0));
            append_field(out, pair->value, outer);
        }
        if (query.level == QS_MAX_LEVELS || !qs_holds_any(pair->value, QS_LITERAL("%?")))
            continue;
        const struct qs_span value = qs_decode_once(opener, pair->value, false).span;
        struct qs_match url;
        if (!qs_starts_container(value) && qs_read_inner_url(&opener->layers, value, &url))
            enqueue(opener, &url, &opener->inner.rules.syntax, query.level + 1);
    }
}

void qs_append_deep_query(struct qs_opener *opener, const struct qs_match *match, struct qs_buffer *out)
{
    const struct qs_syntax *syntax = &opener->outer.rules.syntax;
    const struct qs_span fragment = qs_fragment_pairs(match, syntax);
    qs_append(out, match->query);
    qs_append(out, qs_first(syntax->sep, fragment.size > 0 ? syntax->sep.size : 0));
    qs_append(out, fragment);
    qs_opener_reset(opener);
    opener->queue.size = 0;
    enqueue(opener, match, syntax, 0);
    for (size_t at = 0; at < opener->queue.size; at += sizeof(struct queued_query))
        open_values(opener, *(const struct queued_query *)(const void *)(opener->queue.data + at), out);
    out->failed |= qs_opener_failed(opener);
}
