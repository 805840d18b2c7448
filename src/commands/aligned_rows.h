/* The rows of get as a terminal shows them: in aligned columns under a header, with nothing cut off. */
#ifndef QS_ALIGNED_ROWS_H
#define QS_ALIGNED_ROWS_H

#include "commands/screen.h"

/* Set the first two, and zero the rest. */
struct aligner {
    const struct rows_config *config;
    struct screen screen;
    struct qs_buffer first_rows; /* they wait, since the widths come from them */
    size_t *widths;
    struct qs_buffer width_storage;
};

/* For rows of TSV. */
struct output_filter aligning_filter(struct aligner *aligner);

void aligner_free(struct aligner *aligner);

#endif
