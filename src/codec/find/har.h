/* The queryString of a HAR entry: a second copy of its query, as [{"name":"q","value":"1"}]. An edit gets it
 * as a query, and the result is written back as a list. */
#ifndef QS_HAR_H
#define QS_HAR_H

#include "codec/find/match.h"

/* Makes a match of the array `number`. Returns false if that is no such list. */
bool qs_read_pair_list(struct qs_field_reader *reader, uint32_t number, const struct qs_view *view,
                       struct qs_match *match);

/* Appends the list for an edited query, and returns the text that it replaces. A pair that stays keeps its
 * bytes. */
struct qs_span qs_write_pair_list(const struct qs_pair_list *list, struct qs_span query,
                                  struct qs_buffer *out);

/* Where the list stands, as it was given. */
const char *qs_place_of_pair_list(const struct qs_pair_list *list);

#endif
