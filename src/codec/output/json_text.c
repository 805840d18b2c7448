#include "codec/output/json_text.h"

/* Lines are indented no further than this, so that the output stays in proportion to the input. */
enum { DEEPEST_INDENT = 2 * QS_MAX_DEPTH };

void qs_json_compactor_init(struct qs_json_compactor *compactor, const struct qs_kernels *kernels,
                            struct qs_repair_rules escaping)
{
    *compactor = (struct qs_json_compactor){.kernels = kernels};
    escaping.charset = NULL;
    qs_repairer_init(&compactor->escaper, kernels, escaping);
    qs_json_text_init(&compactor->json);
}

void qs_json_compactor_free(struct qs_json_compactor *compactor)
{
    qs_repairer_free(&compactor->escaper);
    qs_buffer_free(&compactor->json.bitmap);
    qs_buffer_free(&compactor->copy);
    qs_buffer_free(&compactor->unescaped);
}

static bool is_opener(char byte)
{
    return byte == '{' || byte == '[';
}

bool qs_starts_like_json(struct qs_span text)
{
    while (text.size > 0 && qs_is_json_space(text.data[0]))
        text = qs_skip(text, 1);
    return text.size > 0 && is_opener(text.data[0]);
}

/* The copy_ functions return the end of what they read, or NULL with the reason in the JSON's `fault`. */

static const char *copy_string(struct qs_json_compactor *compactor, const char *at, struct qs_buffer *out)
{
    struct qs_span text;
    const char *end =
        qs_json_string(&compactor->json, at, &(struct qs_json_ahead){0}, &compactor->unescaped, &text);
    if (!end)
        return NULL;
    enum qs_status status = compactor->json.refusal.status;
    if (status == QS_OK)
        status = qs_repair(&compactor->escaper, &text);
    if (status != QS_OK)
        return qs_json_fail(&compactor->json, status, at);
    qs_append_byte(out, '"');
    qs_append(out, text);
    qs_append_byte(out, '"');
    return end;
}

static const char *copy_key(struct qs_json_compactor *compactor, const char *at, struct qs_buffer *out)
{
    if (!qs_json_sees(&at, '"'))
        return qs_json_fail(&compactor->json, QS_JSON_WANTS_KEY, at);
    at = copy_string(compactor, at, out);
    if (!at)
        return NULL;
    if (!qs_json_sees(&at, ':'))
        return qs_json_fail(&compactor->json, QS_JSON_WANTS_COLON, at);
    qs_append_byte(out, ':');
    return at + 1;
}

static const char *copy_value(struct qs_json_compactor *compactor, const char *at, size_t depth,
                              struct qs_buffer *out);

static const char *copy_container(struct qs_json_compactor *compactor, const char *at, size_t depth,
                                  struct qs_buffer *out)
{
    if (depth == QS_MAX_DEPTH)
        return qs_json_fail(&compactor->json, QS_TOO_DEEP, at);
    const bool is_object = *at == '{';
    const char closer = is_object ? '}' : ']';
    qs_append_byte(out, *at++);
    for (bool is_first = true; !qs_json_sees(&at, closer); is_first = false) {
        if (!is_first && *at != ',')
            return qs_json_fail(&compactor->json, is_object ? QS_JSON_WANTS_BRACE : QS_JSON_WANTS_BRACKET,
                                at);
        if (!is_first)
            qs_append_byte(out, *at++);
        at = is_object ? copy_key(compactor, at, out) : at;
        at = at ? copy_value(compactor, at, depth + 1, out) : NULL;
        if (!at)
            return NULL;
    }
    qs_append_byte(out, closer);
    return at + 1;
}

static const char *copy_value(struct qs_json_compactor *compactor, const char *at, size_t depth,
                              struct qs_buffer *out)
{
    if (qs_json_sees(&at, '"'))
        return copy_string(compactor, at, out);
    if (is_opener(*at))
        return copy_container(compactor, at, depth, out);
    const char *end = qs_json_word(&compactor->json, at);
    if (end)
        qs_append(out, qs_between(at, end));
    return end;
}

enum qs_status qs_append_compacted(struct qs_json_compactor *compactor, struct qs_span text,
                                   struct qs_buffer *out)
{
    compactor->copy.size = 0;
    qs_append(&compactor->copy, text);
    qs_append_byte(&compactor->copy, '\0');
    text.data = compactor->copy.data;
    if (compactor->copy.failed || !qs_json_text_load(&compactor->json, compactor->kernels, text))
        return QS_NO_MEMORY;
    compactor->json.refusal.status = QS_OK;
    const char *end = copy_value(compactor, text.data, 0, out);
    if (!end)
        return compactor->json.fault.status;
    qs_append_byte(out, ',');
    return qs_json_skip_space(end) == qs_end(text) ? QS_OK : QS_NOT_A_RECORD;
}

/* A string, a bracket, or a number or word. In compact JSON, a comma or a closer follows a word. */
static struct qs_span token_at(const char *start)
{
    const char *at = start + 1;
    if (*start == '"') {
        while (*at != '"')
            at += *at == '\\' ? 2 : 1;
        at++;
    } else if (!strchr("{[]}", *start)) {
        at += strcspn(at, ",]}");
    }
    return qs_between(start, at);
}

void qs_append_indented(struct qs_json_writer writer, struct qs_span compact, struct qs_buffer *out)
{
    size_t depth = writer.depth;
    bool starts_line = false;
    for (const char *next = compact.data; next < qs_end(compact); next += *next == ',' || *next == ':') {
        const struct qs_span token = token_at(next);
        const char first = *next;
        const bool is_closer = first == '}' || first == ']';
        next = qs_end(token);
        depth -= is_closer;
        writer.depth = (uint16_t)qs_min(depth, DEEPEST_INDENT);
        depth += is_opener(first);
        char *at = qs_reserve(out, token.size + qs_json_overhead(writer, 0));
        if (!at)
            return;
        if (is_closer) {
            at = qs_json_write_close(at, writer, first);
        } else if (*next == ':') {
            at = qs_json_write_key(at, writer, qs_between(token.data + 1, next - 1));
        } else {
            at = starts_line ? qs_json_write_line(at, writer) : at;
            at = is_opener(first) ? qs_json_write_open(at, first)
                 : first == '"'   ? qs_json_write_string(at, writer, qs_between(token.data + 1, next - 1))
                                  : qs_json_write_rendered(at, token);
        }
        starts_line = *next != ':';
        qs_commit(out, at);
    }
}
