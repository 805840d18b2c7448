/* Drafts the pairs of one JSON record. The functions follow the rule in json_tokens.h. */
#ifndef QS_JSON_RECORD_H
#define QS_JSON_RECORD_H

#include "codec/stringify/json_tokens.h"
#include "codec/stringify/pending_pairs.h"

enum qs_arrays { QS_ARRAYS_REPEAT, QS_ARRAYS_BRACKETS, QS_ARRAYS_INDEX, QS_ARRAYS_COMMA };

struct qs_json_record {
    struct qs_json_text json;
    struct qs_pending_pairs *pending;
    enum qs_arrays arrays;
    bool nested;
    struct qs_set brackets;

    struct qs_buffer path;    /* the key of the container that is being read, such as a[b] */
    struct qs_buffer culprit; /* the key that the refusal is about, if any */
    struct qs_buffer key, value;
};

void qs_json_record_init(struct qs_json_record *record, struct qs_pending_pairs *pending,
                         enum qs_arrays arrays, bool nested);
void qs_json_record_free(struct qs_json_record *record);

/* {"a":1} */
const char *qs_json_object_record(struct qs_json_record *record, const char *at);

/* [["a",1]] */
const char *qs_json_pairs_record(struct qs_json_record *record, const char *at);

/* Refuses any value, and finds its end. */
const char *qs_json_wrong_record(struct qs_json_record *record, const char *at);

#endif
