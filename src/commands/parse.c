#include "cli/queries.h"
#include "cli/settings.h"
#include "commands/commands.h"

QS_INLINE enum qs_status parse_record(void *shaper, const struct query *query, struct qs_buffer *out)
{
    struct qs_pairs pairs;
    enum qs_status status = qs_take_pairs(query->splitter, query->number, &pairs);
    return status == QS_OK ? qs_shape(shaper, &pairs, out) : status;
}

void run_parse(const struct arguments *arguments)
{
    struct qs_splitter splitter;
    struct qs_shaper shaper;
    qs_splitter_init(&splitter, arguments->kernels, splitting_of(arguments));
    qs_shaper_init(&shaper, arguments->kernels, shaping_of(arguments));
    each_query(arguments, NULL, &splitter, parse_record, &shaper);
    qs_shaper_free(&shaper);
    qs_splitter_free(&splitter);
}
