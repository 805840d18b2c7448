/* Every byte, in every spelling, inside up to two more layers. It must decode, map back to where it stands,
 * and not hide a key from a filter. The spellings here are written from the formats, and not by the codec. */
#include "codec/base/ascii.h"
#include "codec/find/key_filter.h"
#include "codec/redact/candidates.h"
#include "unit/suites.h"

#include <stdio.h>

enum { DEEPEST = 3, LONGEST = 1024 };

#define MARKS "!\"#$&'()*+,-./:;<=>?@[\\]^`{|}~"

static const struct spelling {
    enum qs_scheme scheme;
    const char *form;  /* for printf, with the byte */
    const char *bytes; /* that have this spelling; NULL for all below `limit` */
    size_t limit;
} spellings[] = {
    {QS_BACKSLASHES, "\\u%04x", NULL, 128},
    {QS_BACKSLASHES, "\\u%04X", NULL, 128},
    {QS_BACKSLASHES, "\\x%02X", NULL, 256},
    {QS_BACKSLASHES, "\\%c", MARKS "_", 0},
    {QS_BACKSLASHES, "\\n", "\n", 0},
    {QS_BACKSLASHES, "\\r", "\r", 0},
    {QS_BACKSLASHES, "\\t", "\t", 0},
    {QS_BACKSLASHES, "\\b", "\b", 0},
    {QS_BACKSLASHES, "\\f", "\f", 0},
    {QS_ENTITIES, "&#%u;", NULL, 128},
    {QS_ENTITIES, "&#%04u;", NULL, 128},
    {QS_ENTITIES, "&#x%x;", NULL, 128},
    {QS_ENTITIES, "&#X%02X;", NULL, 128},
    {QS_ENTITIES, "&amp;", "&", 0},
    {QS_ENTITIES, "&quot;", "\"", 0},
    {QS_ENTITIES, "&apos;", "'", 0},
    {QS_ENTITIES, "&lt;", "<", 0},
    {QS_ENTITIES, "&gt;", ">", 0},
    {QS_ENTITIES, "&equals;", "=", 0},
    {QS_ENTITIES, "&quest;", "?", 0},
    {QS_ENTITIES, "&percnt;", "%", 0},
    {QS_ENTITIES, "&lowbar;", "_", 0},
    {QS_ENTITIES, "&UnderBar;", "_", 0},
    {QS_TEXT_ESCAPES, "\\x%02x", NULL, 256},
    {QS_TEXT_ESCAPES, "&#%u;", NULL, 128},
    {QS_CSV_QUOTES, "\"\"", "\"", 0},
    {QS_SINGLE_QUOTES, "''", "'", 0},
    {QS_SINGLE_QUOTES, "\n  ", " ", 0},
    {QS_SINGLE_QUOTES, "\n\n  ", "\n", 0},
    {QS_YAML_QUOTES, "\\x%02x", NULL, 256},
    {QS_YAML_QUOTES, "\\ ", " ", 0},
    {QS_SHELL_QUOTES, "'\\''", "'", 0},
    {QS_SHELL_QUOTES, "'\"'\"'", "'", 0},
    {QS_CARETS, "^%c", MARKS "%", 0},
    {QS_HAPROXY, "#%02X", NULL, ' '},
    {QS_HAPROXY, "#%02X", "\"#\x7F\x80\xFF", 0},
    {QS_CLOUDFRONT, "%%25", "%", 0},
    {QS_PERCENT, "%%%02X", NULL, 256},
    {QS_PERCENT, "%%%02x", NULL, 256},
    {QS_FORM, "%%%02X", NULL, 256},
    {QS_FORM, "+", " ", 0},
    {QS_COOKIE, ";  ", ";", 0},
    {QS_DISPLAY, "\xC2\xA0", " ", 0},
};

/* How the writer of each format escapes a text that it holds. */
static const struct spelling writers[] = {
    {QS_BACKSLASHES, "\\%c", "\\\"", 0},     {QS_BACKSLASHES, "\\u%04x", "\\\"&<>'=+", 0},
    {QS_BACKSLASHES, "\\x%02X", "\\\"", 0},  {QS_ENTITIES, "&amp;", "&", 0},
    {QS_ENTITIES, "&#%u;", "&\"'<>=", 0},    {QS_TEXT_ESCAPES, "\\%c", "\\&", 0},
    {QS_CSV_QUOTES, "\"\"", "\"", 0},        {QS_YAML_QUOTES, "\\x%02x", "\\\"\r\n", 0},
    {QS_SHELL_QUOTES, "'\\''", "'", 0},      {QS_CARETS, "^%c", "^&%\"<>|", 0},
    {QS_HAPROXY, "#%02X", "\"#", 0},         {QS_CLOUDFRONT, "%%25", "%", 0},
    {QS_PERCENT, "%%%02X", MARKS "% \n", 0}, {QS_FORM, "%%%02x", MARKS "% \n", 0},
};

/* A text with one byte that is spelled, and where that stands. */
struct layered {
    char text[LONGEST + QS_PADDING];
    size_t size, start, end;
    const struct spelling *layers[DEEPEST]; /* from the inside */
    size_t depth;
};

static bool can_spell(const struct spelling *spelling, uint8_t byte)
{
    return spelling->bytes ? byte && strchr(spelling->bytes, byte) : byte < spelling->limit;
}

static void put_spelled(struct layered *out, const struct spelling *spelling, uint8_t byte)
{
    out->size += (size_t)snprintf(out->text + out->size, LONGEST - out->size, spelling->form, byte);
}

static void add_layer(struct layered *out, const struct layered *inner, const struct spelling *writer)
{
    memcpy(out->layers, inner->layers, sizeof out->layers);
    out->layers[inner->depth] = writer;
    out->depth = inner->depth + 1;
    out->size = 0;
    for (size_t i = 0; i < inner->size; i++) {
        out->start = i == inner->start ? out->size : out->start;
        if (can_spell(writer, (uint8_t)inner->text[i]))
            put_spelled(out, writer, (uint8_t)inner->text[i]);
        else
            out->text[out->size++] = inner->text[i];
        out->end = i + 1 == inner->end ? out->size : out->end;
    }
    out->text[out->size] = '\0';
}

/* What is tried with each text. Check records every assertion that passes, which would take most of the time.
 */
static struct trial {
    bool (*holds)(const struct layered *text);
    const char *before, *after;
    uint8_t byte;
    size_t count;
    struct qs_layers layers;
    struct qs_key_filter keys;
    struct qs_candidate_filter secrets;
    struct qs_buffer offsets;
} trial;

static void try_in_each_layer(const struct layered *text)
{
    static struct layered outer[DEEPEST];
    if (!trial.holds(text))
        ck_abort_msg("byte 0x%02X at depth %zu, on the %s path: %s", trial.byte, text->depth,
                     trial.layers.kernels->name, text->text);
    trial.count++;
    for (size_t i = 0; i < COUNT(writers) && text->depth < DEEPEST; i++) {
        add_layer(&outer[text->depth], text, &writers[i]);
        try_in_each_layer(&outer[text->depth]);
    }
}

static void try_each_spelling(const char *before, uint8_t byte, const char *after)
{
    static struct layered text;
    trial.before = before;
    trial.byte = byte;
    trial.after = after;
    for (const struct spelling *spelling = spellings; spelling < spellings + COUNT(spellings); spelling++) {
        if (!can_spell(spelling, byte))
            continue;
        text.layers[0] = spelling;
        text.depth = 1;
        text.size = text.start = (size_t)(stpcpy(text.text, before) - text.text);
        put_spelled(&text, spelling, byte);
        text.end = text.size;
        text.size = (size_t)(stpcpy(text.text + text.size, after) - text.text);
        try_in_each_layer(&text);
    }
}

static void end_trial(void)
{
    qs_arena_free(&trial.layers.arena);
    qs_buffer_free(&trial.offsets);
    ck_assert_uint_gt(trial.count, 0);
    trial.count = 0;
}

static bool comes_from(const struct qs_text *decoded, struct qs_span part, const char *start, const char *end)
{
    const struct qs_span raw = qs_raw_part(decoded->view, part);
    return raw.data == start && qs_end(raw) == end;
}

static bool decodes_and_maps_back(const struct layered *text)
{
    qs_arena_release(&trial.layers.arena, (struct qs_arena_mark){0});
    struct qs_text decoded = {{text->text, text->size}, NULL};
    for (size_t i = text->depth; i-- > 0;)
        decoded = qs_decode(&trial.layers, decoded, text->layers[i]->scheme);
    const struct qs_span plain = decoded.span;
    const size_t place = strlen(trial.before);
    return plain.size == place + 1 + strlen(trial.after) && qs_starts_with(plain, qs_string(trial.before)) &&
           (uint8_t)plain.data[place] == trial.byte && qs_ends_with(plain, qs_string(trial.after)) &&
           comes_from(&decoded, qs_first(plain, place), text->text, text->text + text->start) &&
           comes_from(&decoded, qs_first(qs_skip(plain, place), 1), text->text + text->start,
                      text->text + text->end) &&
           comes_from(&decoded, qs_skip(plain, place + 1), text->text + text->end, text->text + text->size);
}

START_TEST(every_spelling_decodes_and_maps_back)
{
    trial.layers = (struct qs_layers){.kernels = qs_kernels_at((size_t)_i)};
    trial.holds = decodes_and_maps_back;
    for (unsigned byte = 0; byte < 256; byte++)
        try_each_spelling("a=", (uint8_t)byte, "=z");
    end_trial();
}
END_TEST

static bool is_percent(const struct spelling *layer)
{
    return layer->scheme == QS_PERCENT || layer->scheme == QS_FORM;
}

/* The key filter is not used for a query inside another's value, and CloudFront has no format around its own.
 */
static bool key_is_hit(const struct layered *text)
{
    for (size_t i = 1; i < text->depth; i++)
        if (is_percent(text->layers[i]) ||
            (text->layers[i]->scheme == QS_CLOUDFRONT && text->layers[i - 1]->scheme == QS_CLOUDFRONT))
            return true;
    const struct qs_span span = {text->text, text->size};
    struct qs_hits hits = qs_find_keys(&trial.keys, span, &trial.offsets);
    return qs_has_hit(&hits, NULL, span);
}

/* A separator that is percent-encoded is part of a key. */
static bool key_beside_is_hit(const struct layered *text)
{
    return is_percent(text->layers[0]) || key_is_hit(text);
}

static void try_key(const char *before, uint8_t byte, const char *after, struct qs_span key)
{
    static char padded[16 + QS_PADDING];
    static struct qs_find_rules rules;
    rules = (struct qs_find_rules){trial.layers.kernels, .syntax = {QS_LITERAL("&"), QS_LITERAL("=")},
                                   .line_end = '\n'};
    struct qs_pattern pattern = qs_pattern_with_stars(qs_between(padded, qs_put(padded, key)));
    qs_key_filter_init(&trial.keys, &rules);
    qs_key_filter_add(&trial.keys, &pattern);
    ck_assert(!trial.keys.passes_all);
    try_each_spelling(before, byte, after);
}

/* In a short key and a long one, and as the separators around a short one. */
START_TEST(no_spelling_hides_a_key)
{
    trial.layers = (struct qs_layers){.kernels = qs_kernels_at((size_t)_i)};
    trial.holds = key_is_hit;
    for (unsigned byte = 0; byte < 256; byte++) {
        try_key("/?q", (uint8_t)byte, "=1", (struct qs_span){(char[]){'q', (char)byte}, 2});
        try_key("/?pa", (uint8_t)byte, "e=1", (struct qs_span){(char[]){'p', 'a', (char)byte, 'e'}, 4});
    }
    trial.holds = key_beside_is_hit;
    try_key("/", '?', "q=1", QS_LITERAL("q"));
    try_key("/?z", '&', "q=1", QS_LITERAL("q"));
    try_key("/?q", '=', "1", QS_LITERAL("q"));
    try_key("/?q", '&', "z", QS_LITERAL("q"));
    end_trial();
}
END_TEST

static bool secret_is_hit(const struct layered *text)
{
    const struct qs_span span = {text->text, text->size};
    struct qs_hits hits = qs_find_candidates(&trial.secrets, span, &trial.offsets);
    return qs_has_hit(&hits, NULL, span);
}

/* Before a secret key, as each byte of one, and as its separator. */
START_TEST(no_spelling_hides_a_secret)
{
    struct qs_key_table table;
    qs_key_table_init(&table);
    ck_assert(qs_key_table_add(&table, QS_LITERAL("zq*qz"), QS_SECRET_ANYWHERE) &&
              qs_key_table_finish(&table));
    trial.layers = (struct qs_layers){.kernels = qs_kernels_at((size_t)_i)};
    trial.holds = secret_is_hit;
    trial.secrets = (struct qs_candidate_filter){0};
    qs_candidate_filter_init(&trial.secrets, trial.layers.kernels, &table);
    for (unsigned byte = 0; byte < 256; byte++) {
        if (qs_is_alphanumeric((char)byte) || qs_holds_byte(QS_LITERAL("_-."), (char)byte))
            try_each_spelling("/?zq", (uint8_t)byte, "qz=S");
        else if (byte != '/' && byte != '\\') /* a name with a / is no secret, and \t is a tab */
            try_each_spelling("x", (uint8_t)byte, "token=S");
    }
    try_each_spelling("/?", 't', "oken=S");
    try_each_spelling("/?toke", 'n', "=S");
    try_each_spelling("/?a", '&', "key=S");
    try_each_spelling("/", '?', "key=S");
    try_each_spelling("/?token", '=', "S");
    try_each_spelling("token", ':', "S");
    qs_candidate_filter_free(&trial.secrets);
    qs_key_table_free(&table);
    end_trial();
}
END_TEST

Suite *layers_suite(void)
{
    int paths = 0;
    while (qs_kernels_at((size_t)paths))
        paths++;
    TCase *tests = tcase_create("spellings");
    tcase_set_timeout(tests, 0); /* an emulator or a sanitizer may make them long */
    tcase_add_loop_test(tests, every_spelling_decodes_and_maps_back, 0, paths);
    tcase_add_loop_test(tests, no_spelling_hides_a_key, 0, paths);
    tcase_add_loop_test(tests, no_spelling_hides_a_secret, 0, paths);
    Suite *suite = suite_create("layers");
    suite_add_tcase(suite, tests);
    return suite;
}
