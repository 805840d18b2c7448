#include "pipeline/diagnostics.h"

#include "pipeline/command.h"

#include <stdlib.h>

static struct place place_numbered(const struct block *block, size_t number)
{
    return block ? (struct place){block->file, number, block->kind == BLOCK_OPERAND} : (struct place){0};
}

static struct place place_of(const struct diagnostics *diagnostics, const struct block *block, const char *at)
{
    struct place place = place_numbered(block, block ? block->first_line : 0);
    if (block && at && !place.is_operand && diagnostics->kernels)
        place.number +=
            diagnostics->kernels->count(qs_between(block->text.span.data, at), diagnostics->line_end);
    return place;
}

static bool add(struct result *result, struct diagnostic diagnostic)
{
    diagnostic.output_size = result->output.size;
    qs_append(&result->diagnostics.entries, (struct qs_span){(const char *)&diagnostic, sizeof diagnostic});
    result->output.failed |= result->diagnostics.entries.failed;
    return !result->diagnostics.entries.failed;
}

void refuse_record(struct result *result, const struct block *block, const char *at, enum qs_status status)
{
    struct diagnostics *diagnostics = &result->diagnostics;
    diagnostics->doubts += qs_is_doubt(status);
    if (status == QS_NO_MEMORY)
        result->output.failed = true;
    else if (diagnostics->refusals++ < DESCRIBED_REFUSALS)
        add(result, (struct diagnostic){place_of(diagnostics, block, at), .status = status});
}

void refuse_line(struct result *result, const struct block *block, size_t line, struct qs_span wording)
{
    if (result->diagnostics.refusals++ >= DESCRIBED_REFUSALS)
        return;
    char *copy = strndup(wording.data, wording.size);
    if (copy && add(result, (struct diagnostic){place_numbered(block, line), .wording = copy}))
        return; /* NOLINT(clang-analyzer-unix.Malloc): the entry owns the copy */
    free(copy);
    result->output.failed = true;
}

void add_note(struct result *result, const struct block *block, const char *at, const char *message)
{
    struct diagnostics *diagnostics = &result->diagnostics;
    for (size_t i = 0; i < diagnostic_count(diagnostics); i++)
        if (diagnostic_at(diagnostics, i)->note == message)
            return;
    add(result, (struct diagnostic){place_of(diagnostics, block, at), .note = message});
}

void clear_diagnostics(struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostic_count(diagnostics); i++)
        free(diagnostic_at(diagnostics, i)->wording);
    diagnostics->entries.size = 0;
    diagnostics->refusals = diagnostics->doubts = 0;
}
