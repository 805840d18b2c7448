/* The exchange of requests and replies on one connection. Bytes go in; records, notes and reply codes
 * come out. It does no I/O and has no clock. */
#ifndef QS_EXCHANGE_H
#define QS_EXCHANGE_H

#include "listen/notes.h"
#include "listen/recorder.h"

/* What all exchanges share. */
struct service {
    struct recorder recorder;
    struct memory_budget budget;
    struct qs_span path; /* the only one accepted, or empty for any */
    struct qs_buffer decoded_path;
    size_t records_left; /* at 0, no more requests are read */

    /* The caller empties these two, and lowers budget.backlog as the records are written. */
    struct qs_buffer records;
    struct notes notes;
};

/* A `count` of 0 is no end. */
void service_init(struct service *service, const struct recorder_config *recorder_config, struct qs_span path,
                  size_t count);
void service_free(struct service *service);

struct exchange {
    struct service *service;
    struct request request;
    struct qs_buffer unsent; /* a reply_code for each reply, in order; the caller removes them */
    size_t answered;         /* requests so far */
    bool is_finished;        /* any more bytes are ignored */
    bool client_is_done;     /* and none are expected */
};

void exchange_init(struct exchange *exchange, struct service *service);
void exchange_free(struct exchange *exchange);

void exchange_read(struct exchange *exchange, struct qs_span input);

/* Ends the exchange. An incomplete request is refused with `decision`. */
void exchange_end(struct exchange *exchange, struct decision decision);

#endif
