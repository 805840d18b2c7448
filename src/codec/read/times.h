/* The times that logs write: ISO 8601, 02/Jan/2027:10:00:00 +0100, and seconds or finer units since 1970. */
#ifndef QS_TIMES_H
#define QS_TIMES_H

#include "codec/base/span.h"

/* The time that `text` starts with, or else an empty span. */
struct qs_span qs_time_at(struct qs_span text);

static inline bool qs_is_time(struct qs_span text)
{
    return qs_time_at(text).size > 0;
}

/* Whether `text` starts as 02/Jan/2027:10:00:00 does. */
bool qs_is_common_log_time(struct qs_span text);

enum { QS_ISO_TIME_ROOM = 32 };

/* Writes that time in ISO 8601, to the second, and returns its end. The offset is the text's own: Z for a
 * time since 1970, and none if the text gives none. Writes nothing if there is no time. */
char *qs_put_iso_time(char *at, struct qs_span text);

#endif
