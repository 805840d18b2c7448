/* Redacts any text with the codec alone. The input is a byte that chooses the rules, then the text. */
#include "codec/read/lines.h"
#include "codec/redact/redactor.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    HIDES_EVERY_PAIR = 1,
    IS_DOCUMENT = 2,
    IS_TABLE = 4,
    HAS_SHORT_MASK = 8,
    ENDS_WITH_NUL = 16,
    CHOICES = 32
};

static void require(bool holds, const char *what, const struct qs_buffer *first,
                    const struct qs_buffer *second)
{
    if (holds)
        return;
    (void)fprintf(stderr, "%s\n%.*s\n---\n%.*s\n", what, (int)first->size, qs_contents(first).data,
                  (int)second->size, qs_contents(second).data);
    abort();
}

static void require_same(const char *what, const struct qs_buffer *first, const struct qs_buffer *second)
{
    require(qs_equal(qs_contents(first), qs_contents(second)), what, first, second);
}

static void redact_block(struct qs_redactor *redactor, struct qs_redact_context *context, struct qs_span text,
                         struct qs_buffer *out)
{
    struct qs_buffer block = {0};
    qs_append(&block, text);
    qs_append_byte(&block, '\0');
    block.size--;
    const struct qs_padded padded = qs_padded_contents(&block);
    const unsigned survey = qs_redact_survey(redactor->rules, padded, &(size_t){0});
    qs_redact(redactor, context, padded, survey, out);
    qs_redact_advance(redactor->rules, context, padded, survey);
    qs_buffer_free(&block);
}

static struct qs_buffer redacted(struct qs_redactor *redactor, struct qs_redact_context context,
                                 struct qs_span text, bool by_line)
{
    struct qs_buffer out = {0};
    while (text.size > 0) {
        const size_t size =
            by_line ? qs_min(qs_find_byte(text, redactor->rules->find.line_end) + 1, text.size) : text.size;
        redact_block(redactor, &context, qs_first(text, size), &out);
        text = qs_skip(text, size);
    }
    return out;
}

static struct qs_buffer secrets_of(struct qs_redactor *redactor, const struct qs_redact_line *line)
{
    struct qs_buffer list = {0};
    qs_find_secrets(&redactor->finder, line);
    for (size_t i = 0; i < redactor->finder.count; i++) {
        qs_append(&list, redactor->finder.secrets[i].value);
        qs_append_byte(&list, '\n');
    }
    return list;
}

/* The filter and the short way for plain pairs may only save work. */
static void check_filter(struct qs_redactor *redactor, const struct qs_context *context, struct qs_span text)
{
    struct qs_buffer copy = {0};
    qs_append(&copy, qs_first_line(text, redactor->rules->find.line_end));
    qs_append_byte(&copy, '\0');
    copy.size--;
    struct qs_redact_line line = {.text = qs_contents(&copy),
                                  .before = QS_LITERAL(""),
                                  .context = context,
                                  .delimiter = context->delimiter,
                                  .origin = copy.data};
    struct qs_buffer unfiltered = secrets_of(redactor, &line);
    qs_list_candidates(&redactor->filter, line.text);
    line.candidates = redactor->filter.candidates;
    line.candidate_count = redactor->filter.count;
    struct qs_buffer filtered =
        line.candidate_count > 0 ? secrets_of(redactor, &line) : (struct qs_buffer){0};
    require_same("the filter changes the secrets", &unfiltered, &filtered);
    qs_buffer_free(&unfiltered);
    qs_buffer_free(&filtered);
    qs_buffer_free(&copy);
}

/* The kind of input is fixed, since a secret in the first lines may be what made it a document or a table. */
static struct qs_redact_context context_for(unsigned choice)
{
    return (struct qs_redact_context){.find = {.knows_kind = true,
                                               .knows_table = true,
                                               .is_document = choice & (IS_DOCUMENT | IS_TABLE),
                                               .delimiter = choice & IS_TABLE ? ',' : 0}};
}

static void check(struct qs_redactor *redactor, struct qs_redact_context context, struct qs_span text,
                  const struct qs_buffer *whole)
{
    struct qs_buffer by_line = redacted(redactor, context, text, true);
    require_same("the result depends on where blocks are cut", whole, &by_line);
    qs_buffer_free(&by_line);
    check_filter(redactor, &context.find, text);

    /* In a broken HAR, a secret can take in a quote or a name on which the next values depend. In a #Fields:
     * line, it can take in the name of a column. */
    if (qs_holds(text, QS_LITERAL("value")) || qs_holds(text, QS_LITERAL("#Fields:")))
        return;
    struct qs_buffer again = redacted(redactor, context, qs_contents(whole), false);
    require_same("a second run changes more", whole, &again);
    qs_buffer_free(&again);
}

/* Making one takes longer than an input does, so each is kept. */
static struct qs_redactor *redactor_for(unsigned choice, size_t rank)
{
    static struct qs_key_table keys;
    static struct qs_redact_rules all_rules[CHOICES][QS_MOST_PATHS];
    static struct qs_redactor redactors[CHOICES][QS_MOST_PATHS];
    if (!keys.entries.data) {
        qs_key_table_init(&keys);
        qs_key_table_finish(&keys);
    }
    struct qs_redact_rules *rules = &all_rules[choice][rank];
    if (!rules->keys) {
        *rules =
            (struct qs_redact_rules){.find = qs_find_rules_for_redacting(
                                         qs_kernels_at(rank), choice & ENDS_WITH_NUL ? '\0' : '\n', false),
                                     .keys = &keys,
                                     .mask = qs_string(choice & HAS_SHORT_MASK ? "x" : "REDACTED"),
                                     .hides_every_pair = choice & HIDES_EVERY_PAIR};
        qs_redactor_init(&redactors[choice][rank], rules);
    }
    return &redactors[choice][rank];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    const unsigned choice = data[0] % CHOICES;
    const struct qs_span text = {(const char *)data + 1, size - 1};
    const struct qs_redact_context context = context_for(choice);
    struct qs_buffer whole = redacted(redactor_for(choice, 0), context, text, false);
    check(redactor_for(choice, 0), context, text, &whole);
    for (size_t rank = 1; qs_kernels_at(rank); rank++) {
        struct qs_buffer other = redacted(redactor_for(choice, rank), context, text, false);
        require_same("the code paths differ", &whole, &other);
        qs_buffer_free(&other);
    }
    qs_buffer_free(&whole);
    return 0;
}
