/* Up to three layers of escapes. A view maps back into its source, and what is written in one reads back. */
#include "codec/layers/layers.h"
#include "fuzz/input.h"

enum { DEEPEST = 3 };

/* An escape that became three bytes, as + does %2B, has no source for one of them alone. */
static bool splits_grown_escape(const struct qs_view *view, size_t offset)
{
    struct qs_shift before = {0};
    for (const struct qs_shift *shift = view->shifts; shift < view->shifts + view->shift_count;
         before = *shift++)
        if (offset < shift->decoded)
            return shift->decoded - offset < 3 &&
                   shift->decoded - before.decoded > (uint32_t)(shift->source - before.source);
    return false;
}

/* Each byte comes from a part of the source, in order. From the end of an escape on, the source decodes to
 * the rest of the text. */
static void check_view(struct qs_layers *layers, struct qs_text source, struct qs_text text,
                       enum qs_scheme scheme)
{
    const struct qs_view *view = text.view;
    if (view == source.view || view->shift_count == 0) {
        require_equal_texts(source.span, text.span);
        return;
    }
    REQUIRE(view->parent == source.view && view->scheme == scheme);
    const char *last = source.span.data;
    for (size_t start = 0, end = 1; end <= text.span.size; end++) {
        if (splits_grown_escape(view, end))
            continue;
        const struct qs_span part = qs_source_of(view, qs_skip(qs_first(text.span, end), start));
        start = end;
        REQUIRE(source.span.data <= part.data && part.size <= source.span.size &&
                qs_end(part) <= qs_end(source.span));
        REQUIRE(last <= part.data);
        last = qs_end(part);
    }
    const struct qs_span tail = qs_skip(text.span, view->shifts[view->shift_count / 2].decoded);
    const struct qs_text raw_tail = {qs_rest(source.span, qs_source_of(view, tail).data), NULL};
    require_equal_texts(tail, qs_decode(layers, raw_tail, scheme).span);
}

static void decode(struct input input, struct qs_buffer *out)
{
    struct qs_layers layers = {.kernels = input.kernels};
    struct qs_text source = {input.text, NULL};
    for (unsigned depth = 0; depth < DEEPEST; depth++) {
        const enum qs_scheme scheme = (enum qs_scheme)choose(&input, QS_SCHEMES);
        const struct qs_text decoded = qs_decode(&layers, source, scheme);
        check_view(&layers, source, decoded, scheme);
        source = decoded;
    }
    const struct qs_span raw = qs_raw_part(source.view, source.span);
    REQUIRE(input.text.data <= raw.data && qs_end(raw) <= qs_end(input.text));
    qs_append(out, source.span);
    qs_arena_free(&layers.arena);
}

/* The other schemes have no escape for some bytes, and only encoded text is written in them. */
static void check_writing(struct input input)
{
    static const enum qs_scheme schemes[] = {QS_PLAIN,         QS_BACKSLASHES, QS_ENTITIES,     QS_CSV_QUOTES,
                                             QS_SINGLE_QUOTES, QS_YAML_QUOTES, QS_SHELL_QUOTES, QS_CARETS,
                                             QS_HAPROXY,       QS_CLOUDFRONT,  QS_PERCENT,      QS_FORM};
    struct qs_view views[DEEPEST];
    for (size_t i = 0; i < DEEPEST; i++)
        views[i] = (struct qs_view){.parent = i > 0 ? &views[i - 1] : NULL,
                                    .scheme = (uint8_t)CHOOSE(&input, schemes)};
    const struct qs_span line =
        qs_first(input.text, qs_min(qs_find_byte(input.text, '\n'), qs_find_byte(input.text, '\r')));
    struct qs_buffer written = {0};
    qs_append_in_view(&written, &views[DEEPEST - 1], line);
    struct qs_layers layers = {.kernels = input.kernels};
    struct qs_text text = {qs_contents(&written), NULL};
    for (size_t i = 0; i < DEEPEST; i++)
        text = qs_decode(&layers, text, views[i].scheme);
    require_equal_texts(line, text.span);
    qs_arena_free(&layers.arena);
    qs_buffer_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = read_input(data, size);
    require_paths_agree(decode, input);
    check_writing(input);
    return 0;
}
