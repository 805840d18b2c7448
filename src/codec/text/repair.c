#include "codec/text/repair.h"

#include "codec/text/utf8.h"

enum { LONGEST_ESCAPE = 9 }; /* three bad bytes, each as %HH */

void qs_repairer_init(struct qs_repairer *repairer, const struct qs_kernels *kernels,
                      struct qs_repair_rules rules)
{
    *repairer =
        (struct qs_repairer){.kernels = kernels, .rules = rules, .converter = {.charset = rules.charset}};
    if (rules.json) {
        qs_set_add_range(&repairer->escapes, 0, 0x1F);
        qs_set_add_each(&repairer->escapes, "\"\\");
        if (rules.terminal)
            qs_set_add_each(&repairer->escapes, QS_CONTROL_LEADS);
    }
    repairer->suspects = repairer->escapes;
    if (rules.charset)
        qs_set_add_set(&repairer->suspects, &rules.charset->changing);
}

void qs_repairer_free(struct qs_repairer *repairer)
{
    qs_converter_free(&repairer->converter);
    qs_buffer_free(&repairer->repaired);
}

/* As JSON.stringify does, down to its lower-case hex. */
static char *put_json_character(char *at, struct qs_span character)
{
    static const char letters[256] = {
        ['"'] = '"', ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't',
    };
    char letter = letters[(uint8_t)character.data[0]];
    if (letter)
        return qs_put(at, (struct qs_span){(char[]){'\\', letter}, 2});
    int code = qs_control_code(character);
    if (code < 0)
        return qs_put(at, character);
    at = qs_put(at, QS_LITERAL("\\u"));
    for (int shift = 12; shift >= 0; shift -= 4)
        *at++ = "0123456789abcdef"[code >> shift & 15];
    return at;
}

/* Writes the first character of `*text`, and takes it off. */
static enum qs_status repair_character(const struct qs_repairer *repairer, struct qs_span *text, char **at)
{
    struct qs_character character = qs_first_character(*text);
    struct qs_span bytes = qs_first(*text, character.size);
    *text = qs_skip(*text, character.size);
    if (!character.valid && repairer->rules.invalid == QS_INVALID_ERROR)
        return QS_NOT_UTF8;
    if (!character.valid)
        *at = qs_put_invalid(*at, bytes, repairer->rules.invalid);
    else if (qs_set_has(&repairer->escapes, bytes.data[0]))
        *at = put_json_character(*at, bytes);
    else
        *at = qs_put(*at, bytes);
    return QS_OK;
}

enum qs_status qs_repair(struct qs_repairer *repairer, struct qs_span *text)
{
    enum qs_status status = QS_OK;
    if (repairer->rules.charset) {
        status = qs_charset_decode(&repairer->converter, text, repairer->rules.invalid);
        if (status != QS_OK || !repairer->rules.json)
            return status;
    }
    struct qs_buffer *out = &repairer->repaired;
    out->size = 0;
    for (struct qs_span rest = *text; status == QS_OK && rest.size > 0;) {
        struct qs_span plain = qs_first(rest, repairer->kernels->skip_plain(rest, &repairer->escapes));
        char *at = qs_reserve(out, plain.size + LONGEST_ESCAPE);
        if (!at)
            return QS_NO_MEMORY;
        at = qs_put_padded(at, plain, QS_USUAL_VALUE);
        rest = qs_skip(rest, plain.size);
        if (rest.size > 0)
            status = repair_character(repairer, &rest, &at);
        qs_commit(out, at);
    }
    *text = qs_contents(out);
    return status;
}
