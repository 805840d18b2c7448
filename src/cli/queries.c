#include "cli/queries.h"

#include "cli/settings.h"

void queries_open(struct queries *queries, const struct arguments *arguments, const struct qs_sieve *sieve,
                  struct qs_splitter *splitter)
{
    *queries = (struct queries){.hints = start_hints(arguments), .sieve = sieve, .splitter = splitter};
    qs_locator_init(&queries->locator, arguments->kernels, source_of(arguments), splitter->rules.syntax,
                    arguments->command == EDIT);
    records_open(&queries->records, arguments);
}

void queries_close(struct queries *queries)
{
    records_close(&queries->records);
    qs_buffer_free(&queries->span_storage);
    qs_buffer_free(&queries->place_storage);
}

bool queries_next(struct queries *queries)
{
    struct batch *batch = &queries->batch;
    if (!records_next(&queries->records, batch))
        return false;
    if (batch->too_large)
        output_refuse(QS_TOO_LARGE, batch->first);

    struct qs_span *spans = qs_reserve_array(&queries->span_storage, batch->count, sizeof *spans);
    queries->places = qs_reserve_array(&queries->place_storage, batch->count, sizeof *queries->places);
    if (!spans || !queries->places)
        output_refuse(QS_NO_MEMORY, batch->first);
    qs_locate(&queries->locator, batch->records, batch->count, spans, queries->places);
    give_hints(&queries->hints, batch, spans, queries->places);
    if (queries->sieve)
        qs_sift(queries->sieve, spans, batch->count);
    if (qs_split(queries->splitter, spans, batch->count) != QS_OK)
        output_refuse(QS_NO_MEMORY, batch->first);
    return true;
}
