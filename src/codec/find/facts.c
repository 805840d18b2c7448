#include "codec/find/facts.h"

#include "codec/find/escapes.h"
#include "codec/find/request.h"
#include "codec/find/url.h"

void qs_fact_reader_free(struct qs_fact_reader *reader)
{
    qs_buffer_free(&reader->iso_time);
    qs_buffer_free(&reader->url);
}

static struct qs_span cell_of(const struct qs_fact_reader *reader, enum qs_w3c_column column)
{
    struct qs_span cell = qs_first(reader->record, 0);
    qs_w3c_cell(&reader->context->w3c, reader->record, column, &cell);
    return cell;
}

/* The times of a W3C log are in UTC. */
static void read_w3c_row(struct qs_fact_reader *reader)
{
    struct qs_span date = cell_of(reader, QS_W3C_DATE);
    struct qs_span time = cell_of(reader, QS_W3C_TIME);
    reader->client = cell_of(reader, QS_W3C_CLIENT);
    reader->method = cell_of(reader, QS_W3C_METHOD);
    reader->status = cell_of(reader, QS_W3C_STATUS);
    qs_append(&reader->iso_time, date);
    if (date.size > 0 && time.size > 0)
        qs_append_byte(&reader->iso_time, 'T');
    qs_append(&reader->iso_time, time);
    if (time.size > 0)
        qs_append_byte(&reader->iso_time, 'Z');
}

static void append_iso_time(struct qs_buffer *out, struct qs_span time)
{
    /* A letter stands for that byte of `time`:  02/Jan/2027:10:00:00 +0100
     *                                           abcdefghijklmnopqrstuvwxyz */
    static const char form[] = "hijk-00-abTmnopqrstvwx:yz";
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    size_t month = 1;
    while (month <= 12 && memcmp(months + 3 * (month - 1), time.data + 3, 3) != 0)
        month++;
    char *at = qs_reserve(out, sizeof form);
    if (!at || month > 12)
        return;
    QS_UNROLLED
    for (size_t i = 0; i < sizeof form; i++)
        at[i] = (char)(form[i] >= 'a' ? time.data[form[i] - 'a'] : form[i]);
    at[5] = (char)('0' + month / 10);
    at[6] = (char)('0' + month % 10);
    qs_commit(out, at + sizeof form - 1);
}

static struct qs_span last_word(struct qs_span text)
{
    const char *blank = memrchr(text.data, ' ', text.size);
    return blank ? qs_between(blank + 1, qs_end(text)) : text;
}

/* `head` is "CLIENT IDENT USER". A user's name may hold blanks, and a virtual host may come first. */
static struct qs_span client_in(struct qs_span head)
{
    for (size_t dash = 1; dash + 1 < head.size; dash++)
        if (head.data[dash] == '-' && head.data[dash - 1] == ' ' && head.data[dash + 1] == ' ')
            return last_word(qs_first(head, dash - 1));
    return qs_first(head, qs_find_byte(head, ' '));
}

static struct qs_span status_at(struct qs_span text)
{
    text = qs_trim(text);
    size_t size = 0;
    while (size < text.size && qs_is_digit(text.data[size]))
        size++;
    return qs_first(text, size == 3 && (size == text.size || qs_is_blank(text.data[size])) ? size : 0);
}

static void read_log_line(struct qs_fact_reader *reader)
{
    const struct qs_span line = reader->record;
    const struct qs_span time = qs_common_log_time(line);
    struct qs_request request;
    reader->client = reader->method = reader->status = qs_first(line, 0);
    if (time.size > 0) {
        reader->client = client_in(qs_trim(qs_between(line.data, time.data - 2)));
        append_iso_time(&reader->iso_time, time);
    }
    if (qs_find_request(reader->kernels, line, &request)) {
        reader->method = request.method;
        reader->status = status_at(qs_between(request.end, qs_end(line)));
    } else if (time.size > 0) {
        struct qs_span junk = qs_between(qs_end(time), qs_end(line));
        junk = qs_skip(junk, qs_find_byte(junk, '"') + 1);
        reader->status = status_at(qs_skip(junk, qs_min(qs_find(junk, QS_LITERAL("\" ")) + 1, junk.size)));
    }
}

static struct qs_span read_log_fact(struct qs_fact_reader *reader, enum qs_fact fact)
{
    if (!reader->has_read_log) {
        reader->has_read_log = true;
        reader->iso_time.size = 0;
        if (reader->context->w3c.places[QS_W3C_QUERY])
            read_w3c_row(reader);
        else
            read_log_line(reader);
        reader->time = qs_contents(&reader->iso_time);
    }
    const struct qs_span facts[] = {reader->client, reader->time, reader->method, reader->status};
    return facts[fact - QS_FACT_CLIENT];
}

/* With the text's escapes undone. A query by itself has no URL. */
static struct qs_span url_of(struct qs_fact_reader *reader, const struct qs_match *match)
{
    struct qs_span url = qs_between(match->start, match->end);
    reader->url.size = 0;
    if (match->carrier == QS_COLUMN) {
        qs_append(&reader->url, cell_of(reader, QS_W3C_PATH));
        qs_append(&reader->url, qs_first(QS_LITERAL("?"), url.size > 0));
    } else if (!match->opener || !match->has_escapes) {
        return qs_first(url, match->opener ? url.size : 0);
    }
    if (match->has_escapes)
        qs_undo_escapes(reader->kernels, url, QS_TEXT_ESCAPES, &reader->url, NULL);
    else
        qs_append(&reader->url, url);
    return qs_contents(&reader->url);
}

struct qs_span qs_read_fact(struct qs_fact_reader *reader, const struct qs_match *match, enum qs_fact fact)
{
    if (fact >= QS_FACT_CLIENT)
        return read_log_fact(reader, fact);
    if (fact == QS_FACT_HOST && match->carrier == QS_COLUMN)
        return qs_host_of_authority(cell_of(reader, QS_W3C_HOST));
    const struct qs_span url = url_of(reader, match);
    const size_t hash = qs_find_byte(url, '#');
    const struct qs_span address = qs_first(url, qs_find_byte(qs_first(url, hash), '?'));
    switch (fact) {
    case QS_FACT_URL:
        return url;
    case QS_FACT_ADDRESS:
        return address;
    case QS_FACT_HOST:
        return qs_split_address(address).host;
    case QS_FACT_PATH:
        return qs_split_address(address).path;
    default:
        return qs_skip(url, qs_min(hash + 1, url.size));
    }
}
