/* Says in lines how two URLs differ. */
#ifndef QS_DIFFERENCES_H
#define QS_DIFFERENCES_H

#include "codec/explain/outline.h"

struct qs_differences {
    struct qs_buffer changes;   /* lines that start with - or + */
    struct qs_buffer spellings; /* lines that start with ~, for what decoding removes */
};

/* Appends no line only if the two texts are equal. If memory runs out, one of the buffers fails. */
void qs_list_differences(struct qs_outline *a, struct qs_outline *b, struct qs_differences *found);

#endif
