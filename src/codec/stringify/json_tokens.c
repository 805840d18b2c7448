#include "codec/stringify/json_tokens.h"

#include "codec/base/ascii.h"
#include "codec/text/utf8.h"

void qs_json_text_init(struct qs_json_text *json)
{
    *json = (struct qs_json_text){0};
    qs_set_add_range(&json->stops, 0, 0x1F);
    qs_set_add_each(&json->stops, "\"\\");
}

bool qs_json_text_load(struct qs_json_text *json, const struct qs_kernels *kernels, struct qs_span text)
{
    json->text = text;
    if (!qs_reserve(&json->bitmap, text.size / 8))
        return false;
    kernels->mark((struct qs_span){text.data, text.size + 1}, &json->stops, json->bitmap.data);
    return true;
}

const char *qs_json_fail(struct qs_json_text *json, enum qs_status status, const char *at)
{
    json->fault = (struct qs_json_problem){at == qs_end(json->text) ? QS_JSON_CUT_SHORT : status, at};
    return NULL;
}

/* `at` is the backslash of \uHHHH. */
static const char *read_code_unit(struct qs_json_text *json, const char *at, uint32_t *unit)
{
    /* One more than each value. A table, because digits and letters come in no order that can be predicted.
     */
    /* clang-format off */
    static const uint8_t digits[256] = {
        ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
        ['A'] = 11, 12, 13, 14, 15, 16,
        ['a'] = 11, 12, 13, 14, 15, 16,
    };
    /* clang-format on */
    *unit = 0;
    for (size_t i = 2; i < 6; i++) {
        uint32_t digit = digits[(uint8_t)at[i]];
        if (digit == 0)
            return qs_json_fail(json, QS_JSON_BAD_ESCAPE, at + i);
        *unit = *unit * 16 + digit - 1;
    }
    return at + 6;
}

static const char *read_code_point(struct qs_json_text *json, const char *start, uint32_t *code)
{
    const char *at = read_code_unit(json, start, code);
    if (!at || !(qs_is_high_surrogate(*code) || qs_is_low_surrogate(*code)))
        return at;
    uint32_t low = 0;
    if (qs_is_high_surrogate(*code) && at[0] == '\\' && at[1] == 'u')
        at = read_code_unit(json, at, &low);
    if (!qs_is_low_surrogate(low))
        qs_json_refuse(json, QS_HALF_SURROGATE, start);
    *code = qs_join_surrogates(*code, low);
    return at;
}

static const char *read_escape(struct qs_json_text *json, const char *at, uint32_t *code)
{
    static const uint8_t bytes[256] = {
        ['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
        ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t',
    };
    if (at[1] == 'u')
        return read_code_point(json, at, code);
    *code = bytes[(uint8_t)at[1]];
    return *code ? at + 2 : qs_json_fail(json, QS_JSON_BAD_ESCAPE, at + 1);
}

const char *qs_json_unescape(struct qs_json_text *json, const char *at, struct qs_buffer *unescaped)
{
    unescaped->size = 0;
    while (at) {
        const char *stop = qs_json_next_stop(json, at, &(struct qs_json_ahead){0});
        if (*stop != '"' && *stop != '\\')
            return qs_json_fail(json, QS_JSON_CONTROL_IN_STRING, stop);
        char *out = qs_reserve(unescaped, (size_t)(stop - at) + 4);
        if (!out)
            return qs_json_fail(json, QS_NO_MEMORY, at);
        out = qs_put_padded(out, qs_between(at, stop), QS_USUAL_KEY);
        qs_commit(unescaped, out);
        if (*stop == '"')
            return stop + 1;
        uint32_t code;
        at = read_escape(json, stop, &code);
        qs_commit(unescaped, qs_put_utf8(out, code));
    }
    return NULL;
}

static const char *read_digits(struct qs_json_text *json, const char *at)
{
    if (!qs_is_digit(*at))
        return qs_json_fail(json, QS_JSON_BAD_NUMBER, at);
    while (qs_is_digit(*at))
        at++;
    return at;
}

static const char *read_number(struct qs_json_text *json, const char *at)
{
    at += *at == '-';
    if (at[0] == '0' && qs_is_digit(at[1]))
        return qs_json_fail(json, QS_JSON_BAD_NUMBER, at);
    at = read_digits(json, at);
    if (at && *at == '.')
        at = read_digits(json, at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = read_digits(json, at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

const char *qs_json_word(struct qs_json_text *json, const char *at)
{
    if (*at == '-' || qs_is_digit(*at))
        return read_number(json, at);
    const char *word = *at == 't' ? "true" : *at == 'f' ? "false" : "null";
    size_t size = 0;
    while (word[size] && at[size] == word[size])
        size++;
    if (word[size] == '\0')
        return at + size;
    return qs_json_fail(json, QS_JSON_WANTS_VALUE, at + size == qs_end(json->text) ? at + size : at);
}
