/* What an edit does to the list of a query's pairs. It knows nothing of the text around them. */
#ifndef QS_OPERATIONS_H
#define QS_OPERATIONS_H

#include "codec/base/key_list.h"
#include "codec/base/pairs.h"

/* A new pair is encoded one way for a record that is alone or a request, and more strictly for text. */
enum qs_placement { QS_IN_URL, QS_IN_TEXT, QS_PLACEMENTS };

/* A pair that an edit writes, or the key that it renames to. All its spans are padded. */
struct qs_new_pair {
    struct qs_span key; /* decoded */
    struct qs_span encoded[QS_PLACEMENTS];
    bool is_pattern; /* `encoded` then starts at its eq, and each key stays as it is */
};

struct qs_new_pairs {
    const struct qs_new_pair *items;
    size_t count;
    struct qs_key_list keys; /* to each item's number, from the key that it acts on */
};

/* In the order in which they are done. */
struct qs_edits {
    bool unwraps;
    struct qs_new_pairs renames;
    struct qs_key_list keeps, drops, trackers;
    bool drops_empty;
    struct qs_new_pairs replacements, sets, defaults, additions;
    bool sorts;
    bool is_canonical; /* the new pairs must be in that form already */

    bool is_deep;
    bool may_change_all_text; /* the user has said which URLs in text are meant */
};

/* Which operations a query gets. */
enum qs_scope {
    QS_ONLY_TRACKERS, /* a fragment, without --deep */
    QS_NAMED_KEYS,    /* those that name their keys and add none */
    QS_NO_ADDITIONS,  /* also those that keep, drop empty values and sort */
    QS_ALL_OPERATIONS,
};

bool qs_edits_add_pairs(const struct qs_edits *edits);
bool qs_edits_name_all_keys(const struct qs_edits *edits);

/* A pair of the edited query. */
struct qs_entry {
    struct qs_span text;                 /* padded: part of the query, or else all new */
    struct qs_span key;                  /* decoded */
    const struct qs_new_pair *new_key;   /* if it was renamed */
    const struct qs_new_pair *new_value; /* if a pattern replaced that */
    uint32_t old_key_size;               /* in `text`; only the canonical sort knows and needs it */
    uint32_t origin : 31; /* the number of the pair that it is or replaces, counted from 1; or 0 */
    uint32_t is_new : 1;
};

struct qs_entries {
    struct qs_entry *items;
    size_t count;
    bool is_changed;
};

/* All zeros is ready for use. */
struct qs_operations_storage {
    struct qs_buffer entries, sorted, sort_keys, seen;
};

void qs_operations_storage_free(struct qs_operations_storage *storage);

/* One query to edit. */
struct qs_edited_query {
    const struct qs_pairs *pairs;
    const struct qs_span
        *texts; /* of those pairs: as given, or in canonical form. NULL if their text is as given */
    enum qs_scope scope;
    enum qs_placement placement;
    struct qs_span url; /* that says which keys are trackers; its data is NULL if none may go */
    char eq;            /* its first byte */
    bool may_join;      /* pairs that stay next to each other may become one entry, to be copied at once */
};

/* Returns false if memory ran out. */
bool qs_apply_edits(const struct qs_edits *edits, const struct qs_edited_query *query,
                    struct qs_operations_storage *storage, struct qs_entries *entries);

#endif
