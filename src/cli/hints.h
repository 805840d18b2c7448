/* Notes about input that is read as asked, but probably not as meant. Each is given once. */
#ifndef QS_HINTS_H
#define QS_HINTS_H

#include "cli/records.h"
#include "codec/find/locate.h"

struct hints {
    struct qs_syntax syntax;
    size_t bytes_left; /* only the start of the input is looked at */
    bool watch_html;
    bool watch_fragment;
};

/* Gives those that are about the operands. */
struct hints start_hints(const struct arguments *arguments);
void give_hints(struct hints *hints, const struct batch *batch, const struct qs_span *queries,
                const struct qs_place *places);

#endif
