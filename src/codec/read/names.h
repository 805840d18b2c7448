/* The one table of what the names of fields mean, in every format. */
#ifndef QS_NAMES_H
#define QS_NAMES_H

#include "codec/base/name_cache.h"

enum qs_role {
    QS_NO_ROLE,
    /* These hold a URL, or part of one. */
    QS_ROLE_REQUEST, /* GET /s?q=1 HTTP/1.1 */
    QS_ROLE_TARGET,  /* the request's URL, with its query */
    QS_ROLE_PATH,    /* the same, but some logs leave the query out */
    QS_ROLE_REFERER,
    QS_ROLE_LINK,
    QS_ROLE_HREF, /* an attribute that is a URL, whatever it looks like */
    /* The rest of a log entry. */
    QS_ROLE_QUERY,
    QS_ROLE_METHOD,
    QS_ROLE_STATUS,
    QS_ROLE_CLIENT,
    QS_ROLE_FORWARDED,
    QS_ROLE_TIME,
    QS_ROLE_DATE,
    QS_ROLE_HOST,
    QS_ROLE_MESSAGE,    /* it may hold a whole log line, as Docker's `log` does */
    QS_ROLE_CLOUDFRONT, /* only CloudFront writes it */
    /* Containers. */
    QS_ROLE_HEADERS,
    QS_ROLE_ATTRIBUTES, /* OpenTelemetry's list of names and values */
    QS_ROLE_RESPONSE,
    QS_ROLE_PARAMETERS,
    /* A name and its value, side by side. */
    QS_ROLE_NAME,
    QS_ROLE_VALUE,
    QS_ROLE_PARTIAL, /* such as `ip`, which has a role only after its container's name */
    QS_ROLES
};

/* A row of the table. Where two fields of an entry have one role, the lower row wins. 0 has no role. */
typedef uint8_t qs_name_row;

extern const struct qs_listed_name {
    char name[27];
    uint8_t role;
} qs_names[];

/* Names are compared in lower case, and by their letters and digits. Of one with dots, the last two parts or
 * the last one count. `unused` is for qs_cached_answer. */
qs_name_row qs_look_up_name(void *unused, struct qs_span name);

/* The same for a member of `container`. */
qs_name_row qs_look_up_member(struct qs_span container, struct qs_span name);

/* As qs_look_up_name, and quicker, where the roles before `lowest` are of no interest. */
qs_name_row qs_look_up_role(struct qs_span name, enum qs_role lowest);

/* `name` is padded. */
QS_INLINE qs_name_row qs_row_of(struct qs_name_cache *cache, struct qs_span name)
{
    return name.size > 0 ? qs_cached_answer(cache, name, qs_look_up_name, NULL) : 0;
}

static inline bool qs_names_other_value(struct qs_span name)
{
    return qs_names[qs_look_up_role(name, QS_ROLE_NAME)].role == QS_ROLE_NAME;
}

static inline bool qs_names_url(enum qs_role role)
{
    return role >= QS_ROLE_TARGET && role <= QS_ROLE_HREF;
}

#endif
