/* Lines for stderr, buffered until it can take them. Past a limit they are only counted, so that an
 * unread stderr costs little memory. */
#ifndef QS_NOTES_H
#define QS_NOTES_H

#include "listen/request.h"

/* All zeros is no notes. */
struct notes {
    struct qs_buffer text;
    size_t dropped;
};

void notes_add(struct notes *notes, const char *message);

/* These two name the method and the path, if they were read, but not the query, which may be a secret. */
void notes_add_about(struct notes *notes, const struct request *request, const char *message);
void notes_add_refusal(struct notes *notes, const struct request *request, struct decision decision);

/* Adds a line that says how many were dropped, if any were. */
void notes_report_dropped(struct notes *notes);

#endif
