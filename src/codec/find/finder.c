#include "codec/find/finder.h"

#include "codec/find/alone.h"
#include "codec/find/request.h"
#include "codec/find/url.h"

void qs_finder_init(struct qs_finder *finder, const struct qs_find_rules *rules)
{
    *finder = (struct qs_finder){.rules = *rules, .reads_text = qs_is_usual_syntax(rules->syntax)};
    qs_text_finder_init(&finder->text, &finder->rules);
    qs_set_add_each(&finder->not_query, QS_TEXT_HEAD_BYTES QS_URL_BYTES);
    qs_set_add(&finder->not_query, QS_NO_BREAK_SPACE.data[0]);
    for (size_t i = 0; i < sizeof qs_unusual_bytes.by_low_bits; i++)
        qs_set_add(&finder->not_query, (char)qs_unusual_bytes.by_low_bits[i]);
}

void qs_finder_free(struct qs_finder *finder)
{
    qs_buffer_free(&finder->storage);
}

QS_INLINE void add(struct qs_finder *finder, struct qs_match match, enum qs_carrier carrier)
{
    match.carrier = (uint8_t)carrier;
    qs_add_match(&finder->storage, match);
}

static void add_nowhere(struct qs_finder *finder, struct qs_span record)
{
    add(finder, qs_query_match(qs_skip(record, record.size), QS_NOWHERE), QS_NOWHERE);
}

/* One with no fragment and no escapes. */
QS_INLINE struct qs_match read_plain_url(const struct qs_finder *finder, struct qs_span url)
{
    const size_t question = finder->rules.kernels->find_byte(url, '?');
    return qs_url_match(url, url.data + question, question < url.size, qs_end(url));
}

static struct qs_match *match_at(const struct qs_finder *finder, size_t offset)
{
    return (struct qs_match *)(void *)(finder->storage.data + offset);
}

static void add_beside_request(struct qs_finder *finder, struct qs_span line, struct qs_span part)
{
    if (!finder->reads_text)
        return;
    size_t first = finder->storage.size;
    qs_find_in_text(&finder->text, line, part, finder->wanted, 0, &finder->storage);
    for (; first < finder->storage.size; first += sizeof(struct qs_match))
        match_at(finder, first)->is_beside_request = true;
}

/* Adds a log line's own query, which `part` of it holds, and perhaps those around that. */
QS_INLINE void add_log_line(struct qs_finder *finder, struct qs_span line, struct qs_span part,
                            struct qs_match match, enum qs_carrier carrier)
{
    if (finder->rules.every_query && finder->wanted.data <= part.data)
        add_beside_request(finder, line, qs_between(line.data, part.data));
    add(finder, match, carrier);
    if (finder->rules.every_query && qs_end(finder->wanted) >= qs_end(part))
        add_beside_request(finder, line, qs_between(qs_end(part), qs_end(line)));
}

/* A URL in a log, where the server may have escaped some of its bytes. Few have, or have a fragment. */
QS_INLINE struct qs_match read_logged_url(const struct qs_finder *finder, struct qs_span url, bool is_plain)
{
    return is_plain ? read_plain_url(finder, url)
                    : qs_read_url(url, finder->reads_text && qs_holds_any(url, QS_LITERAL("#;\\")));
}

/* With no protocol, "GET /a?b=1 failed" may be a message. An edit must not take its words for a value. */
static struct qs_span sure_part_of_target(struct qs_finder *finder, struct qs_span target)
{
    size_t question = qs_find_byte(target, '?');
    if (question == target.size || !qs_holds_byte(target, ' '))
        return qs_first(target, question < target.size ? target.size : qs_find_byte(target, ' '));
    struct qs_url_scan scan = {&finder->rules, &finder->text.stops, .opening = {.closer = '"'}};
    return qs_between(target.data, qs_find_query_end(&scan, qs_skip(target, question + 1)).end);
}

static bool read_log_line(struct qs_finder *finder, struct qs_span line)
{
    struct qs_request request;
    if (qs_find_request(finder->rules.kernels, line, &request)) {
        if (QS_RARELY(!request.has_protocol) && finder->rules.stops_short)
            request.target = sure_part_of_target(finder, request.target);
        add_log_line(finder, line, request.target, read_logged_url(finder, request.target, request.is_plain),
                     QS_REQUEST);
        return true;
    }
    if (qs_common_log_time(line).size == 0)
        return false;
    if (finder->rules.every_query)
        add_beside_request(finder, line, line);
    add_nowhere(finder, line);
    return true;
}

static bool read_w3c_line(struct qs_finder *finder, const struct qs_context *context, struct qs_span line)
{
    struct qs_span cell;
    if (qs_starts_with(line, QS_LITERAL("#")))
        return true;
    if (!qs_w3c_cell(&context->w3c, line, QS_W3C_QUERY, &cell))
        return false;
    struct qs_match match = qs_query_match(cell, QS_COLUMN);
    match.has_escapes = finder->reads_text && qs_holds_escaped_ampersand(cell);
    add_log_line(finder, line, cell, match, QS_COLUMN);
    return true;
}

/* Adds the queries of a text. Returns false instead for an operand with no URL, which is alone after all. */
static bool read_text(struct qs_finder *finder, const struct qs_context *context, struct qs_span record)
{
    const size_t first = finder->storage.size;
    qs_find_in_text(&finder->text, record, record, finder->wanted, context->delimiter, &finder->storage);
    if (!finder->rules.is_operand || qs_starts_with(record, QS_LITERAL("{")) ||
        qs_holds(record, QS_LITERAL("://")))
        return true;
    for (size_t at = first; at < finder->storage.size; at += sizeof(struct qs_match))
        if (match_at(finder, at)->opener)
            return true;
    finder->storage.size = first;
    return false;
}

static void read_alone(struct qs_finder *finder, struct qs_span record, bool is_unusual)
{
    const struct qs_find_rules *rules = &finder->rules;
    bool has_escapes = is_unusual && finder->reads_text && qs_holds_escaped_ampersand(record);
    struct qs_match match = qs_read_alone(record, &rules->syntax, has_escapes);
    if (is_unusual && !rules->is_operand && rules->line_end == '\n' && qs_holds_byte(record, '\r')) {
        match = qs_query_match(qs_skip(record, record.size), QS_ALONE);
        match.status = QS_CR_IN_RECORD;
    }
    add(finder, match, QS_ALONE);
}

/* The four kinds of record, in the manual's order. */
static void read_by_kind(struct qs_finder *finder, const struct qs_context *context, struct qs_span line,
                         bool is_unusual)
{
    if (context->w3c.places[QS_W3C_QUERY] && read_w3c_line(finder, context, line))
        return;
    const struct qs_span record = qs_trim(line);
    if (is_unusual && !qs_starts_with(record, QS_LITERAL("{")) && read_log_line(finder, record))
        return;
    bool is_text = finder->reads_text && (context->delimiter || context->is_code ||
                                          (context->is_document && !qs_is_alone_in_document(line)) ||
                                          qs_looks_like_text(record, is_unusual));
    if (!is_text || !read_text(finder, context, record))
        read_alone(finder, record, is_unusual);
}

static void read_referer(struct qs_finder *finder, const struct qs_context *context, struct qs_span line)
{
    struct qs_span url = qs_skip(line, line.size);
    struct qs_request request;
    if (context->w3c.places[QS_W3C_REFERER] && qs_starts_with(line, QS_LITERAL("#")))
        return;
    if (!qs_w3c_cell(&context->w3c, line, QS_W3C_REFERER, &url) &&
        qs_find_request(finder->rules.kernels, line, &request))
        url = qs_find_quoted_url(qs_between(request.end, qs_end(line)));
    if (url.size > 0)
        add(finder, read_logged_url(finder, url, false), QS_REQUEST);
    else
        add_nowhere(finder, line);
}

static void read_as_told(struct qs_finder *finder, const struct qs_context *context, struct qs_span record)
{
    const struct qs_find_rules *rules = &finder->rules;
    struct qs_request request;
    switch (rules->from) {
    case QS_FROM_URL:
        add(finder, qs_read_url(qs_trim(record), false), QS_ALONE);
        break;
    case QS_FROM_FRAGMENT:
        add(finder, qs_read_fragment(qs_trim(record), &rules->syntax, false), QS_ALONE);
        break;
    case QS_FROM_LOG:
        if (qs_find_request(rules->kernels, record, &request))
            add(finder, qs_read_url(request.target, false), QS_REQUEST);
        else
            add_nowhere(finder, record);
        break;
    case QS_FROM_REFERER:
        read_referer(finder, context, record);
        break;
    case QS_FROM_TEXT:
    case QS_FROM_CSV:
        qs_find_in_text(&finder->text, record, record, finder->wanted, context->delimiter, &finder->storage);
        break;
    default:
        add(finder, qs_query_match(record, QS_ALONE), QS_ALONE);
    }
}

/* One search serves all the records that stand before what it finds. */
struct byte_search {
    const char *searched; /* no member lies before this */
    const char *limit;    /* the end of the records, if they are next to each other; else NULL */
};

/* A `set` of NULL stands for the qs_unusual_bytes. */
QS_INLINE bool holds_member(const struct qs_finder *finder, struct qs_span record, const struct qs_set *set,
                            struct byte_search *byte_search)
{
    const struct qs_kernels *kernels = finder->rules.kernels;
    if (byte_search->searched <= record.data) {
        struct qs_span ahead =
            qs_between(record.data, byte_search->limit ? byte_search->limit : qs_end(record));
        byte_search->searched =
            record.data + (set ? kernels->find(ahead, set) : kernels->find_sparse(ahead, &qs_unusual_bytes));
    }
    return byte_search->searched < qs_end(record);
}

QS_INLINE void read_any(struct qs_finder *finder, const struct qs_context *context, struct qs_span record,
                        struct qs_span wanted, uint32_t number, bool is_unusual)
{
    finder->wanted = wanted;
    size_t first = finder->storage.size;
    if (finder->rules.from == QS_FROM_AUTO)
        read_by_kind(finder, context, record, is_unusual);
    else
        read_as_told(finder, context, record);
    for (; first < finder->storage.size; first += sizeof(struct qs_match))
        match_at(finder, first)->record = number;
}

QS_INLINE void add_alone(struct qs_finder *finder, struct qs_match match, uint32_t record)
{
    match.record = record;
    add(finder, match, QS_ALONE);
}

/* A list is mostly records that lack the bytes which every other rule needs. Those are read here. */
static void read_list(struct qs_finder *finder, const struct qs_context *context,
                      const struct qs_span *records, const struct qs_span *wanted, size_t count)
{
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += records[i].size + 2;
    const char *end = qs_end(records[count - 1]);
    struct byte_search unusual = {records[0].data, records[0].data + bytes >= end ? end : NULL};
    struct byte_search not_query = unusual;
    for (uint32_t i = 0; i < count; i++) {
        const struct qs_span record = records[i];
        if (qs_starts_like_web_url(record) && !holds_member(finder, record, NULL, &unusual)) {
            add_alone(finder, read_plain_url(finder, record), i);
        } else if (qs_is_alphanumeric(record.data[0]) &&
                   !holds_member(finder, record, &finder->not_query, &not_query)) {
            add_alone(finder, qs_query_match(record, QS_ALONE), i);
        } else {
            read_any(finder, context, record, wanted[i], i, holds_member(finder, record, NULL, &unusual));
        }
    }
}

enum qs_status qs_find_queries(struct qs_finder *finder, const struct qs_context *context,
                               const struct qs_span *records, const struct qs_span *hits, size_t count)
{
    const struct qs_span *wanted = hits ? hits : records;
    finder->storage.size = 0;
    if (count > 0 && finder->rules.from == QS_FROM_AUTO && !context->is_document &&
        !context->w3c.places[QS_W3C_QUERY]) {
        read_list(finder, context, records, wanted, count);
    } else {
        for (uint32_t i = 0; i < count; i++)
            read_any(finder, context, records[i], wanted[i], i, true);
    }
    finder->matches = (struct qs_match *)(void *)finder->storage.data;
    finder->match_count = finder->storage.size / sizeof *finder->matches;
    return finder->storage.failed ? QS_NO_MEMORY : QS_OK;
}
