/* Runs the pipeline with a command that holds every block to the input that it was cut from. */
#ifndef TESTS_BLOCK_CHECK_H
#define TESTS_BLOCK_CHECK_H

#include "codec/base/span.h"

#include <stdint.h>

/* `choice` picks the framing, the kind of command, the threads, and a tiny block size and record limit.
 * A wrong block aborts. */
void require_right_blocks(struct qs_span input, uint32_t choice);

#endif
