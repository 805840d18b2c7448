/* A strict reader of JSON: any number of values in UTF-8, each with a line end after it. */
#ifndef TESTS_JSON_CHECK_H
#define TESTS_JSON_CHECK_H

#include "codec/base/span.h"

bool is_json(struct qs_span text);

/* Whether, besides, no object has a key twice. Adds the number of strings that are not keys to `*strings`. */
bool is_json_with_distinct_keys(struct qs_span text, size_t *strings);

#endif
