#include "codec/find/facts.h"

#include "codec/read/times.h"
#include "codec/read/url.h"

static const char nothing[QS_PADDING];

static bool wants(const struct qs_find_rules *rules, enum qs_fact first, enum qs_fact last)
{
    return (rules->facts & ((2U << last) - (1U << first))) != 0;
}

/* The first of a list of addresses, without its port. */
static struct qs_span without_port(struct qs_span client)
{
    client = qs_trim(qs_first(client, qs_find_byte(client, ',')));
    if (qs_starts_with(client, QS_LITERAL("[")))
        return qs_skip(qs_first(client, qs_find_byte(client, ']')), 1);
    const char *colon = memrchr(client.data, ':', client.size);
    if (!colon)
        return client;
    /* An IPv6 address with no brackets has a port only if that is too long for one of its groups. */
    const struct qs_span host = qs_between(client.data, colon);
    return !qs_holds_byte(host, ':') || qs_holds_byte(host, '.') || client.size - host.size > strlen(":ffff")
               ? (qs_holds_byte(qs_rest(client, colon), '.') ? client : host)
               : client;
}

/* A W3C log has the date and the time of day apart, and in UTC. */
static struct qs_span iso_time(struct qs_field_reader *reader, const struct qs_log_entry *entry,
                               const struct qs_view *view)
{
    struct qs_span time = qs_entry_value(reader, entry, view, QS_ROLE_TIME).span;
    const struct qs_span date = qs_entry_value(reader, entry, view, QS_ROLE_DATE).span;
    char *const text = qs_arena_take(&reader->layers.arena, QS_ISO_TIME_ROOM);
    if (!text)
        return (struct qs_span){nothing, 0};
    char *end = qs_put_iso_time(text, time.size > 0 ? time : date);
    if (end == text && date.size <= strlen("2027-01-02")) {
        time.size = qs_min(time.size, strlen("10:00:00"));
        char joined[QS_ISO_TIME_ROOM + QS_PADDING] = {0};
        const char *const joined_end =
            qs_put(qs_put(qs_put(qs_put(joined, date), QS_LITERAL("T")), time), QS_LITERAL("Z"));
        end = qs_put_iso_time(text, qs_between(joined, joined_end));
    }
    return qs_between(text, end);
}

static struct qs_span value_for(struct qs_field_reader *reader, const struct qs_log_entry *entry,
                                const struct qs_view *view, enum qs_role role)
{
    return qs_entry_has(entry, role) ? qs_entry_value(reader, entry, view, role).span
                                     : (struct qs_span){nothing, 0};
}

static void gather_from_entry(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                              const struct qs_view *view, const struct qs_log_entry *entry,
                              struct qs_facts *facts)
{
    if (wants(rules, QS_FACT_URL, QS_FACT_PATH) && entry->address)
        facts->address =
            qs_between(entry->address->start, entry->address->query.data - entry->address->opener_size);
    if (wants(rules, QS_FACT_HOST, QS_FACT_HOST))
        facts->host = qs_host_of_authority(value_for(reader, entry, view, QS_ROLE_HOST));
    if (wants(rules, QS_FACT_CLIENT, QS_FACT_CLIENT))
        facts->client = without_port(value_for(
            reader, entry, view, qs_entry_has(entry, QS_ROLE_CLIENT) ? QS_ROLE_CLIENT : QS_ROLE_FORWARDED));
    if (wants(rules, QS_FACT_METHOD, QS_FACT_METHOD))
        facts->method =
            entry->method.size > 0 ? entry->method : value_for(reader, entry, view, QS_ROLE_METHOD);
    if (wants(rules, QS_FACT_STATUS, QS_FACT_STATUS))
        facts->status = value_for(reader, entry, view, QS_ROLE_STATUS);
    if (wants(rules, QS_FACT_TIME, QS_FACT_MINUTE) &&
        (qs_entry_has(entry, QS_ROLE_TIME) || qs_entry_has(entry, QS_ROLE_DATE)))
        facts->time = iso_time(reader, entry, view);
}

struct qs_facts *qs_gather_facts(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                                 struct qs_siblings fields, const struct qs_log_entry *entry,
                                 const struct qs_facts *outer)
{
    struct qs_facts *facts =
        qs_arena_take(&reader->layers.arena, sizeof *facts + rules->name_count * sizeof *facts->named);
    if (!facts)
        return NULL;
    facts->address = facts->host = facts->client = facts->method = facts->status = facts->time =
        (struct qs_span){nothing, 0};
    if (entry)
        gather_from_entry(reader, rules, fields.view, entry, facts);
    else if (outer)
        *facts = *outer;
    for (size_t i = 0; i < rules->name_count; i++) {
        const uint32_t number = qs_find_field(reader, fields, rules->names[i]);
        const struct qs_field *field = number < fields.end ? &reader->fields[number] : NULL;
        if (!field)
            facts->named[i] = outer ? outer->named[i] : (struct qs_span){0};
        else if (field->kind == QS_SCALAR_FIELD && qs_equal(field->value, QS_LITERAL("null")))
            facts->named[i] = qs_first(field->value, 0);
        else
            facts->named[i] = qs_value_of(reader, field, fields.view).span;
    }
    return facts;
}

struct qs_facts *qs_gather_request_facts(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                                         struct qs_span line, const struct qs_request *request)
{
    const bool wants_client = wants(rules, QS_FACT_CLIENT, QS_FACT_CLIENT);
    const struct qs_request_facts found = qs_facts_of_request(line, request, wants_client);
    struct qs_facts *facts = wants_client && found.client.size == 0
                                 ? NULL
                                 : qs_arena_take(&reader->layers.arena, sizeof *facts + QS_ISO_TIME_ROOM);
    if (!facts)
        return NULL;
    char *const time = (char *)(facts + 1);
    facts->format = QS_ACCESS_LOG_FORMAT;
    facts->address = facts->host = (struct qs_span){nothing, 0};
    facts->client = wants_client ? without_port(found.client) : found.client;
    facts->method = request->method;
    facts->status = found.status;
    facts->time = qs_between(
        time, wants(rules, QS_FACT_TIME, QS_FACT_MINUTE) ? qs_put_iso_time(time, found.time) : time);
    return facts;
}

/* A query by itself has no URL, unless its log entry has the address in another field. */
static struct qs_span url_of(const struct qs_match *match, struct qs_buffer *scratch)
{
    const struct qs_span url = qs_between(match->start, match->end);
    const bool has_address = match->opener && match->start < match->query.data - match->opener_size;
    if (has_address || match->carrier == QS_TEXT || !match->facts || match->facts->address.size == 0)
        return qs_first(url, match->opener ? url.size : 0);
    qs_append(scratch, match->facts->address);
    qs_append(scratch, qs_first(QS_LITERAL("?"), match->query.size > 0));
    qs_append(scratch, match->query);
    return qs_contents(scratch);
}

static struct qs_span part_of_url(const struct qs_match *match, enum qs_fact fact, struct qs_buffer *scratch)
{
    const struct qs_span url = url_of(match, scratch);
    const size_t hash = qs_find_byte(url, '#');
    const struct qs_span address = qs_first(url, qs_find_byte(qs_first(url, hash), '?'));
    if (fact == QS_FACT_URL || fact == QS_FACT_ADDRESS)
        return fact == QS_FACT_URL ? url : address;
    if (fact == QS_FACT_FRAGMENT)
        return qs_skip(url, qs_min(hash + 1, url.size));
    const struct qs_address parts = qs_split_address(address);
    if (fact == QS_FACT_PATH)
        return parts.path;
    return parts.host.size == 0 && match->facts && match->carrier != QS_TEXT ? match->facts->host
                                                                             : parts.host;
}

struct qs_span qs_read_fact(const struct qs_match *match, enum qs_fact fact, struct qs_buffer *scratch)
{
    static const char *const formats[] = {"list",  "access-log", "w3c",    "json",    "logfmt",
                                          "table", "settings",   "markup", "command", "prose"};
    static const size_t time_sizes[] = {SIZE_MAX, sizeof "2027-01-02" - 1, sizeof "2027-01-02T10" - 1,
                                        sizeof "2027-01-02T10:05" - 1};
    const struct qs_facts *facts = match->facts;
    if (fact <= QS_FACT_FRAGMENT)
        return part_of_url(match, fact, scratch);
    if (fact == QS_FACT_FORMAT) {
        qs_append(scratch, qs_string(formats[facts ? facts->format : QS_LIST_FORMAT]));
        return qs_contents(scratch);
    }
    if (!facts || (fact >= QS_FACT_NAMED && !facts->named[fact - QS_FACT_NAMED].data))
        return (struct qs_span){nothing, 0};
    if (fact >= QS_FACT_NAMED)
        return facts->named[fact - QS_FACT_NAMED];
    if (fact >= QS_FACT_TIME)
        return qs_first(facts->time, qs_min(facts->time.size, time_sizes[fact - QS_FACT_TIME]));
    return fact == QS_FACT_CLIENT ? facts->client : fact == QS_FACT_METHOD ? facts->method : facts->status;
}
