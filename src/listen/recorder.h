/* Makes a record of a request, with the splitter and the formatter that `parse` uses. */
#ifndef QS_RECORDER_H
#define QS_RECORDER_H

#include "codec/format/formatter.h"
#include "codec/split/splitter.h"
#include "listen/request.h"

struct recorder_config {
    const struct qs_kernels *kernels;
    struct qs_splitting splitting;
    struct qs_format_rules formatting;
    bool envelope;
    const char *(*status_message)(enum qs_status status); /* words the reason for a refused record */
};

struct recorder {
    struct recorder_config config;
    struct qs_splitter splitter;
    struct qs_formatter formatter;
    struct qs_repairer path_repairer;
};

void recorder_init(struct recorder *recorder, const struct recorder_config *config);
void recorder_free(struct recorder *recorder);

/* Appends the record of a whole request. Unless that gives QS_OK, `out` is as it was. */
enum qs_status recorder_append(struct recorder *recorder, const struct request *request,
                               struct qs_buffer *out);

#endif
