#include "codec/output/lines.h"

#include "codec/text/utf8.h"

void qs_lines_writer_init(struct qs_lines_writer *writer, const struct qs_kernels *kernels, char line_end,
                          bool terminal)
{
    *writer = (struct qs_lines_writer){.line_end = line_end};
    qs_quoter_init(&writer->values, kernels, true, terminal);
    writer->keys = writer->values;
    qs_set_add(&writer->keys.controls, '=');
}

/* The reader drops blanks around keys and values. */
static bool has_outer_space(struct qs_span text)
{
    return text.size > 0 && (text.data[0] == ' ' || text.data[text.size - 1] == ' ');
}

/* The reader would take it for JSON, a comment or a byte order mark. */
static bool has_misleading_start(struct qs_span key)
{
    return key.size > 0 && (key.data[0] == '{' || key.data[0] == '[' || key.data[0] == '#' ||
                            qs_starts_with(key, QS_UTF8_BOM) || qs_starts_with_utf16_bom(key));
}

QS_INLINE void append_field(struct qs_buffer *out, const struct qs_quoter *quoter, struct qs_span text,
                            bool must_quote, char after)
{
    if (must_quote || has_outer_space(text))
        qs_append_quoted(out, text, quoter->terminal);
    else
        qs_append_shown(out, quoter, text);
    qs_append_byte(out, after);
}

void qs_write_lines(const struct qs_lines_writer *writer, const struct qs_pairs *pairs, struct qs_buffer *out)
{
    qs_append(out, qs_lines_separator(writer->line_end));
    for (size_t i = 0; i < pairs->count; i++) {
        append_field(out, &writer->keys, qs_key(pairs, i), has_misleading_start(qs_key(pairs, i)), '=');
        append_field(out, &writer->values, qs_value(pairs, i), false, writer->line_end);
    }
}
