#include "cli/queries.h"
#include "cli/settings.h"
#include "commands/commands.h"

QS_INLINE enum qs_status parse_record(void *formatter, const struct query *query, struct qs_buffer *out)
{
    struct qs_pairs pairs;
    enum qs_status status = qs_take_pairs(query->splitter, query->number, &pairs);
    return status == QS_OK ? qs_format_record(formatter, &pairs, out) : status;
}

void run_parse(const struct arguments *arguments)
{
    struct qs_splitter splitter;
    struct qs_formatter formatter;
    qs_splitter_init(&splitter, arguments->kernels, splitting_of(arguments));
    qs_formatter_init(&formatter, arguments->kernels, format_rules_of(arguments));
    each_query(arguments, NULL, &splitter, parse_record, &formatter);
    qs_formatter_free(&formatter);
    qs_splitter_free(&splitter);
}
