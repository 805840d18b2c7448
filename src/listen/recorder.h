/* Makes a record of a request, with the splitter and the shaper that `parse` uses. */
#ifndef QS_RECORDER_H
#define QS_RECORDER_H

#include "codec/shape/shaper.h"
#include "codec/splitter.h"
#include "listen/request.h"

struct recording {
    const struct qs_kernels *kernels;
    struct qs_splitting splitting;
    struct qs_shaping shaping;
    bool envelope;
};

struct recorder {
    struct recording rules;
    struct qs_splitter splitter;
    struct qs_shaper shaper;
    struct qs_mender path_mender;
};

void recorder_init(struct recorder *recorder, const struct recording *rules);
void recorder_free(struct recorder *recorder);

/* Appends the record of a whole request. Unless that gives QS_OK, `out` is as it was. */
enum qs_status recorder_append(struct recorder *recorder, const struct request *request,
                               struct qs_buffer *out);

#endif
