/* The cutting of an input into blocks: by itself on several threads, and for records that span lines.
 * Parts: cuts records */
#include "codec/text/utf8.h"
#include "driver/block_check.h"
#include "fuzz/input.h"
#include "support/invariants.h"

static void check_records(struct input input)
{
    static const char *const commands[] = {"redact",
                                           "redact",
                                           "parse --field line --field time",
                                           "get a",
                                           "edit --drop a",
                                           "grep -n a",
                                           "count",
                                           "get --from .url a",
                                           "parse --from csv"};
    struct call call = {.words = CHOOSE(&input, commands), .input = input.text};
    call.block_size = 1 + choose(&input, 64);
    if (!qs_starts_with_utf16_bom(input.text)) /* qs would exit */
        require_same_in_blocks(call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = read_input(data, size);
    if (runs_part("cuts"))
        require_right_blocks(input.text, input.choices);
    if (runs_part("records"))
        check_records(input);
    return 0;
}
