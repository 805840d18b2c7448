/* Objects: repeated keys, keys with brackets or dots, and lists, URLs and JSON inside values. */
#include "fuzz/stages.h"
#include "support/json_check.h"
#include "support/model.h"

static void write_objects(struct input input, struct qs_buffer *out)
{
    static const enum qs_dups dups[] = {QS_DUPS_GROUP, QS_DUPS_GROUP, QS_DUPS_FIRST, QS_DUPS_LAST};
    struct qs_format_rules rules = {.format = choose(&input, 2) ? QS_FORMAT_PRETTY : QS_FORMAT_JSON};
    rules.dups = CHOOSE(&input, dups);
    rules.nested = choose(&input, 4) != 1;
    rules.dots = rules.nested && choose(&input, 2);
    rules.expansion.deep = choose(&input, 3) == 1;
    rules.expansion.comma_arrays = choose(&input, 3) == 1;
    const size_t refusals = parse_lines(input, usual_splitting, rules, out);
    if (input.kernels != qs_kernels_at(0))
        return;
    if (qs_expands_anything(rules.expansion)) {
        REQUIRE(is_json(qs_contents(out)));
        return;
    }
    size_t values = 0;
    REQUIRE(is_json_with_distinct_keys(qs_contents(out), &values));
    if (refusals == 0 && rules.dups == QS_DUPS_GROUP)
        REQUIRE(values == model_pair_count(input.text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_paths_agree(write_objects, without_byte_order_mark(read_input(data, size)));
    return 0;
}
