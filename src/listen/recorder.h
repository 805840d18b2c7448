/* Makes a record of a request, with the splitter and the formatter that `parse` uses. */
#ifndef QS_RECORDER_H
#define QS_RECORDER_H

#include "codec/split/splitter.h"
#include "listen/envelope.h"
#include "listen/form_limits.h"

struct recorder_config {
    const struct qs_kernels *kernels;
    struct qs_splitting splitting;
    struct qs_format_rules formatting;
    bool envelope, shows_headers;
    const char *(*status_message)(enum qs_status status); /* words the reason for a refused record */
};

struct recorder {
    struct recorder_config config;
    struct qs_splitter splitter;
    struct qs_formatter formatter;
    struct envelope envelope;
    bool has_written;
};

void recorder_init(struct recorder *recorder, const struct recorder_config *config);
void recorder_free(struct recorder *recorder);

/* Appends the record of a whole request and returns REPLY_RECORDED, or leaves `out` as it was. */
struct decision recorder_append(struct recorder *recorder, const struct request *request,
                                struct qs_buffer *out);

#endif
