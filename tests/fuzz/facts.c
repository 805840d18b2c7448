/* The parts of a URL, and the fields of a log line. */
#include "codec/find/facts.h"
#include "fuzz/stages.h"

static bool fits_form(struct qs_span text, struct qs_span form)
{
    bool fits = text.size == form.size;
    for (size_t i = 0; fits && i < text.size; i++)
        fits = form.data[i] == '0'
                   ? qs_is_digit(text.data[i])
                   : text.data[i] == form.data[i] || (form.data[i] == '+' && text.data[i] == '-');
    return fits;
}

static void check_fact(const struct search *search, const struct qs_match *match, enum qs_fact fact,
                       struct qs_span value, struct qs_span url)
{
    const struct qs_span record = search->records[match->record];
    const bool is_w3c = search->context.w3c.places[QS_W3C_QUERY] > 0; /* its cells may hold anything */
    switch (fact) {
    case QS_FACT_ADDRESS:
        REQUIRE(qs_starts_with(url, value) && !qs_holds_any(value, QS_LITERAL("?#")));
        break;
    case QS_FACT_HOST:
    case QS_FACT_PATH:
        REQUIRE(qs_holds(is_w3c && match->carrier == QS_COLUMN ? record : url, value));
        break;
    case QS_FACT_FRAGMENT:
        REQUIRE(qs_ends_with(url, value));
        break;
    case QS_FACT_TIME:
        REQUIRE(is_w3c || fits_form(value, QS_LITERAL("0000-00-00T00:00:00+00:00")));
        break;
    case QS_FACT_STATUS:
        REQUIRE(is_w3c || fits_form(value, QS_LITERAL("000")));
        break;
    default:
        REQUIRE(qs_holds(record, value));
    }
}

static void read_facts(struct input input, struct qs_buffer *out)
{
    static const enum qs_fact facts[] = {QS_FACT_ADDRESS, QS_FACT_HOST, QS_FACT_PATH,   QS_FACT_FRAGMENT,
                                         QS_FACT_CLIENT,  QS_FACT_TIME, QS_FACT_METHOD, QS_FACT_STATUS};
    const struct qs_find_rules rules = choose_find_rules(&input);
    const enum qs_fact fact = CHOOSE(&input, facts);
    struct qs_fact_reader reader = {.kernels = input.kernels};
    struct qs_buffer url = {0};
    struct search search;
    start_search(&search, &rules, input.text);
    for (size_t i = 0; i < search.finder.match_count; i++) {
        const struct qs_match *match = &search.finder.matches[i];
        if (i == 0 || match->record != match[-1].record)
            qs_start_facts(&reader, &search.context, search.records[match->record]);
        url.size = 0;
        qs_append_padded(&url, qs_read_fact(&reader, match, QS_FACT_URL));
        const struct qs_span value = qs_read_fact(&reader, match, fact);
        qs_append_padded(out, value);
        qs_append_byte(out, '\n');
        if (value.size > 0)
            check_fact(&search, match, fact, value, qs_contents(&url));
    }
    end_search(&search);
    qs_buffer_free(&url);
    qs_fact_reader_free(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_paths_agree(read_facts, read_input(data, size));
    return 0;
}
