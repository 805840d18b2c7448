/* What must hold of a command, for any input. The property tests try these on seeded text.
 * A broken one prints the call and what went wrong, and aborts. */
#ifndef TESTS_INVARIANTS_H
#define TESTS_INVARIANTS_H

#include "support/driver.h"

/* Every code path gives the same outcome, and so does input that comes `read_size` bytes at a time. */
void require_agreement(struct call call, size_t read_size);

/* The outcome is that of one block, with the call's `block_size`, `jobs` and `from_file` too. */
void require_same_in_blocks(struct call call);

/* Each of these holds every code path to support/model.h. `choice` picks the options. */
void require_model_coding(struct qs_span text, uint32_t choice);
void require_model_utf8(struct qs_span text);
void require_model_pairs(struct qs_span input, uint32_t choice);
void require_model_values(struct qs_span input, uint32_t choice);
void require_model_order(struct qs_span input);
void require_model_filter(struct qs_span input, const char *pattern, bool keep);

void require_unescape_undoes_escape(struct qs_span text, uint32_t choice);
void require_stringify_undoes_lines(struct qs_span input);
void require_stringify_undoes_pairs(struct qs_span input);

/* Blanks before a record do not change where its query is found. */
void require_blanks_change_nothing(struct qs_span input, uint32_t choice);

/* Flat or nested, the JSON is valid, and has one string for each pair. */
void require_whole_json(struct qs_span input, uint32_t choice);

/* An edit that matches nothing gives back each record that it does not refuse. */
void require_idle_edit(struct qs_span input, uint32_t choice);

#endif
