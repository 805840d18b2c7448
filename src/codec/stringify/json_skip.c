#include "codec/stringify/json_skip.h"

#include "codec/stringify/json_tokens.h"

/* Returns whether `byte` closes the record. A string ends with its line, so that one stray quote does not
 * turn all the others around. */
QS_INLINE bool follow(struct qs_json_outline *outline, char byte)
{
    if (outline->in_string) {
        outline->in_string = byte != '\n' && (outline->in_escape || byte != '"');
        outline->in_escape = outline->in_string && !outline->in_escape && byte == '\\';
        return !outline->in_string && outline->depth == 0;
    }
    if (qs_is_json_space(byte))
        return false;
    outline->last = byte;
    outline->in_string = byte == '"';
    outline->depth += byte == '{' || byte == '[';
    outline->open_arrays += byte == '[';
    outline->open_arrays -= byte == ']' && outline->open_arrays > 0;
    return (byte == '}' || byte == ']') && (outline->depth == 0 || --outline->depth == 0);
}

/* Whether good JSON could have a { next. */
static bool expects_value(const struct qs_json_outline *outline)
{
    return outline->last == '\0' || outline->last == ':' || outline->last == '[' ||
           (outline->last == ',' && outline->open_arrays > 0);
}

bool qs_json_is_decided(struct qs_json_outline *outline, struct qs_span text)
{
    struct qs_json_outline now = *outline;
    bool is_decided = false;
    for (size_t i = 0; i < text.size && !is_decided; i++) {
        char byte = text.data[i];
        is_decided =
            (now.in_string ? byte == '\n' : byte == '{' && !expects_value(&now)) || follow(&now, byte);
    }
    *outline = now;
    return is_decided;
}

/* Outside the record's arrays, only a colon can bring an inner object. If the record has not closed, a
 * bracket may be missing from it, so a line that is indented further is still taken to be part of it. */
static bool starts_element(const struct qs_json_skip *skip)
{
    const struct qs_json_outline *outline = &skip->outline;
    if (outline->in_string || outline->open_arrays > 0 || expects_value(outline))
        return false;
    return outline->depth == 0 ||
           (outline->last == ',' && (!skip->is_in_margin || skip->margin < skip->indent));
}

static bool resumes_at(const struct qs_json_skip *skip, char byte)
{
    if (byte != '{' && byte != '[')
        return false;
    if (skip->to_line && skip->is_in_margin && (skip->margin == 0 || skip->margin == skip->indent))
        return true;
    return skip->to_element && byte == '{' && starts_element(skip);
}

size_t qs_json_skip_some(struct qs_json_skip *skip, struct qs_span text)
{
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        bool resumes = resumes_at(skip, byte);
        if (resumes || (follow(&skip->outline, byte) && skip->to_close)) {
            *skip = (struct qs_json_skip){0};
            return i + !resumes;
        }
        bool ends_line = byte == '\n' || byte == skip->line_end;
        skip->is_in_margin = ends_line || (skip->is_in_margin && qs_is_blank(byte));
        skip->margin = ends_line ? 0 : skip->margin + 1;
    }
    return text.size;
}
