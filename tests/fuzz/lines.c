/* The reader of key=value lines, and the quoted form. */
#include "fuzz/stringifying.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_stringify(read_input(data, size), QS_INPUT_LINES);
    return 0;
}
