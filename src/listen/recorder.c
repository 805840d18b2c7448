#include "listen/recorder.h"

#include "codec/locate.h"

enum { LARGE_BODY = 256 << 10, LONGEST_METHOD = 32 };
enum { QUERY, FORM, PART_COUNT };

void recorder_init(struct recorder *recorder, const struct recording *rules)
{
    recorder->rules = *rules;
    qs_splitter_init(&recorder->splitter, rules->kernels, rules->splitting);
    qs_shaper_init(&recorder->shaper, rules->kernels, rules->shaping);
    /* The path stays encoded, so %HH is the right form for a byte of it that is not UTF-8. */
    qs_mender_init(&recorder->path_mender, rules->kernels,
                   (struct qs_mending){.json = true, .terminal = rules->splitting.mending.terminal});
}

void recorder_free(struct recorder *recorder)
{
    qs_mender_free(&recorder->path_mender);
    qs_shaper_free(&recorder->shaper);
    qs_splitter_free(&recorder->splitter);
}

/* Gives back the working memory, and forgets any failure to get more. */
static void start_afresh(struct recorder *recorder)
{
    struct recording rules = recorder->rules;
    bool has_written = recorder->shaper.lines.has_written;
    recorder_free(recorder);
    recorder_init(recorder, &rules);
    recorder->shaper.lines.has_written = has_written;
}

/* The first `query_count` of the pairs came from the query, and the rest from the form. */
static enum qs_status append_envelope(struct recorder *recorder, const struct request *request,
                                      struct qs_pairs pairs, size_t query_count, struct qs_buffer *out)
{
    char method[LONGEST_METHOD + QS_PADDING] = {0};
    struct qs_envelope envelope = {
        .method = qs_between(method, qs_put(method, request_method(request))),
        .path = request_path(request),
        .query = pairs,
        .form = pairs,
    };
    envelope.query.count = query_count;
    envelope.form.items += query_count;
    envelope.form.count -= query_count;
    enum qs_status status = qs_mend(&recorder->path_mender, &envelope.path);
    return status == QS_OK ? qs_shape_envelope(&recorder->shaper, &envelope, out) : status;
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
    return recorder->rules.envelope ? append_envelope(recorder, request, pairs, query_count, out)
                                    : qs_shape(&recorder->shaper, &pairs, out);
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
        start_afresh(recorder);
    return status;
}
