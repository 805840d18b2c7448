/* Writes the pairs of each record in the format that was asked for. */
#ifndef QS_FORMATTER_H
#define QS_FORMATTER_H

#include "codec/output/expander.h"
#include "codec/output/lines.h"
#include "codec/output/shell.h"

enum qs_format { QS_FORMAT_JSON, QS_FORMAT_PRETTY, QS_FORMAT_PAIRS, QS_FORMAT_LINES, QS_FORMAT_SH };

struct qs_format_rules {
    enum qs_format format;
    enum qs_dups dups;
    bool nested;
    bool dots;                     /* when nested, a.b stands for a[b] */
    struct qs_expansion expansion; /* for a JSON format only */
    bool terminal;
    bool colour;
    char line_end;
    struct qs_span prefix; /* padded */
    struct qs_seed seed;
};

struct qs_formatter {
    struct qs_format_rules rules;
    struct qs_json_writer writer;
    struct qs_json_layout layout;
    bool is_flat_json; /* a record with no repeats is a flat object of strings, on one line */
    struct qs_json_formatter json;
    struct qs_expander expander;
    struct qs_lines_writer lines;
    struct qs_shell_writer shell;
};

/* The pairs for a JSON format must have been repaired for JSON; or, if the rules expand anything, kept
 * encoded. */
static inline bool qs_is_json_format(enum qs_format format)
{
    return format != QS_FORMAT_LINES && format != QS_FORMAT_SH;
}

/* Every record starts with this, because a worker cannot know which is first. Whoever writes the records
 * drops it from that one. It is a line of -- for QS_FORMAT_LINES, and else nothing. */
static inline struct qs_span qs_record_separator(const struct qs_format_rules *rules)
{
    return rules->format == QS_FORMAT_LINES ? qs_lines_separator(rules->line_end) : QS_LITERAL("");
}

void qs_formatter_init(struct qs_formatter *formatter, const struct qs_kernels *kernels,
                       struct qs_format_rules rules);
void qs_formatter_free(struct qs_formatter *formatter);

/* Appends one record, and may change its pairs. After a refusal, or if `out` has failed,
 * the caller takes back what was appended. */
enum qs_status qs_format_record(struct qs_formatter *formatter, struct qs_pairs *pairs,
                                struct qs_buffer *out);

/* Takes and appends the splitter's queries from `*number` up to `end`, which is faster than a call for each.
 * It stops at a refusal, with `*number` on that query and nothing of it appended. */
enum qs_status qs_format_queries(struct qs_formatter *formatter, struct qs_splitter *splitter, size_t *number,
                                 size_t end, struct qs_buffer *out);

/* One member of an object that wraps pairs. All texts are padded, and repaired like the pairs. */
struct qs_member {
    struct qs_span name;
    struct qs_span text;    /* the value, if there are no pairs */
    struct qs_pairs *pairs; /* or NULL */
    bool is_plain; /* the pairs are no query: keys that repeat are grouped, and no other rule applies */
};

/* Appends an object of these members as one record, for a JSON format. */
enum qs_status qs_format_members(struct qs_formatter *formatter, const struct qs_member *members,
                                 size_t count, struct qs_buffer *out);

#endif
