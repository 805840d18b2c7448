/* Splitting, decoding and repairing, against the model; and the formats that are not JSON. */
#include "fuzz/stages.h"
#include "support/model.h"

static void write_pairs(struct input input, struct qs_buffer *out)
{
    const struct model_syntax syntax = CHOOSE(&input, model_syntaxes);
    const struct qs_splitting splitting = {.syntax = padded_syntax(syntax.sep, syntax.eq),
                                           .decoding = {.percent = true, .plus = syntax.plus}};
    REQUIRE(parse_lines(input, splitting, (struct qs_format_rules){.format = QS_FORMAT_PAIRS}, out) == 0);
}

static void write_any_format(struct input input, struct qs_buffer *out)
{
    struct qs_splitting splitting = usual_splitting;
    struct qs_format_rules rules = {.format = (enum qs_format)choose(&input, QS_FORMAT_SH + 1)};
    splitting.repair.invalid = (enum qs_invalid)choose(&input, QS_INVALID_ERROR + 1);
    splitting.repair.terminal = rules.terminal = choose(&input, 2);
    splitting.max_keys = choose(&input, 4);
    qs_append_number(out, parse_lines(input, splitting, rules, out));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = without_byte_order_mark(read_input(data, size));
    if (choose(&input, 2)) {
        require_paths_agree(write_any_format, input);
        return 0;
    }
    struct input rest = input;
    struct qs_buffer wanted = {0};
    model_parse(&wanted, input.text, CHOOSE(&rest, model_syntaxes));
    require_result(write_pairs, input, &wanted);
    return 0;
}
