/* What --check prints for edit and redact: FILE:LINE: KEY for each change. */
#ifndef QS_CHECK_H
#define QS_CHECK_H

#include "codec/edit/changes.h"
#include "codec/read/records.h"
#include "pipeline/command.h"

struct change_report {
    const struct block *block;
    const struct qs_read_rules *rules;
    bool to_terminal;
    const char *counted; /* up to here, which is in this line */
    size_t line;
};

static inline struct change_report start_change_report(const struct block *block,
                                                       const struct qs_read_rules *rules, bool to_terminal)
{
    return (struct change_report){block, rules, to_terminal, block->text.span.data, block->first_line};
}

/* The changes of a block come in its order. */
void append_changes(struct change_report *report, const struct qs_changes *changes, struct qs_buffer *out);

#endif
