/* Unpacks a stream with its format's own program, such as `zstd -dc`. So no call of qs loads a library that
 * it does not need, and the unpacking has a core of its own. */
#ifndef QS_UNPACKER_H
#define QS_UNPACKER_H

#include "codec/base/span.h"
#include "pipeline/problem.h"

#include <sys/types.h>

/* It starts as zeros. */
struct unpacker {
    pid_t process;            /* 0 unless it runs */
    int feed, output, errors; /* -1 once closed */
    char said[4 * LONGEST_DETAIL];
    size_t said_size;
};

enum unpacker_status {
    UNPACKER_PAUSED, /* the room is full, or there is nothing to do without waiting, or a stop was requested
                      */
    UNPACKER_NEEDS_INPUT, /* and the source has some, or has ended */
    UNPACKER_ENDED,
};

/* Looks for `program` in PATH. Returns 0 or an errno. */
int unpacker_start(struct unpacker *unpacker, const char *program);

/* Gives the program what it takes off the front of `*input`, which comes from the descriptor `source`. Writes
 * its output from `*at` on, and moves that. It waits only while `*at` is before `enough`. */
enum unpacker_status unpacker_run(struct unpacker *unpacker, struct qs_span *input, int source, char **at,
                                  const char *enough, const char *end);

void unpacker_end_input(struct unpacker *unpacker);

/* After UNPACKER_ENDED: whether all the input was unpacked. If not, `detail` gets the program's reason. */
bool unpacker_finish(struct unpacker *unpacker, char detail[LONGEST_DETAIL]);

/* Ends the program, if it still runs. */
void unpacker_abandon(struct unpacker *unpacker);

#endif
