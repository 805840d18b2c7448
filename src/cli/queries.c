#include "cli/queries.h"

#include "cli/hints.h"
#include "cli/output.h"
#include "cli/records.h"
#include "cli/settings.h"

void each_query(const struct arguments *arguments, struct qs_splitter *splitter, query_handler *handle,
                void *context)
{
    struct qs_locator locator;
    qs_locator_init(&locator, arguments->kernels, source_of(arguments), splitter->rules.syntax,
                    arguments->command == EDIT);
    struct hints hints = hints_for(arguments);
    struct qs_buffer query_storage = {0};
    struct qs_buffer place_storage = {0};
    struct records records;
    records_open(&records, arguments);

    for (struct batch batch; records_next(&records, &batch);) {
        if (batch.too_large)
            output_refuse(QS_TOO_LARGE, batch.first);
        struct qs_span *queries = qs_reserve_array(&query_storage, batch.count, sizeof *queries);
        struct qs_place *places = qs_reserve_array(&place_storage, batch.count, sizeof *places);
        if (queries && places)
            qs_locate(&locator, batch.records, batch.count, queries, places);
        if (!queries || !places || qs_split(splitter, queries, batch.count) != QS_OK) {
            output_flush();
            quit_out_of_memory();
        }
        give_hints(&hints, &batch, queries, places);

        for (size_t i = 0; i < batch.count; i++) {
            struct query query = {splitter, i, batch.records[i], places[i]};
            size_t start = output.size;
            enum qs_status status =
                places[i].status == QS_OK ? handle(context, &query, &output) : places[i].status;
            output_settle(start, status, origin_in(&batch, i));
        }
    }
    records_close(&records);
    qs_buffer_free(&query_storage);
    qs_buffer_free(&place_storage);
}
