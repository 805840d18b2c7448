/* Tells a record that is a URL, a fragment or a query alone from one that is text, and reads the first kind.
 */
#ifndef QS_ALONE_H
#define QS_ALONE_H

#include "codec/find/match.h"

/* Every rule that makes a record text, or gives it a request line, a fragment or escapes, needs one of the
 * first of these, or else one of the second or a no-break space before the first ? or =. A URL or a comment
 * needs one of the third. */
extern const struct qs_sparse_set qs_unusual_bytes;
#define QS_TEXT_HEAD_BYTES "\"'`<>{}(,;| "
#define QS_URL_BYTES "/?"

/* Whether the record shows by itself that it is text. It has no blanks around it, and no request line.
 * `is_unusual` may be false only if it holds none of the qs_unusual_bytes. */
bool qs_looks_like_text(struct qs_span record, bool is_unusual);

/* Whether a line of a document is alone all the same. */
bool qs_is_alone_in_document(struct qs_span line);

/* A record that is alone. */
struct qs_match qs_read_alone(struct qs_span record, const struct qs_syntax *syntax, bool has_escapes);

/* The query of a URL, or the pairs in its fragment. */
struct qs_match qs_read_url(struct qs_span url, bool has_escapes);
struct qs_match qs_read_fragment(struct qs_span url, const struct qs_syntax *syntax, bool has_escapes);

#endif
