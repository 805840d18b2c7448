/* Writing that outlasts short writes, signals and a non-blocking descriptor. */
#ifndef QS_WRITE_H
#define QS_WRITE_H

#include "codec/base/span.h"

/* Writes all of `text`, waiting if need be. Returns 0 or an errno. Any thread may call it. */
int write_all(int descriptor, struct qs_span text);

#endif
