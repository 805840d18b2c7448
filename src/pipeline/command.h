/* What a command gives the driver, and what it gets from it.
 *
 * The driver cuts each input into blocks, has workers process them in any order, and writes their results
 * in the order of the input. A result must not depend on where blocks are cut, or on which worker got one. */
#ifndef QS_PIPELINE_COMMAND_H
#define QS_PIPELINE_COMMAND_H

#include "codec/base/padded.h"
#include "pipeline/diagnostics.h"

enum block_kind {
    BLOCK_RECORDS,   /* whole records, each with its line end; the last of an input may lack that */
    BLOCK_OPERAND,   /* one record with no line end, in which any byte is data. Its context is all zeros */
    BLOCK_OVERSIZED, /* a piece of a record that is over the limit. The driver has refused it already */
};

struct block {
    enum block_kind kind;
    struct qs_padded text;          /* a NUL follows it */
    struct qs_span byte_order_mark; /* what was taken off the start of the input, in its first block only */
    const char *file;               /* as it was named; NULL for stdin and for operands */
    size_t first_line;              /* from 1; for an operand, its number */
    uint64_t offset;                /* of `text` in its input */
    const void *context;            /* as it stands at the start of `text` */
    unsigned survey;                /* at least the bits that `survey` gives for `text`; all for an operand */
    bool is_last;                   /* the input ends with this block; each operand is an input */
    bool is_cut_short;              /* and it does so because it could not be read further */
};

/* Whether the whole input is one record only because its lines end in CR. */
static inline bool ends_lines_in_cr(const struct block *block, char line_end)
{
    const struct qs_span text = block->text.span;
    return block->kind == BLOCK_RECORDS && block->first_line == 1 && line_end == '\n' &&
           !qs_holds_byte(text, '\n') && qs_find_byte(text, '\r') + 1 < text.size;
}

/* For a heading that is written once above its rows, which may lie in many blocks. A result gives one above
 * its first row, as if there were no earlier block, and the driver leaves that out if it is a repeat. */
struct headings {
    size_t first,
        last; /* each is a number that tells the input's headings apart, such as a line's; 0 for none */
    size_t first_size; /* the output starts with it */
};

/* A command appends to a result, which may hold the output of earlier blocks. */
struct result {
    struct qs_buffer output;
    struct diagnostics diagnostics;
    struct headings headings;
    size_t changes;  /* how many values were changed; if none, `output` is the block's own bytes */
    bool has_answer; /* see `enum early_end` */
    size_t done;     /* for `process` to tell `follow` how far it came; it starts as 0 */
};

/* When the reading may end before the input does. */
enum early_end {
    READS_ALL,
    ENDS_ON_INTERRUPT,    /* SIGINT ends it. `finish` still runs, and then the signal ends the program */
    ENDS_INPUT_AT_ANSWER, /* a result with `has_answer` is the last of its input */
    ENDS_RUN_AT_ANSWER,   /* or the last of all */
};

/* Rewrites the output on its way to stdout, in order. It appends to `out`, and may hold text back until
 * `is_last`. `text` is whole lines. */
struct output_filter {
    void *state;
    void (*pass)(void *state, struct qs_span text, bool is_last, struct qs_buffer *out);
};

struct command {
    const void *config; /* shared by all workers, and never changed */
    size_t worker_size;
    size_t context_size;

    /* The first result of the run loses this from its start, if it has it: the -- of `parse -o lines`. */
    struct qs_span separator;
    /* Written before any result: the header row of CSV. */
    struct qs_span header;
    struct output_filter filter; /* optional */
    enum early_end early_end;

    /* Stdin is never taken for a compressed file, or for UTF-16 without a byte order mark; nor is a later
     * line of any input. */
    bool takes_binary_stdin;
    /* When files are changed in place or checked, those that are named as source code are passed over. */
    bool skips_source_code;

    /* A worker starts as zeros, and is used by one thread at a time. */
    void (*start)(void *worker, const void *config);
    void (*process)(void *worker, const struct block *block, struct result *result);
    void (*stop)(void *worker);

    /* These may be NULL. After the last block, every other worker is merged into one, which then finishes;
     * one that has grown large may be merged into a new one earlier.
     * `finish` is called again, once its result is written, for as long as it returns true. */
    void (*merge)(void *worker, void *other);
    bool (*finish)(void *worker, struct result *result);

    /* These may be NULL too. A context is what earlier lines of an input say about later ones: plain bytes
     * that start as zeros. `advance` moves it past a block. Those calls come one at a time and in order, so
     * they must be brief; `survey` runs before, on any thread, and tells it whether there is work. It
     * may see a block in several parts, each of whole records, and its results are then ORed. It also
     * counts the line ends, so that the driver needs no pass of its own. */
    unsigned (*survey)(const void *config, struct qs_padded text, size_t *line_ends);
    /* Two bytes, if `survey` has work only where a line starts with them or a CR stands alone. */
    const char *surveyed_start;

    /* It may hold back the end of a block, for a record that spans lines. It returns how much of the text the
     * block keeps, which is whole lines or nothing, and moves the context past only that. The rest starts a
     * later block; while that is over a block's size, the next call waits until it has doubled. So a hook
     * must bound what it holds. It keeps everything if `is_last` is set, which for this call also means that
     * a read has failed or an oversized line comes next; and if the command has one of the next two. */
    size_t (*advance)(const void *config, void *context, const struct block *block);

    /* With either of the next two, there is no limit on a line: a block ends at its last line end if it has
     * one, and else inside a line. Each input then has a block with `is_last`, even if that is empty. */

    /* For work that needs no whole record. Returns how much of `text` a block inside a line may take.
     * Lines are then not counted: a block's `first_line` says only whether it starts in the first. */
    size_t (*cut_inside_line)(struct qs_span text);

    /* For records that span blocks. It gets every block after `process` has, in order, and always with the
     * same worker, which `process` never gets. It may change the result, which holds only this block's. It is
     * called again, once that result is written and emptied, for as long as it returns true. */
    bool (*follow)(void *worker, const struct block *block, struct result *result);
};

#endif
