/* Decides what each request on a connection gets. Bytes go in; records, notes and the codes of
 * replies come out. It does no I/O and has no clock. */
#ifndef QS_DIALOGUE_H
#define QS_DIALOGUE_H

#include "listen/notes.h"
#include "listen/recorder.h"

/* What all dialogues share. */
struct service {
    struct recorder recorder;
    struct room room;
    struct qs_span path; /* the only one that is taken, or empty for any */
    struct qs_buffer decoded_path;
    size_t records_left; /* at 0, no dialogue reads on */

    /* The caller takes these two away, and lowers room.backlog as the records are written. */
    struct qs_buffer records;
    struct notes notes;
};

/* A `count` of 0 is no end. */
void service_init(struct service *service, const struct recording *recording, struct qs_span path,
                  size_t count);
void service_free(struct service *service);

struct dialogue {
    struct service *service;
    struct request request;
    struct qs_buffer owed; /* a reply_code for each reply, in order; the caller takes them away */
    size_t answered;       /* requests so far */
    bool is_over;          /* any more bytes are ignored */
    bool client_is_done;   /* and none are expected */
};

void dialogue_init(struct dialogue *dialogue, struct service *service);
void dialogue_free(struct dialogue *dialogue);

void dialogue_read(struct dialogue *dialogue, struct qs_span input);

/* Ends it. A request that has begun is refused with `verdict`. */
void dialogue_end(struct dialogue *dialogue, struct verdict verdict);

#endif
