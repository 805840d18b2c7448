#include "cli/records.h"

#include "cli/settings.h"
#include "codec/base/status.h"

/* A batch is the lines that end within this many bytes, so that all its stages work in the cache. */
enum { WINDOW = 16 << 10 };

void records_open(struct records *records, const struct arguments *arguments)
{
    *records = (struct records){.arguments = arguments};
    if (arguments->operand_count > 0)
        return;
    if (!qs_reserve_array(&records->ends, WINDOW, sizeof(uint32_t)) ||
        !qs_reserve_array(&records->spans, WINDOW, sizeof(struct qs_span)))
        quit_out_of_memory();
    input_open(&records->input, reads_text_lines(arguments));
}

void records_close(struct records *records)
{
    input_close(&records->input);
    qs_buffer_free(&records->ends);
    qs_buffer_free(&records->spans);
}

/* Takes the lines that end in the next window. */
static size_t cut_lines(struct records *records, struct qs_span *lines)
{
    const struct arguments *arguments = records->arguments;
    struct qs_span pending = input_pending(&records->input);
    struct qs_span window = {pending.data + records->scanned,
                             qs_min(pending.size - records->scanned, WINDOW)};
    uint32_t *ends = (uint32_t *)(void *)records->ends.data;
    size_t count =
        given(arguments, OPTION_WHOLE) ? 0 : arguments->kernels->list(window, line_end(arguments), ends);

    const bool drops_cr = reads_text_lines(arguments);
    const char *start = pending.data;
    for (size_t i = 0; i < count; i++) {
        const char *end = window.data + ends[i];
        lines[i] = qs_between(start, end - (drops_cr && end > start && end[-1] == '\r'));
        start = end + 1;
    }
    records->input.used += (size_t)(start - pending.data);
    records->scanned = (size_t)(qs_end(window) - start);
    return count;
}

/* What is left at the end of the input is a line too. Under --whole, even nothing is. */
static size_t take_last_line(struct records *records, struct qs_span *lines)
{
    lines[0] = input_pending(&records->input);
    records->input.used += lines[0].size;
    records->scanned = 0;
    return lines[0].size > 0 || (given(records->arguments, OPTION_WHOLE) && records->taken == 0);
}

static bool next_lines(struct records *records, struct batch *batch)
{
    struct qs_span *lines = (struct qs_span *)(void *)records->spans.data;
    for (;;) {
        bool has_unscanned = records->scanned < input_pending(&records->input).size;
        if (!has_unscanned && !records->input.ended) {
            input_read(&records->input);
            continue;
        }
        size_t count = has_unscanned ? cut_lines(records, lines) : take_last_line(records, lines);
        if (records->skipping && count == 0) {
            records->input.used += records->scanned;
            records->scanned = 0;
        }
        size_t skipped = records->skipping && count > 0;
        records->skipping &= count == 0;
        batch->records = lines + skipped;
        batch->count = count - skipped;

        /* One byte more may be the CR of a CRLF. */
        if (batch->count > 0 ? batch->records[0].size > QS_MAX_RECORD
                             : records->scanned > QS_MAX_RECORD + 1) {
            if (batch->count > 0)
                records->input.used = (size_t)(qs_end(batch->records[0]) - records->input.buffer.data);
            else
                records->input.used += records->scanned;
            records->scanned = 0;
            records->skipping = true;
            *batch = (struct batch){.first = batch->first, .too_large = true};
            return true;
        }
        if (batch->count > 0 || !has_unscanned)
            return batch->count > 0;
    }
}

bool records_next(struct records *records, struct batch *batch)
{
    const struct arguments *arguments = records->arguments;
    if (arguments->operand_count > 0) {
        *batch = (struct batch){arguments->operands, arguments->operand_count, {"argument", 1}, false};
        return records->taken++ == 0;
    }
    *batch = (struct batch){.first = {"line", records->taken + 1}};
    bool found = next_lines(records, batch);
    records->taken += batch->count + batch->too_large;
    return found;
}
