/* The password in a URL such as postgres://ann:S@db/x. */
#ifndef QS_URL_PASSWORD_H
#define QS_URL_PASSWORD_H

#include "codec/redact/value_end.h"

/* `colon` is that of a ://. The result is empty if there is no password. It never reads past the next ://. */
struct qs_span qs_url_password(struct qs_surroundings *around, const char *colon);

/* The same for Go's address of a MySQL server, ann:S@tcp(db)/x, given its @. It never reads back past the
 * @ of another. */
struct qs_span qs_go_mysql_password(struct qs_surroundings *around, const char *at_sign);

static inline bool qs_ends_scheme(const char *at)
{
    return at[0] == ':' && at[1] == '/' && at[2] == '/';
}

#endif
