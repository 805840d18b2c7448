/* Turns the options of edit into the operations that the codec does. */
#ifndef QS_EDIT_SETTINGS_H
#define QS_EDIT_SETTINGS_H

#include "codec/edit/operations.h"
#include "commands/query_settings.h"

struct edit_config {
    struct query_config queries;
    struct qs_edits edits;
    bool in_place, checks, to_terminal;

    struct qs_new_pair *new_pairs;
    struct qs_buffer *encoded; /* for each of those, in each placement */
    size_t new_pair_count;
};

void configure_edit(struct edit_config *config, const struct arguments *arguments);
void free_edit_config(struct edit_config *config);

#endif
