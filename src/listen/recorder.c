#include "listen/recorder.h"

#include "codec/read/url.h"

enum { LARGE_BODY = 64 << 10 };
enum { QUERY, FORM, PART_COUNT };

static void init_stages(struct recorder *recorder)
{
    const struct recorder_config *config = &recorder->config;
    qs_splitter_init(&recorder->splitter, config->kernels, config->splitting);
    qs_formatter_init(&recorder->formatter, config->kernels, config->formatting);
    envelope_init(&recorder->envelope, config->kernels, config->shows_headers, config->formatting.terminal);
}

void recorder_init(struct recorder *recorder, const struct recorder_config *config)
{
    *recorder = (struct recorder){.config = *config};
    init_stages(recorder);
}

void recorder_free(struct recorder *recorder)
{
    envelope_free(&recorder->envelope);
    qs_formatter_free(&recorder->formatter);
    qs_splitter_free(&recorder->splitter);
}

static struct decision decision_for(const struct recorder *recorder, enum qs_status status)
{
    if (status == QS_OK)
        return (struct decision){REPLY_RECORDED, NULL};
    if (status == QS_NO_MEMORY)
        return no_memory;
    return (struct decision){REPLY_BAD_REQUEST, recorder->config.status_message(status)};
}

/* The first `*query_count` of the pairs come from the query, and the rest from the form. */
static enum qs_status split(struct qs_splitter *splitter, const struct qs_span parts[PART_COUNT],
                            struct qs_pairs *pairs, size_t *query_count)
{
    bool has_form = parts[FORM].size > 0;
    enum qs_status status = qs_split(splitter, parts, has_form ? PART_COUNT : 1);
    if (status == QS_OK)
        status = qs_take_pairs(splitter, QUERY, pairs);
    *query_count = pairs->count;
    return status == QS_OK && has_form ? qs_take_more_pairs(splitter, FORM, pairs) : status;
}

static struct decision append_record(struct recorder *recorder, const struct request *request,
                                     struct qs_buffer *out)
{
    const struct recorder_config *config = &recorder->config;
    const struct qs_span parts[PART_COUNT] = {
        [QUERY] = qs_url_query(request_url(request)),
        [FORM] = request_has_other_body(request) ? QS_LITERAL("") : request_body(request),
    };
    const char *error = form_text_error(&config->formatting, config->splitting.syntax.sep, parts[FORM]);
    if (error)
        return (struct decision){REPLY_BODY_TOO_LARGE, error};

    struct qs_pairs pairs = {0};
    size_t query_count;
    enum qs_status status = split(&recorder->splitter, parts, &pairs, &query_count);
    if (status != QS_OK)
        return decision_for(recorder, status);
    struct qs_pairs query = pairs;
    struct qs_pairs form = pairs;
    query.count = query_count;
    form.items += query_count;
    form.count -= query_count;
    error = form_keys_error(&config->formatting, &form);
    if (error)
        return (struct decision){REPLY_BODY_TOO_LARGE, error};

    status = config->envelope
                 ? envelope_append(&recorder->envelope, &recorder->formatter, request, query, form, out)
                 : qs_format_record(&recorder->formatter, &pairs, out);
    return decision_for(recorder, out->failed ? QS_NO_MEMORY : status);
}

/* The formatter starts every record with a separator, which the first must not have. */
static void remove_separator(const struct recorder *recorder, struct qs_buffer *out, size_t start)
{
    size_t size = qs_record_separator(&recorder->config.formatting).size;
    if (size == 0)
        return;
    out->size -= size;
    memmove(out->data + start, out->data + start + size, out->size - start);
}

struct decision recorder_append(struct recorder *recorder, const struct request *request,
                                struct qs_buffer *out)
{
    size_t start = out->size;
    struct decision decision = append_record(recorder, request, out);
    if (decision.reply != REPLY_RECORDED) {
        out->size = start;
        out->failed = false;
    } else if (!recorder->has_written) {
        remove_separator(recorder, out, start);
        recorder->has_written = true;
    }
    /* Starting again frees the working memory, and clears any failure to allocate. */
    if (decision.reply == no_memory.reply || request->body_size > LARGE_BODY) {
        recorder_free(recorder);
        init_stages(recorder);
    }
    return decision;
}
