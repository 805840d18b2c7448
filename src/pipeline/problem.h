/* What can go wrong with a whole input, or with the run. The caller of the pipeline words these. */
#ifndef QS_PROBLEM_H
#define QS_PROBLEM_H

enum problem_kind {
    PROBLEM_NONE,

    /* These two end the run. */
    PROBLEM_NO_MEMORY,
    PROBLEM_CANNOT_WRITE,

    /* The file is passed over, which is no failure. */
    PROBLEM_SOURCE_CODE,
    PROBLEM_FOUND_BINARY,

    /* A stop was requested. The reporter never gets this. */
    PROBLEM_STOPPED,

    /* The input is read only this far. */
    PROBLEM_CANNOT_READ,
    PROBLEM_IS_DIRECTORY,
    PROBLEM_SHRANK,
    PROBLEM_IS_OUTPUT,
    PROBLEM_GZIP_CUT_SHORT,
    PROBLEM_GZIP_DAMAGED,
    PROBLEM_NO_UNPACKER,
    PROBLEM_UNPACKER_FAILED,
    PROBLEM_COMPRESSED,
    PROBLEM_COMPRESSED_PART,
    PROBLEM_TAR,
    PROBLEM_UTF16,

    /* A file is not edited in place. */
    PROBLEM_NOT_REGULAR,
    PROBLEM_HAS_REFUSALS,
    PROBLEM_HARD_LINKS,
    PROBLEM_BINARY,
    PROBLEM_OPEN_FOR_WRITING,
    PROBLEM_CHANGED,
    PROBLEM_CANNOT_REPLACE,

    /* It is edited, but a crash of the system could bring the old one back. */
    PROBLEM_CANNOT_SYNC,
};

enum { LONGEST_DETAIL = 96 };

struct problem {
    enum problem_kind kind;
    int error;                   /* an errno, or 0 */
    const char *format;          /* the name of the compression or the encoding */
    const char *unpacker;        /* a command that unpacks that */
    char detail[LONGEST_DETAIL]; /* what that command said */
};

#endif
