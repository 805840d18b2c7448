/* Where the records of an input end.
 *
 * A record is a line, with the lines after it that its format makes part of it: an indented JSON container, a
 * quoted cell, and, where secrets are looked for, a secret's block of YAML, XML, PEM or a multipart body. */
#ifndef QS_RECORDS_H
#define QS_RECORDS_H

#include "codec/read/context.h"

/* The record that starts with `line`, the first line of the padded `text`. Neither has its last line end. */
struct qs_span qs_extend_line(const struct qs_read_rules *rules, const struct qs_context *context,
                              struct qs_span text, struct qs_span line);

/* False if that would be `line` itself, and no secrets are looked for. */
static inline bool qs_may_go_on(const struct qs_context *context, struct qs_span line)
{
    const char last = (char)(line.size > 0 ? qs_end(line)[-1] : '\0');
    return (last | 0x20) == '{' || qs_is_blank(last) || context->table.delimiter;
}

/* Whether `record`, which starts `text`, is one line that could join no other, whatever its values were. */
bool qs_stands_alone(const struct qs_read_rules *rules, const struct qs_context *context, struct qs_span text,
                     struct qs_span record);

/* Takes the first record off the decoded text of a value. */
struct qs_span qs_take_record(const struct qs_read_rules *rules, struct qs_span *text);

/* The record that `at` is in. `text` starts with a record, and the context is fixed. */
struct qs_span qs_record_at(const struct qs_read_rules *rules, const struct qs_context *context,
                            struct qs_span text, const char *at);

/* Moves the context past the whole records of `text`, and returns their size. Unless `is_last`, that leaves
 * out one that the next lines may go on with. */
size_t qs_pass_records(const struct qs_read_rules *rules, struct qs_context *context, struct qs_padded text,
                       size_t first_line, unsigned survey, bool is_last);

#endif
