/* Percent coding and the UTF-8 check, against the models. */
#include "codec/percent/encoding.h"
#include "fuzz/input.h"
#include "support/model.h"

struct style {
    enum qs_style style;
    bool plus;
    const char *safe;
    const char *marks; /* all that is left alone, but letters and digits */
};

static const struct style styles[] = {
    {QS_STYLE_NODE, false, "", MODEL_MARKS},
    {QS_STYLE_RFC3986, false, "", "-_.~"},
    {QS_STYLE_FORM, true, "", "-_.*"},
    {QS_STYLE_NODE, true, "/\n\x7F", MODEL_MARKS "/\n\x7F"},
};

static void encode(struct input input, struct qs_buffer *out)
{
    const struct style style = CHOOSE(&input, styles);
    const struct qs_encoding encoding = qs_encoding_for(style.style, style.plus, style.safe, NULL);
    qs_append_encoded(out, input.kernels, &encoding, input.text, NULL);
}

static void decode(struct input input, struct qs_buffer *out)
{
    const struct qs_decoding decoding = {.percent = true, .plus = CHOOSE(&input, styles).plus};
    qs_commit(out, input.kernels->decode(input.text, decoding, qs_reserve(out, input.text.size)));
}

static void check_utf8(struct input input, struct qs_buffer *out)
{
    static const struct qs_set empty;
    qs_append_byte(out, input.kernels->skip_plain(input.text, &empty) == input.text.size ? 'y' : 'n');
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = read_input(data, size);
    struct input rest = input;
    const struct style style = CHOOSE(&rest, styles);
    struct qs_buffer wanted = {0};
    switch (choose(&rest, 3)) {
    case 0:
        model_escape(&wanted, input.text, style.marks, style.plus);
        require_result(encode, input, &wanted);
        break;
    case 1:
        model_unescape(&wanted, input.text, style.plus);
        require_result(decode, input, &wanted);
        break;
    default:
        qs_append_byte(&wanted, model_is_utf8(input.text) ? 'y' : 'n');
        require_result(check_utf8, input, &wanted);
    }
    return 0;
}
