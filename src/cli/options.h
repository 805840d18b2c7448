/* Every command and option, described once. The argument parser, --help, the manual and the shell
 * completions are all made from these two tables. */
#ifndef QS_OPTIONS_H
#define QS_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum command_id {
    ESCAPE,
    UNESCAPE,
    PARSE,
    GET,
    STRINGIFY,
    EDIT,
    REDACT,
    COUNT,
    GREP,
    EXPLAIN,
    DIFF,
    LISTEN,
    COMMAND_TOTAL
};

/* In the manual's order, which for edit is the order in which the operations are done. */
enum option_id {
    OPTION_ALL,
    OPTION_LAST,
    OPTION_DEFAULT,
    OPTION_KEY,
    OPTION_FIELD,
    OPTION_ROW_FORMAT,
    OPTION_RAW,
    OPTION_TOP,
    OPTION_DISTINCT,

    OPTION_GREP_KEY,
    OPTION_INVERT_MATCH,
    OPTION_COUNT_LINES,
    OPTION_LINE_NUMBER,
    OPTION_WITH_FILENAME,
    OPTION_FILES_WITH_MATCHES,
    OPTION_QUIET,
    OPTION_GREP_IGNORE_CASE,

    OPTION_SECRET_KEY,
    OPTION_PUBLIC_KEY,
    OPTION_ALL_SECRET,
    OPTION_MASK,
    OPTION_LIST,

    OPTION_UNWRAP,
    OPTION_RENAME,
    OPTION_KEEP,
    OPTION_DROP,
    OPTION_DROP_TRACKERS,
    OPTION_DROP_EMPTY,
    OPTION_REPLACE,
    OPTION_SET,
    OPTION_SET_DEFAULT,
    OPTION_ADD,
    OPTION_SORT,
    OPTION_CANONICAL,
    OPTION_EDIT_DEEP,

    OPTION_DECODED,

    OPTION_HOST,
    OPTION_PORT,
    OPTION_PATH,
    OPTION_COUNT,
    OPTION_TIMEOUT,
    OPTION_REPLY,
    OPTION_ENVELOPE,
    OPTION_SHOW_HEADERS,
    OPTION_REPLY_STATUS,
    OPTION_REPLY_HEADER,
    OPTION_KEEP_ALIVE_TIMEOUT,
    OPTION_HEADERS_TIMEOUT,
    OPTION_REQUEST_TIMEOUT,

    OPTION_URL,
    OPTION_ARRAYS,
    OPTION_INPUT_FORMAT,

    OPTION_OUTPUT,
    OPTION_DUPS,
    OPTION_PREFIX,
    OPTION_MAX_KEYS,
    OPTION_NESTED,
    OPTION_DOTS,
    OPTION_READ_ARRAYS,
    OPTION_DEEP,

    OPTION_FILES,
    OPTION_RECURSIVE,
    OPTION_IN_PLACE,
    OPTION_CHECK,
    OPTION_JOBS,
    OPTION_ONLY,
    OPTION_WHERE,
    OPTION_INNER_KEYS,
    OPTION_IGNORE_CASE,
    OPTION_FROM,
    OPTION_ONELINE,
    OPTION_SEP,
    OPTION_EQ,
    OPTION_PLUS,
    OPTION_NO_PLUS,
    OPTION_RFC3986,
    OPTION_FORM,
    OPTION_SAFE,
    OPTION_VERBATIM,
    OPTION_INVALID,
    OPTION_CHARSET,
    OPTION_NULL,
    OPTION_WHOLE,
    OPTION_HELP,
    OPTION_TOTAL
};

struct command_info {
    const char *name;
    const char *operands;
    const char *summary;
    const char *details;          /* sentences that fit a line of the help */
    const enum option_id *common; /* the options that the help explains, in order; then OPTION_TOTAL */
    const char *examples[3];      /* NULL after the last */
};

struct option_info {
    const char *name;
    char letter;                /* or 0 */
    bool repeats;               /* each use counts, not only the last */
    bool takes_field;           /* its argument may also be .NAME, whose choice is one past the last */
    unsigned commands;          /* a bit for each command_id */
    const char *argument;       /* its name in the help, or NULL if there is none */
    const char *const *choices; /* NULL after the last, and in the order of the codec's enum */
    const char *preset;         /* the argument when the option is not given */
    const char *help;           /* a few words, for --help and the completions */
    const char *manual;         /* sentences, with `literal text` between backquotes */
};

extern const struct command_info command_table[COMMAND_TOTAL];
extern const struct option_info option_table[OPTION_TOTAL];

static inline bool command_takes(enum command_id command, enum option_id option)
{
    return option_table[option].commands >> command & 1;
}

#endif
