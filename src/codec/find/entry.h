/* A log entry: a record, in any format, that describes one HTTP request. */
#ifndef QS_ENTRY_H
#define QS_ENTRY_H

#include "codec/find/match.h"

/* The fields from `first` up to `end`, which are side by side in a record or a container. */
struct qs_siblings {
    uint32_t first, end;
    const struct qs_view *view;
};

enum { QS_MOST_COPIES = 8 };

struct qs_log_entry {
    uint32_t roles; /* a bit for each that it has a field for */
    uint32_t fields[QS_ROLES];
    qs_name_row rows[QS_ROLES];
    bool has_several;      /* requests, so it is no entry */
    struct qs_span method; /* of its request line, if it has one */
    /* The fields that may hold the request's query, in their order. */
    struct qs_copy {
        uint32_t field;
        qs_name_row row;
        bool is_copy; /* it does hold that */
        struct qs_match match;
    } copies[QS_MOST_COPIES];
    size_t copy_count;
    const struct qs_match *query;   /* the one of those that is read, or NULL */
    const struct qs_match *address; /* the one that has the request's path, or NULL */
};

static inline bool qs_entry_has(const struct qs_log_entry *entry, enum qs_role role)
{
    return entry->roles >> role & 1;
}

/* Finds the roles among some fields. Returns whether they make an entry; only then are its queries read. */
bool qs_read_entry(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                   struct qs_siblings fields, enum qs_format_id format, struct qs_log_entry *entry);

/* The decoded value of the entry's field for a role. Empty if it has none. */
struct qs_text qs_entry_value(struct qs_field_reader *reader, const struct qs_log_entry *entry,
                              const struct qs_view *view, enum qs_role role);

/* Reads a value that is known to be a URL, a request line or a query. */
void qs_read_named_value(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                         struct qs_text value, bool is_query, struct qs_match *match);

/* The number of the field that `name` leads to, as in request.headers.Referer; or fields.end if there is
 * none. */
uint32_t qs_find_field(struct qs_field_reader *reader, struct qs_siblings fields, struct qs_span name);

#endif
