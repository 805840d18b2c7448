/* A strict reader for the JSON that parse writes: objects, arrays and strings. */
#ifndef TESTS_JSON_CHECK_H
#define TESTS_JSON_CHECK_H

#include "codec/base/span.h"

/* Whether `text` is any number of values, in UTF-8, and no object has a key twice. Adds the number of
 * strings that are not keys to `*strings`. */
bool is_valid_json(struct qs_span text, size_t *strings);

#endif
