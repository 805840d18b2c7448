#include "commands/check.h"

#include "codec/text/quote.h"

void append_changes(struct change_report *report, const struct qs_changes *changes, struct qs_buffer *out)
{
    const struct qs_read_rules *rules = report->rules;
    const struct qs_span file = qs_string(report->block->file ? report->block->file : "(standard input)");
    struct qs_quoter quoter;
    size_t key_start = 0;
    qs_quoter_init(&quoter, rules->kernels, true, report->to_terminal);
    for (size_t i = 0; i < qs_change_count(changes) && !changes->keys.failed; i++) {
        const struct qs_change *change = qs_change_at(changes, i);
        report->line += rules->kernels->count(qs_between(report->counted, change->place), rules->line_end);
        report->counted = change->place;
        if (report->to_terminal && qs_harms_terminal(file))
            qs_append_quoted(out, file, true);
        else
            qs_append(out, file);
        qs_append_byte(out, ':');
        qs_append_number(out, report->line);
        qs_append(out, QS_LITERAL(": "));
        qs_append_shown(out, &quoter,
                        qs_skip(qs_first(qs_contents(&changes->keys), change->key_end), key_start));
        qs_append_byte(out, rules->line_end);
        key_start = change->key_end;
    }
}
