/* The named entities of HTML 4, and those of HTML 5 that stand for ASCII. */
#ifndef QS_ENTITIES_H
#define QS_ENTITIES_H

#include "codec/base/span.h"

/* The UTF-8 that `&name;` stands for, or NULL. `name` is letters and digits. */
const char *qs_entity_text(struct qs_span name);

#endif
