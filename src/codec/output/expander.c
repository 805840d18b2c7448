#include "codec/output/expander.h"

void qs_expander_init(struct qs_expander *expander, const struct qs_kernels *kernels,
                      struct qs_expansion rules, struct qs_json_layout layout)
{
    const struct qs_splitting splitting = {.syntax = qs_usual_syntax(), .keeps_encoded = true};
    *expander =
        (struct qs_expander){.kernels = kernels, .rules = rules, .layout = layout, .layers.kernels = kernels};
    qs_repairer_init(&expander->repairer, kernels, rules.repair);
    qs_repairer_init(
        &expander->converter, kernels,
        (struct qs_repair_rules){.charset = rules.repair.charset, .invalid = rules.repair.invalid});
    expander->special = expander->repairer.suspects;
    qs_set_add_range(&expander->special, 0x80, 0xFF);
    qs_set_add_each(&expander->special, "%+,?#{[");
    qs_json_compactor_init(&expander->compactor, kernels, rules.repair);
    for (size_t i = 0; i <= QS_MAX_LEVELS; i++)
        qs_splitter_init(&expander->levels[i].splitter, kernels, splitting);
}

void qs_expander_free(struct qs_expander *expander)
{
    qs_repairer_free(&expander->repairer);
    qs_repairer_free(&expander->converter);
    qs_json_compactor_free(&expander->compactor);
    qs_buffer_free(&expander->compact);
    qs_arena_free(&expander->layers.arena);
    for (size_t i = 0; i <= QS_MAX_LEVELS; i++) {
        qs_splitter_free(&expander->levels[i].splitter);
        qs_buffer_free(&expander->levels[i].decoded);
        qs_buffer_free(&expander->levels[i].rendered);
        qs_buffer_free(&expander->levels[i].pairs);
    }
}

/* The query that is being expanded. The render_ functions append to `rendered`; a value ends in a comma. */
struct scope {
    struct qs_expander *expander;
    struct qs_json_formatter *json;
    size_t level;
    struct qs_buffer *rendered;
};

static enum qs_status append_query(struct qs_expander *expander, struct qs_json_formatter *json, size_t level,
                                   struct qs_pairs pairs, struct qs_span fragment, struct qs_buffer *out);

/* The result is good until the next call at this level. */
static enum qs_status decode(const struct scope *scope, struct qs_span *text)
{
    struct qs_expander *expander = scope->expander;
    const struct qs_span given = *text;
    char *at = qs_reserve(&expander->levels[scope->level].decoded, given.size);
    if (!at)
        return QS_NO_MEMORY;
    *text = qs_between(at, expander->kernels->decode(given, expander->rules.decoding, at));
    at[text->size] = '\0'; /* a query in it may end in %, which a leftover digit must not complete */
    return expander->rules.decoding.percent &&
                   qs_refuses_stray_percent(&expander->repairer, given, given.size - text->size)
               ? QS_STRAY_PERCENT
               : QS_OK;
}

static enum qs_status repair(struct qs_repairer *repairer, struct qs_span *text)
{
    return qs_needs_repair(repairer, *text) ? qs_repair(repairer, text) : QS_OK;
}

static bool is_plain(const struct scope *scope, struct qs_span text)
{
    return scope->expander->kernels->find(text, &scope->expander->special) == text.size;
}

QS_INLINE enum qs_status render_escaped(const struct scope *scope, struct qs_span text)
{
    const struct qs_json_writer writer = {0};
    char *at = qs_reserve(scope->rendered, text.size + qs_json_overhead(writer, 0));
    if (!at)
        return QS_NO_MEMORY;
    qs_commit(scope->rendered, qs_json_write_string(at, writer, text));
    return QS_OK;
}

static enum qs_status render_string(const struct scope *scope, struct qs_span text)
{
    enum qs_status status = repair(&scope->expander->repairer, &text);
    return status == QS_OK ? render_escaped(scope, text) : status;
}

static enum qs_status render_json(const struct scope *scope, struct qs_span text)
{
    enum qs_status status = repair(&scope->expander->converter, &text);
    return status == QS_OK ? qs_append_compacted(&scope->expander->compactor, text, scope->rendered) : status;
}

static enum qs_status render_query(const struct scope *scope, struct qs_span query, struct qs_span fragment)
{
    struct qs_splitter *splitter = &scope->expander->levels[scope->level].splitter;
    struct qs_pairs pairs;
    enum qs_status status = qs_split(splitter, &query, 1);
    if (status == QS_OK)
        status = qs_take_pairs(splitter, 0, &pairs);
    return status == QS_OK ? append_query(scope->expander, scope->json, scope->level + 1, pairs, fragment,
                                          scope->rendered)
                           : status;
}

static enum qs_status render_url(const struct scope *scope, const struct qs_match *url)
{
    const struct qs_syntax syntax = qs_usual_syntax();
    struct qs_buffer *out = scope->rendered;
    qs_append(out, QS_LITERAL("{\"address\":"));
    enum qs_status status = render_string(scope, qs_between(url->start, url->query.data - url->opener_size));
    qs_append(out, QS_LITERAL("\"query\":"));
    if (status == QS_OK)
        status = render_query(scope, url->query, qs_fragment_pairs(url, &syntax));
    if (status == QS_OK && qs_fragment_of(url).size > 0) {
        qs_append(out, QS_LITERAL("\"fragment\":"));
        status = render_string(scope, qs_skip(qs_fragment_of(url), 1));
    }
    char *at = qs_reserve(out, 2);
    if (!at)
        return QS_NO_MEMORY;
    qs_commit(out, qs_json_write_close(at, (struct qs_json_writer){0}, '}'));
    return status;
}

/* What cannot be read as JSON or as a URL stays text, which loses nothing. */
static enum qs_status render_element(const struct scope *scope, struct qs_span text)
{
    enum qs_status status = decode(scope, &text);
    if (status != QS_OK)
        return status;
    if (!scope->expander->rules.deep || scope->level == QS_MAX_LEVELS)
        return render_string(scope, text);

    const size_t start = scope->rendered->size;
    if (qs_starts_like_json(text)) {
        status = render_json(scope, text);
        if (status == QS_OK || status == QS_NO_MEMORY)
            return status;
        scope->rendered->size = start;
    }
    struct qs_match url;
    if (qs_read_inner_url(&scope->expander->layers, text, &url)) {
        status = render_url(scope, &url);
        if (status == QS_OK || status == QS_NO_MEMORY)
            return status;
        scope->rendered->size = start;
    }
    return render_string(scope, text);
}

static enum qs_status render_value(const struct scope *scope, struct qs_span text)
{
    if (is_plain(scope, text))
        return render_escaped(scope, text);
    const struct qs_kernels *kernels = scope->expander->kernels;
    size_t comma = scope->expander->rules.comma_arrays ? kernels->find_byte(text, ',') : text.size;
    if (comma < text.size)
        qs_append_byte(scope->rendered, QS_JSON_LIST_MARK);
    for (; comma < text.size; comma = kernels->find_byte(text, ',')) {
        enum qs_status status = render_element(scope, qs_first(text, comma));
        if (status != QS_OK)
            return status;
        text = qs_skip(text, comma + 1);
    }
    return render_element(scope, text);
}

static enum qs_status render_key(const struct scope *scope, struct qs_span key)
{
    if (!is_plain(scope, key)) {
        enum qs_status status = decode(scope, &key);
        if (status == QS_OK)
            status = repair(&scope->expander->repairer, &key);
        if (status != QS_OK)
            return status;
    }
    char *at = qs_reserve(scope->rendered, key.size);
    if (!at)
        return QS_NO_MEMORY;
    qs_commit(scope->rendered, qs_put_padded(at, key, QS_USUAL_KEY));
    return QS_OK;
}

/* Points both fields of `pair`, which lie in `text`, at their rendered forms. */
static enum qs_status render_pair(const struct scope *scope, const char *text, struct qs_pair *pair)
{
    const uint32_t key_start = (uint32_t)scope->rendered->size;
    enum qs_status status = render_key(scope, qs_extent_in(text, pair->key));
    const uint32_t value_start = (uint32_t)scope->rendered->size;
    if (status == QS_OK)
        status = render_value(scope, qs_extent_in(text, pair->value));
    const uint32_t comma = (uint32_t)scope->rendered->size - 1;
    *pair = (struct qs_pair){{key_start, value_start - key_start}, {value_start, comma - value_start}};
    return scope->rendered->failed ? QS_NO_MEMORY : status;
}

/* Adds the member #. */
static enum qs_status render_fragment(const struct scope *scope, struct qs_span fragment,
                                      struct qs_pairs *pairs)
{
    struct qs_pair *items =
        qs_reserve_array(&scope->expander->levels[scope->level].pairs, pairs->count + 1, sizeof *items);
    if (!items)
        return QS_NO_MEMORY;
    for (size_t i = 0; i < pairs->count; i++)
        items[i] = pairs->items[i];
    const uint32_t key = (uint32_t)scope->rendered->size;
    qs_append_byte(scope->rendered, '#');
    const enum qs_status status = render_query(scope, fragment, qs_first(fragment, 0));
    items[pairs->count++] = (struct qs_pair){{key, 1}, {key + 1, (uint32_t)scope->rendered->size - key - 2}};
    pairs->items = items;
    return scope->rendered->failed ? QS_NO_MEMORY : status;
}

static enum qs_status append_query(struct qs_expander *expander, struct qs_json_formatter *json, size_t level,
                                   struct qs_pairs pairs, struct qs_span fragment, struct qs_buffer *out)
{
    const struct scope scope = {expander, json, level, &expander->levels[level].rendered};
    scope.rendered->size = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        enum qs_status status = render_pair(&scope, pairs.text, &pairs.items[i]);
        if (status != QS_OK)
            return status;
    }
    const enum qs_status status =
        fragment.size > 0 && level < QS_MAX_LEVELS ? render_fragment(&scope, fragment, &pairs) : QS_OK;
    if (status != QS_OK || expander->layers.arena.failed)
        return status != QS_OK ? status : QS_NO_MEMORY;
    pairs.text = qs_contents(scope.rendered).data;
    pairs.bytes = scope.rendered->size;
    return qs_append_json(json, expander->layout, (struct qs_json_writer){.rendered = true}, &pairs, out);
}

enum qs_status qs_append_expanded(struct qs_expander *expander, struct qs_json_formatter *json,
                                  struct qs_json_writer writer, struct qs_pairs pairs, struct qs_buffer *out)
{
    qs_arena_release(&expander->layers.arena, (struct qs_arena_mark){0});
    if (!writer.pretty)
        return append_query(expander, json, 0, pairs, expander->fragment, out);
    expander->compact.size = 0;
    enum qs_status status = append_query(expander, json, 0, pairs, expander->fragment, &expander->compact);
    if (status == QS_OK)
        qs_append_indented(writer, qs_contents(&expander->compact), out);
    return out->failed ? QS_NO_MEMORY : status;
}
