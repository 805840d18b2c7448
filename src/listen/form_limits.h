/* Limits on a form that bound the time and memory of making its record, during which no other client
 * is served. */
#ifndef QS_FORM_LIMITS_H
#define QS_FORM_LIMITS_H

#include "codec/base/pairs.h"

/* The options that make more values of a form than it has pairs. */
struct form_options {
    bool nested, dots, comma_arrays, deep;
};

/* Both return why the form is refused, or NULL. The first is for before it is split, and the second
 * for after its keys are decoded. */
const char *form_text_error(struct form_options options, struct qs_span separator, struct qs_span form);
const char *form_keys_error(struct form_options options, const struct qs_pairs *form);

#endif
