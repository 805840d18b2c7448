/* The wording of the codec's status codes. */
#ifndef QS_MESSAGES_H
#define QS_MESSAGES_H

#include "codec/base/status.h"

const char *status_message(enum qs_status status);

#endif
