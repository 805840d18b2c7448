/* How the input of stringify is read, and what is said of a record that is refused. */
#ifndef QS_INPUT_RULES_H
#define QS_INPUT_RULES_H

#include "codec/base/hash_table.h"
#include "codec/base/status.h"

enum qs_input_format { QS_INPUT_AUTO, QS_INPUT_JSON, QS_INPUT_LINES, QS_INPUT_TABLE };

/* a=1&a=2, a[]=1&a[]=2, a[0]=1&a[1]=2, or a=1,2. */
enum qs_arrays { QS_ARRAYS_REPEAT, QS_ARRAYS_BRACKETS, QS_ARRAYS_INDEX, QS_ARRAYS_COMMA };

/* Writes what follows an array's key for its element `index`, in QS_NUMBER_ROOM + 2 bytes at most. */
static inline char *qs_put_subscript(char *at, enum qs_arrays style, uint32_t index)
{
    if (style != QS_ARRAYS_BRACKETS && style != QS_ARRAYS_INDEX)
        return at;
    *at++ = '[';
    if (style == QS_ARRAYS_INDEX)
        at = qs_put_number(at, index);
    *at = ']';
    return at + 1;
}

struct qs_input_rules {
    enum qs_input_format format;
    enum qs_arrays arrays;    /* for those of JSON */
    enum qs_arrays repeats;   /* for a key that several lines have */
    bool nested;              /* JSON may hold containers, at any depth */
    bool dots;                /* the members of those are a.b, not a[b] */
    bool exact_lines;         /* blanks, # and CR are data */
    struct qs_span base_name; /* the column or member that holds each record's base; or empty */
    struct qs_seed seed;
};

/* Both count from 1. A column counts bytes. */
struct qs_position {
    size_t line;
    size_t column;
};

struct qs_refusal {
    size_t line;              /* on which a JSON record starts, or that has the bad pair */
    struct qs_position fault; /* within JSON; otherwise zeros */
    struct qs_span key;       /* that it is about; may be empty */
};

#endif
