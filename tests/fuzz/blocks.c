/* The cutting of an input into blocks, on several threads. The first three bytes choose the settings. */
#include "driver/block_check.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size >= 3)
        require_right_blocks((struct qs_span){(const char *)data + 3, size - 3},
                             data[0] | (uint32_t)data[1] << 8 | (uint32_t)data[2] << 16);
    return 0;
}
