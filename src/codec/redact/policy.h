/* Goes through the fields of one record, and hides each value whose name, place or shape is secret. */
#ifndef QS_POLICY_H
#define QS_POLICY_H

#include "codec/redact/redactor.h"

/* These write the text up to each secret, and then the mask. */
void qs_hide_in_record(struct qs_redactor *redactor, struct qs_span record);
void qs_hide_in_url(struct qs_redactor *redactor, struct qs_span url);

/* For the rules of the redactor's reader. */
bool qs_is_secret_name(void *redactor, struct qs_span name, bool is_pair);

static inline void qs_write_up_to(struct qs_redactor *redactor, const char *end)
{
    qs_append(redactor->out, qs_between(redactor->written, end));
    redactor->written = end;
}

#endif
