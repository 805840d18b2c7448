/* Makes the pairs of one JSON record. The functions that read follow the rule in json_tokens.h. */
#ifndef QS_JSON_RECORD_H
#define QS_JSON_RECORD_H

#include "codec/stringify/pair_list.h"
#include "codec/stringify/plain_members.h"

/* Where some containers start, the innermost first. */
struct qs_json_containers {
    size_t count;
    const char *starts[QS_MAX_DEPTH];
};

struct qs_json_record {
    struct qs_json_text json;
    struct qs_pending_pairs *pending;
    const struct qs_input_rules *rules;
    struct qs_set path_marks; /* bytes that an inner name cannot hold */
    struct qs_member_layout layout;

    const char *start;
    size_t path_bytes;     /* in all the keys that containers have given */
    struct qs_buffer path; /* the key of the container that is being read, such as a[b] */
    struct qs_buffer key, value;
    struct qs_buffer base; /* if the record has its own */
    bool holds_pairs;      /* those of a container go to `held` first, until its arrays can be judged */
    struct qs_pair_list held;

    struct qs_buffer refused_key;       /* that the refusal is about, if any */
    struct qs_json_containers unclosed; /* inner ones, at the fault */
};

/* `rules` outlives the record. */
void qs_json_record_init(struct qs_json_record *record, struct qs_pending_pairs *pending,
                         const struct qs_input_rules *rules);
void qs_json_record_free(struct qs_json_record *record);

/* Comes before each of the three below. */
static inline void qs_json_record_begin(struct qs_json_record *record, const char *at)
{
    record->start = at;
    record->path_bytes = record->refused_key.size = record->unclosed.count = 0;
    record->json.refusal = (struct qs_json_problem){qs_pending_begin(record->pending), at};
}

/* {"a":1} */
const char *qs_json_object_record(struct qs_json_record *record, const char *at);

/* [["a",1]] */
const char *qs_json_pairs_record(struct qs_json_record *record, const char *at);

/* Refuses any value, and finds its end. */
const char *qs_json_wrong_record(struct qs_json_record *record, const char *at);

#endif
