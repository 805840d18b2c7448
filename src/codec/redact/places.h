/* The places where a secret can stand: in a pair, a string, a header, a HAR entry or a URL. */
#ifndef QS_PLACES_H
#define QS_PLACES_H

#include "codec/redact/secrets.h"

/* Adds the secrets of finder->line, which is `line` decoded. They may overlap, and be out of order. */
void qs_search_places(struct qs_secret_finder *finder, const struct qs_redact_line *line);

#endif
