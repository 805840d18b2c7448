#include "listen/recorder.h"

#include "codec/find/locate.h"

enum { LARGE_BODY = 256 << 10, MAX_METHOD = 32 };
enum { QUERY, FORM, PART_COUNT };

void recorder_init(struct recorder *recorder, const struct recorder_config *config)
{
    recorder->config = *config;
    qs_splitter_init(&recorder->splitter, config->kernels, config->splitting);
    qs_formatter_init(&recorder->formatter, config->kernels, config->formatting);
    /* The path stays encoded, so %HH is the right form for a byte of it that is not UTF-8. */
    qs_repairer_init(&recorder->path_repairer, config->kernels,
                     (struct qs_repair_rules){.json = true, .terminal = config->splitting.repair.terminal});
}

void recorder_free(struct recorder *recorder)
{
    qs_repairer_free(&recorder->path_repairer);
    qs_formatter_free(&recorder->formatter);
    qs_splitter_free(&recorder->splitter);
}

/* Gives back the working memory, and forgets any failure to get more. */
static void reset(struct recorder *recorder)
{
    struct recorder_config config = recorder->config;
    bool has_written = recorder->formatter.lines.has_written;
    recorder_free(recorder);
    recorder_init(recorder, &config);
    recorder->formatter.lines.has_written = has_written;
}

/* The first `query_count` of the pairs came from the query, and the rest from the form. */
static enum qs_status append_envelope(struct recorder *recorder, const struct request *request,
                                      struct qs_pairs pairs, size_t query_count, struct qs_buffer *out)
{
    char method[MAX_METHOD + QS_PADDING] = {0};
    static const char names[4][QS_USUAL_KEY] = {"method", "path", "query", "form"};
    struct qs_pairs form = pairs;
    pairs.count = query_count;
    form.items += query_count;
    form.count -= query_count;
    struct qs_member members[] = {
        {qs_string(names[0]), .text = qs_between(method, qs_put(method, request_method(request)))},
        {qs_string(names[1]), .text = request_path(request)},
        {qs_string(names[2]), .pairs = &pairs},
        {qs_string(names[3]), .pairs = &form},
    };
    enum qs_status status = qs_repair(&recorder->path_repairer, &members[1].text);
    return status == QS_OK ? qs_format_members(&recorder->formatter, members, 4, out) : status;
}

static enum qs_status append_record(struct recorder *recorder, const struct request *request,
                                    struct qs_buffer *out)
{
    struct qs_place place = {0};
    const struct qs_span parts[PART_COUNT] = {
        [QUERY] = qs_query_of_url(request_url(request), &place),
        [FORM] = request_body(request),
    };
    struct qs_pairs pairs = {0};
    enum qs_status status = qs_split(&recorder->splitter, parts, PART_COUNT);
    if (status == QS_OK)
        status = qs_take_pairs(&recorder->splitter, QUERY, &pairs);
    size_t query_count = pairs.count;
    if (status == QS_OK)
        status = qs_take_more_pairs(&recorder->splitter, FORM, &pairs);
    if (status != QS_OK)
        return status;
    return recorder->config.envelope ? append_envelope(recorder, request, pairs, query_count, out)
                                     : qs_format_record(&recorder->formatter, &pairs, out);
}

enum qs_status recorder_append(struct recorder *recorder, const struct request *request,
                               struct qs_buffer *out)
{
    size_t start = out->size;
    enum qs_status status = append_record(recorder, request, out);
    if (out->failed)
        status = QS_NO_MEMORY;
    if (status != QS_OK) {
        out->size = start;
        out->failed = false;
    }
    if (status == QS_NO_MEMORY || request->body_size > LARGE_BODY)
        reset(recorder);
    return status;
}
