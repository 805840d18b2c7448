/* Writes a request as one JSON object, for --envelope and --show-headers. */
#ifndef QS_ENVELOPE_H
#define QS_ENVELOPE_H

#include "codec/output/formatter.h"
#include "codec/text/repair.h"
#include "listen/request.h"

struct envelope {
    bool shows_headers;
    struct qs_repairer repairer;
    struct qs_buffer text;         /* the method, path, body and headers, escaped for JSON */
    struct qs_buffer header_pairs; /* a qs_pair for each header, within `text` */
    enum qs_status status;         /* the first failure for this request */
};

void envelope_init(struct envelope *envelope, const struct qs_kernels *kernels, bool shows_headers,
                   bool terminal);
void envelope_free(struct envelope *envelope);

/* After a failure, the caller takes back what was appended. */
enum qs_status envelope_append(struct envelope *envelope, struct qs_formatter *formatter,
                               const struct request *request, struct qs_pairs query, struct qs_pairs form,
                               struct qs_buffer *out);

#endif
