#include "codec/redact/redactor.h"

#include "codec/read/formats.h"
#include "codec/redact/policy.h"
#include "codec/redact/shapes.h"

static bool is_secret_in_table(void *keys, struct qs_span name, bool is_pair)
{
    return qs_is_secret_key(keys, name, is_pair);
}

struct qs_read_rules qs_read_rules_for_secrets(const struct qs_kernels *kernels,
                                               const struct qs_key_table *keys, char line_end,
                                               bool is_operand)
{
    return (struct qs_read_rules){.kernels = kernels,
                                  .line_end = line_end,
                                  .is_operand = is_operand,
                                  .is_secret = is_secret_in_table,
                                  .secrets = (void *)keys};
}

void qs_redactor_init(struct qs_redactor *redactor, const struct qs_redact_rules *rules)
{
    struct qs_read_rules reading = rules->reading;
    reading.is_secret = qs_is_secret_name;
    reading.secrets = redactor;
    reading.cut_off = &redactor->cut_off;
    redactor->rules = rules;
    qs_field_reader_init(&redactor->reader, &reading);
    qs_candidate_filter_init(&redactor->filter, reading.kernels, rules->keys);
    qs_set_add_range(&redactor->marks, 0, ' ');
    qs_set_add_each(&redactor->marks, "\"#&'(),:;<=>?@[\\]`{|}");
    qs_set_add_range(&redactor->not_in_plain_url, 0, ' ');
    qs_set_add_each(&redactor->not_in_plain_url, ";\\\xC2");
    qs_set_add(&redactor->shape_starts, '@');
    for (size_t i = 0; i < qs_shape_count; i++)
        qs_set_add(&redactor->shape_starts, qs_shapes[i].prefix[0]);
}

void qs_redactor_free(struct qs_redactor *redactor)
{
    qs_field_reader_free(&redactor->reader);
    qs_candidate_filter_free(&redactor->filter);
    qs_changes_free(&redactor->changes);
    qs_buffer_free(&redactor->offsets);
    qs_buffer_free(&redactor->settled);
    qs_buffer_free(&redactor->settled_offsets);
}

/* The hits of `text` are kept in `offsets`. */
static void start_text(struct qs_redactor *redactor, struct qs_span text, struct qs_buffer *offsets)
{
    redactor->rest = text;
    redactor->written = text.data;
    redactor->hits = redactor->rules->reads_all ? (struct qs_hits){0}
                                                : qs_find_candidates(&redactor->filter, text, offsets);
}

static void use_context(struct qs_redactor *redactor, const struct qs_context *context)
{
    qs_copy_context(&redactor->context, context);
    qs_use_context(&redactor->reader, &redactor->context);
}

void qs_start_redacting(struct qs_redactor *redactor, const struct qs_context *context, struct qs_padded text,
                        unsigned survey)
{
    use_context(redactor, context);
    redactor->survey = survey;
    redactor->cut_off = NULL;
    start_text(redactor, text.span, &redactor->offsets);
}

/* Returns false if no more need reading. */
QS_INLINE bool take_record(struct qs_redactor *redactor, struct qs_span *record)
{
    const struct qs_read_rules *rules = &redactor->reader.rules;
    struct qs_context *context = &redactor->context;
    const bool is_fixed = qs_context_is_fixed(context, redactor->survey);
    redactor->is_learning = !is_fixed;
    if (redactor->rest.size == 0)
        return false;
    if (is_fixed && redactor->hits.text && !(context->table.columns > 0 && context->table.has_secret))
        return qs_take_hit_record(&redactor->hits, rules, context, &redactor->rest, record);
    *record = rules->is_operand ? redactor->rest
                                : qs_extend_line(rules, context, redactor->rest,
                                                 qs_first_line(redactor->rest, rules->line_end));
    redactor->rest = qs_after_line(redactor->rest, *record);
    if (!is_fixed && qs_learn_from(rules, context, *record, 0))
        qs_use_context(&redactor->reader, context);
    return true;
}

/* In prose and in broken text, a mask that takes the place of a mark can change how the rest is read. So the
 * output from `start` on is read as it was written, until that hides no more. `context` is that of its start,
 * or NULL if it has not changed. Returns false if too many readings have all hidden more. */
QS_OUTLINE bool settle(struct qs_redactor *redactor, size_t start, const struct qs_context *context)
{
    enum { MOST_READINGS = 16 };
    struct qs_buffer *const out = redactor->out;
    const struct qs_hits hits = redactor->hits;
    const struct qs_span rest = redactor->rest;
    const char *const written = redactor->written;
    redactor->is_settling = true;
    size_t readings = 0;
    for (; readings < MOST_READINGS && !out->failed; readings++) {
        redactor->settled.size = 0;
        qs_append(&redactor->settled, qs_skip(qs_contents(out), start));
        qs_append_byte(&redactor->settled, '\n');
        const struct qs_span text = {redactor->settled.data, out->size - start};
        out->failed |= redactor->settled.failed;
        if (out->failed || !text.data)
            break;
        out->size = start;
        if (context)
            use_context(redactor, context);
        start_text(redactor, text, &redactor->settled_offsets);
        for (struct qs_span record; take_record(redactor, &record); redactor->reader.is_too_deep = false)
            qs_hide_in_record(redactor, record);
        qs_write_up_to(redactor, qs_end(text));
        if (qs_equal(text, qs_skip(qs_contents(out), start)))
            break;
    }
    redactor->is_settling = false;
    redactor->cut_off = NULL;
    redactor->hits = hits;
    redactor->rest = rest;
    redactor->written = written;
    return readings < MOST_READINGS;
}

/* Most of a list is such, and needs no reader. */
QS_INLINE bool is_plain_url_in_list(const struct qs_redactor *redactor, struct qs_span record)
{
    const struct qs_context *context = &redactor->context;
    return !context->is_document && !context->is_code && !context->table.delimiter &&
           !redactor->reader.rules.is_text && redactor->hits.text && qs_starts_like_web_url(record) &&
           redactor->reader.rules.kernels->find(record, &redactor->not_in_plain_url) == record.size;
}

/* An element's lines are one record because of a name in it, which a mask may have changed. */
QS_INLINE bool is_changed_element(const struct qs_redactor *redactor, struct qs_span record)
{
    return redactor->written > record.data && qs_starts_with(qs_skip_blanks(record), QS_LITERAL("<")) &&
           qs_holds_byte(record, '\n');
}

/* Returns false if the record is past a limit. If it nests too deep, it is left out. */
QS_INLINE bool redact_record(struct qs_redactor *redactor, struct qs_span record, bool *is_unsettled)
{
    const struct qs_read_rules *rules = &redactor->reader.rules;
    const struct qs_span text = qs_rest(redactor->rest, record.data);
    const size_t size = redactor->out->size;
    const struct qs_span before = qs_between(redactor->written, record.data);
    redactor->record = record.data;
    redactor->may_read_otherwise = false;
    if (is_plain_url_in_list(redactor, record))
        qs_hide_in_url(redactor, record);
    else
        qs_hide_in_record(redactor, record);
    if (QS_RARELY(redactor->reader.is_too_deep)) {
        redactor->refusal = QS_TOO_DEEP;
        redactor->reader.is_too_deep = false;
        redactor->out->size = size;
        qs_append(redactor->out, before);
        redactor->written = redactor->rest.data;
        return false;
    }
    if (QS_RARELY(redactor->cut_off == record.data)) {
        redactor->refusal = QS_SECRET_TOO_LONG;
        qs_write_up_to(redactor, redactor->rest.data);
        return false;
    }
    if (!QS_RARELY(redactor->may_read_otherwise || is_changed_element(redactor, record)) || *is_unsettled)
        return true;
    *is_unsettled = redactor->is_learning || !qs_stands_alone(rules, &redactor->context, text, record);
    if (*is_unsettled)
        return true;
    qs_write_up_to(redactor, qs_end(record));
    redactor->refusal = QS_TOO_TANGLED;
    return settle(redactor, size + before.size, NULL);
}

const char *qs_redact(struct qs_redactor *redactor, struct qs_buffer *out)
{
    const char *refused = NULL;
    const size_t start = out->size;
    const char *const first = redactor->rest.data;
    bool is_unsettled = false; /* a mask may have changed how other lines are read */
    redactor->out = out;
    qs_copy_context(&redactor->first_context, &redactor->context);
    for (struct qs_span record; !refused && take_record(redactor, &record);)
        refused = redact_record(redactor, record, &is_unsettled) ? NULL : record.data;
    if (!refused)
        qs_write_up_to(redactor, redactor->rest.data);
    if (is_unsettled && !settle(redactor, start, &redactor->first_context) && !refused) {
        redactor->refusal = QS_TOO_TANGLED;
        refused = first;
    }
    out->failed |= qs_field_reader_failed(&redactor->reader) || redactor->offsets.failed ||
                   redactor->settled_offsets.failed || redactor->changes.list.failed ||
                   redactor->changes.keys.failed;
    return refused;
}
