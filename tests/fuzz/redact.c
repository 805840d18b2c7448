/* Redacts any text with the codec alone. A second run changes nothing, valid JSON stays valid, and
 * neither the filter nor the code path changes a result.
 *
 * Parts: again json filter */
#include "codec/base/ascii.h"
#include "codec/redact/redactor.h"
#include "codec/redact/shapes.h"
#include "fuzz/input.h"
#include "support/json_check.h"

enum { HIDES_EVERY_PAIR = 1, HAS_SHORT_MASK = 2, ENDS_WITH_NUL = 4, CHOICES = 8 };

/* Making one takes longer than an input does, so each is kept. */
static struct qs_redactor *redactor_for(unsigned choice, size_t rank, bool reads_all)
{
    static struct qs_key_table tables[2];
    static struct qs_redact_rules all_rules[CHOICES][QS_MOST_PATHS][2];
    static struct qs_redactor redactors[CHOICES][QS_MOST_PATHS][2];
    struct qs_key_table *keys = &tables[choice & HIDES_EVERY_PAIR];
    if (!keys->entries.data) {
        qs_key_table_init(keys);
        keys->hides_every_pair = choice & HIDES_EVERY_PAIR;
        REQUIRE(qs_key_table_finish(keys));
    }
    struct qs_redact_rules *rules = &all_rules[choice][rank][reads_all];
    struct qs_redactor *redactor = &redactors[choice][rank][reads_all];
    if (!rules->keys) {
        const char line_end = choice & ENDS_WITH_NUL ? '\0' : '\n';
        *rules =
            (struct qs_redact_rules){qs_read_rules_for_secrets(qs_kernels_at(rank), keys, line_end, false),
                                     keys, qs_string(choice & HAS_SHORT_MASK ? "x" : "REDACTED"),
                                     .lists_changes = reads_all, .reads_all = reads_all};
        qs_redactor_init(redactor, rules);
    }
    return redactor;
}

struct redacted {
    struct qs_buffer text; /* a NUL follows it */
    bool has_refusal;
};

static struct redacted redact(struct qs_redactor *redactor, struct qs_span text)
{
    static const struct qs_context start;
    const struct qs_padded padded = qs_assume_padded(text);
    struct redacted result = {0};
    qs_keep_changes(&redactor->changes, 0);
    qs_start_redacting(redactor, &start, padded, qs_survey(&redactor->rules->reading, padded, &(size_t){0}));
    while (qs_redact(redactor, &result.text))
        result.has_refusal = true;
    qs_append_byte(&result.text, '\0');
    REQUIRE(!result.text.failed);
    result.text.size--;
    return result;
}

/* Frees `got`. */
static void require_same(const struct redacted *wanted, struct redacted got)
{
    require_equal_texts(qs_contents(&wanted->text), qs_contents(&got.text));
    qs_buffer_free(&got.text);
}

/* A run that refuses a record has failed, and its output is no result. */
static void check_second_run(unsigned choice, struct qs_span text)
{
    struct redacted first = redact(redactor_for(choice, 0, false), text);
    struct redacted second = redact(redactor_for(choice, 0, false), qs_contents(&first.text));
    if (!first.has_refusal && !second.has_refusal)
        require_equal_texts(qs_contents(&first.text), qs_contents(&second.text));
    qs_buffer_free(&first.text);
    qs_buffer_free(&second.text);
}

static void check_json(unsigned choice, struct qs_span text)
{
    if (!is_json(text))
        return;
    struct redacted result = redact(redactor_for(choice, 0, false), text);
    REQUIRE(result.has_refusal || is_json(qs_contents(&result.text)));
    qs_buffer_free(&result.text);
}

/* Whether `name` is a shape's, and no prefix of such a shape stands as it is near `place`. */
static bool is_escaped_shape(struct qs_span name, struct qs_span text, const char *place)
{
    enum { REACH = 64 };
    const size_t offset = (size_t)(place - text.data);
    bool is_shape = false;
    for (const struct qs_shape *shape = qs_shapes; shape < qs_shapes + qs_shape_count; shape++) {
        const struct qs_span prefix = qs_string(shape->prefix);
        const struct qs_span near =
            qs_skip(qs_first(text, qs_min(text.size, offset + prefix.size)), offset - qs_min(offset, REACH));
        if (!qs_equal(name, qs_string(shape->name)))
            continue;
        if (qs_holds(near, qs_trim(prefix)))
            return false;
        is_shape = true;
    }
    return is_shape;
}

static bool has_hidden_escaped_shape(const struct qs_changes *changes, struct qs_span text)
{
    for (size_t i = 0, start = 0; i < qs_change_count(changes); start = qs_change_at(changes, i++)->key_end) {
        const struct qs_change *change = qs_change_at(changes, i);
        if (is_escaped_shape(qs_skip(qs_first(qs_contents(&changes->keys), change->key_end), start), text,
                             change->place))
            return true;
    }
    return false;
}

static bool holds_time_of_day(struct qs_span text)
{
    for (size_t i = 1; i + 1 < text.size; i++)
        if (text.data[i] == ':' && text.data[i - 1] >> 4 == '0' >> 4 && text.data[i + 1] >> 4 == '0' >> 4)
            return true;
    return false;
}

/* The filter does not look for a shape whose own letters are escaped, or at the colon of pin12:34, which it
 * takes for a time's. What nests too deep is refused only if it is read. */
static void check_filter(unsigned choice, struct qs_span text)
{
    struct qs_redactor *reader_of_all = redactor_for(choice, 0, true);
    struct redacted wanted = redact(reader_of_all, text);
    const bool may_differ = wanted.has_refusal || holds_time_of_day(text) ||
                            has_hidden_escaped_shape(&reader_of_all->changes, text);
    for (size_t rank = 0; !may_differ && qs_kernels_at(rank); rank++)
        require_same(&wanted, redact(redactor_for(choice, rank, false), text));
    qs_buffer_free(&wanted.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* First lines that settle what the input is, after which the filter may skip records. */
    static const char *const heads[] = {"",
                                        "/s?a=1\n",
                                        "see /s?a=1 now\n",
                                        "id,token,url\n1,,/s\n",
                                        "id,url\n1,/s\n",
                                        "<?xml version=\"1.0\"?>\n"};
    static const char *const json_frames[][2] = {{"", "\n"},
                                                 {"{\"u\":\"", "\",\"n\":[1]}\n"},
                                                 {"{\"", "\":1}\n"},
                                                 {"{\"token\":", "}\n"},
                                                 {"[\n  \"", "\",\n  1\n]\n"}};
    struct input input = read_input(data, size);
    const unsigned choice = choose(&input, CHOICES);
    const char *head = CHOOSE(&input, heads);
    const char *const *frame = CHOOSE(&input, json_frames);
    if (runs_part("again"))
        check_second_run(choice, surrounded(input, head, "").text);
    if (runs_part("json"))
        check_json(choice, surrounded(input, frame[0], frame[1]).text);
    if (runs_part("filter"))
        check_filter(choice, surrounded(input, head, "").text);
    return 0;
}
