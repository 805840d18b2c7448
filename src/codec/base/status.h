/* What the codec can say about a record, and the limits past which it refuses one. */
#ifndef QS_STATUS_H
#define QS_STATUS_H

#include <stdbool.h>

/* The messages in cli/messages.c name these figures. They also keep every offset within 32 bits. */
enum {
    QS_MAX_RECORD = 64 << 20,
    QS_MAX_QUERY = 256 << 20,
    QS_MAX_DEPTH = 64,
    /* What is written again for each value of a record, such as its container's key, may come to so many
       bytes, plus so many times the record's size. */
    QS_FREE_GROWTH = 8 << 20,
    QS_MAX_GROWTH = 32,
};

enum qs_status {
    QS_OK,
    QS_NO_MEMORY,
    QS_NEED_INPUT, /* from a reader that has used all that it was given */

    /* The rest refuse one record. */
    QS_TOO_LARGE,
    QS_TOO_DEEP,
    QS_SECRET_TOO_LONG,
    QS_TOO_TANGLED,
    QS_QUERY_TOO_LARGE,
    QS_ROWS_TOO_LARGE,

    QS_NOT_UTF8,
    QS_NOT_IN_CHARSET,
    QS_CANNOT_CONVERT,
    QS_STRAY_PERCENT,
    QS_NUL_IN_RESULT,
    QS_NUL_IN_SHELL,
    QS_VERBATIM_SEPARATOR,
    QS_HASH_IN_URL,
    QS_VERBATIM_LINE_END,

    QS_HOST_OR_KEY,
    QS_TITLE_OR_KEY,
    QS_PAIR_RUNS_INTO_SEP,
    QS_CR_IN_RECORD,
    QS_WHICH_URLS,
    QS_WOULD_BREAK_TEXT,

    QS_JSON_AMONG_LINES,
    QS_NOT_A_RECORD,
    QS_NOT_A_PAIR,
    QS_RAGGED_ROW,
    QS_NO_BASE,
    QS_NO_BASE_COLUMN,
    QS_NEEDS_NESTED,
    QS_BAD_INNER_NAME,
    QS_DOT_IN_NAME,
    QS_HALF_SURROGATE,

    QS_JSON_CUT_SHORT,
    QS_JSON_WANTS_VALUE,
    QS_JSON_WANTS_KEY,
    QS_JSON_WANTS_COLON,
    QS_JSON_WANTS_BRACE,
    QS_JSON_WANTS_BRACKET,
    QS_JSON_BAD_NUMBER,
    QS_JSON_BAD_ESCAPE,
    QS_JSON_CONTROL_IN_STRING,

    /* These refuse the edit of one URL, whose end is in doubt. The rest of its record is edited. */
    QS_BLANK_IN_LAST_PAIR,
    QS_COMMA_IN_LAST_PAIR,
    QS_SECOND_URL,
    QS_BLANK_IN_CELL,
    QS_CUTS_TEMPLATE,
    QS_JOINED_IN_SCRIPT,
    QS_DOUBTFUL_END_IN_TEXT,
};

static inline bool qs_is_doubt(enum qs_status status)
{
    return status >= QS_BLANK_IN_LAST_PAIR;
}

#endif
