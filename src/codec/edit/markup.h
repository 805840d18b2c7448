/* Whether a URL stands in HTML or XML, where a new & must be written as &amp;. */
#ifndef QS_MARKUP_H
#define QS_MARKUP_H

#include "codec/find/match.h"

/* Only the nearby part of `line` is looked at. */
bool qs_is_in_markup(struct qs_span line, const struct qs_match *match, bool is_in_xml);

#endif
