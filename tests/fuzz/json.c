/* The JSON reader, and how it finds its way again after a bad record. */
#include "fuzz/stringifying.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_stringify(read_input(data, size), QS_INPUT_JSON);
    return 0;
}
