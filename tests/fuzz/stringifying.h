/* What must hold for both of stringify's readers. */
#ifndef TESTS_FUZZ_STRINGIFYING_H
#define TESTS_FUZZ_STRINGIFYING_H

#include "codec/stringify/input_rules.h"
#include "fuzz/input.h"

/* Checks one of two things, as the input chooses:
 * - the queries and refusals are the same on every code path, wherever the text is cut into pieces;
 * - what parse makes of the text in this format, stringify turns into the same queries. */
void check_stringify(struct input input, enum qs_input_format format);

#endif
