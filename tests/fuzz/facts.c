/* The parts of a URL, and the fields of a log line. The short cut for access logs gives what their fields do.
 */
#include "codec/find/facts.h"
#include "fuzz/stages.h"

static bool starts_in_form(struct qs_span text, struct qs_span form)
{
    bool fits = text.size >= form.size;
    for (size_t i = 0; fits && i < form.size; i++)
        fits = form.data[i] == '0' ? qs_is_digit(text.data[i]) : text.data[i] == form.data[i];
    return fits;
}

/* To the second, and then Z, an offset or nothing. */
static bool is_time(struct qs_span text)
{
    const struct qs_span form = QS_LITERAL("0000-00-00T00:00:00");
    if (!starts_in_form(text, form))
        return false;
    const struct qs_span zone = qs_skip(text, form.size);
    return zone.size == 0 || qs_equal(zone, QS_LITERAL("Z")) ||
           (zone.size == strlen("+00:00") &&
            (starts_in_form(zone, QS_LITERAL("+00:00")) || starts_in_form(zone, QS_LITERAL("-00:00"))));
}

static struct qs_buffer copy_of_fact(const struct qs_match *match, enum qs_fact fact)
{
    struct qs_buffer scratch = {0};
    struct qs_buffer copy = {0};
    qs_append_padded(&copy, qs_read_fact(match, fact, &scratch));
    qs_buffer_free(&scratch);
    return copy;
}

static void check_fact(const struct qs_match *match, enum qs_fact fact, struct qs_span value)
{
    struct qs_buffer whole = copy_of_fact(match, fact >= QS_FACT_TIME ? QS_FACT_TIME : QS_FACT_URL);
    if (fact == QS_FACT_ADDRESS)
        REQUIRE(qs_starts_with(qs_contents(&whole), value) && !qs_holds_any(value, QS_LITERAL("?#")));
    else if (fact == QS_FACT_PATH)
        REQUIRE(qs_holds(qs_contents(&whole), value));
    else if (fact == QS_FACT_FRAGMENT)
        REQUIRE(qs_ends_with(qs_contents(&whole), value));
    else if (fact == QS_FACT_STATUS)
        REQUIRE(value.size == 3 && starts_in_form(value, QS_LITERAL("000")));
    else if (fact >= QS_FACT_TIME && fact <= QS_FACT_MINUTE)
        REQUIRE(is_time(qs_contents(&whole)) && qs_starts_with(qs_contents(&whole), value));
    qs_buffer_free(&whole);
}

static void read_facts_by(struct input input, bool needs_fields, struct qs_buffer *out)
{
    static const enum qs_fact facts[] = {QS_FACT_ADDRESS, QS_FACT_HOST,   QS_FACT_PATH,   QS_FACT_FRAGMENT,
                                         QS_FACT_FORMAT,  QS_FACT_CLIENT, QS_FACT_METHOD, QS_FACT_STATUS,
                                         QS_FACT_TIME,    QS_FACT_HOUR,   QS_FACT_NAMED};
    const struct qs_span name = PADDED("request.url");
    struct qs_find_rules rules = choose_find_rules(&input);
    const enum qs_fact fact = CHOOSE(&input, facts);
    rules.facts = 1U << fact;
    rules.names = &name;
    rules.name_count = fact == QS_FACT_NAMED || needs_fields;
    struct search search;
    start_search(&search, &rules, input.text);
    for (size_t i = 0; i < search.finder.match_count; i++) {
        struct qs_buffer value = copy_of_fact(&search.finder.matches[i], fact);
        qs_append(out, qs_contents(&value));
        qs_append_byte(out, '\n');
        if (value.size > 0)
            check_fact(&search.finder.matches[i], fact, qs_contents(&value));
        qs_buffer_free(&value);
    }
    end_search(&search);
}

static void read_facts(struct input input, struct qs_buffer *out)
{
    read_facts_by(input, false, out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = read_input(data, size);
    struct qs_buffer wanted = {0};
    read_facts_by(input, true, &wanted);
    require_result(read_facts, input, &wanted);
    return 0;
}
