/* Writes the pairs of each record in the format that was asked for. */
#ifndef QS_SHAPER_H
#define QS_SHAPER_H

#include "codec/shape/lines.h"
#include "codec/shape/repeats.h"
#include "codec/shape/shell.h"
#include "codec/shape/tree.h"

enum qs_format { QS_FORMAT_JSON, QS_FORMAT_PRETTY, QS_FORMAT_PAIRS, QS_FORMAT_LINES, QS_FORMAT_SH };
enum qs_dups { QS_DUPS_GROUP, QS_DUPS_ARRAY, QS_DUPS_FIRST, QS_DUPS_LAST };

struct qs_shaping {
    enum qs_format format;
    enum qs_dups dups;
    bool nested;
    bool terminal;
    bool colour;
    char line_end;
    struct qs_span prefix; /* padded */
    struct qs_seed seed;
};

struct qs_shaper {
    struct qs_shaping rules;
    struct qs_pen pen;
    bool is_plain; /* a record with no repeats is a flat object of strings, on one line */
    struct qs_table table;
    struct qs_buffer links, repeated;
    struct qs_brackets brackets;
    struct qs_tree tree;
    struct qs_lines_writer lines;
    struct qs_shell_writer shell;
};

/* The pairs given to a JSON format must have been mended for JSON. */
static inline bool qs_is_json_format(enum qs_format format)
{
    return format != QS_FORMAT_LINES && format != QS_FORMAT_SH;
}

void qs_shaper_init(struct qs_shaper *shaper, const struct qs_kernels *kernels, struct qs_shaping rules);
void qs_shaper_free(struct qs_shaper *shaper);

/* Appends one record, and may reorder or drop its pairs. After a refusal, or if `out` has failed,
 * the caller takes back what was appended. */
enum qs_status qs_shape(struct qs_shaper *shaper, struct qs_pairs *pairs, struct qs_buffer *out);

/* An HTTP request, for a JSON format. The two texts are padded, and mended like the pairs. */
struct qs_envelope {
    struct qs_span method;
    struct qs_span path;
    struct qs_pairs query;
    struct qs_pairs form;
};

enum qs_status qs_shape_envelope(struct qs_shaper *shaper, struct qs_envelope *envelope,
                                 struct qs_buffer *out);

#endif
