/* The logs that have a request among words in no fixed order: common and combined, with a prefix or extra
 * fields; ELB, ALB and S3; HAProxy, Envoy and Squid. */
#include "codec/read/formats.h"

#include "codec/read/times.h"

/* Some servers do not escape the quotes in a target. Past this many, the line is something else. */
enum { MOST_RAW_QUOTES = 256, LONGEST_METHOD = 24 };

#define PROTOCOL QS_LITERAL(" HTTP/")

/* The size of the method and blank that `text` starts with, or 0. Something must follow them. */
QS_INLINE size_t method_size(struct qs_span text)
{
    size_t size = 0;
    while (size < qs_min(text.size, LONGEST_METHOD) &&
           (qs_is_upper(text.data[size]) || (size > 0 && (text.data[size] == '-' || text.data[size] == '_'))))
        size++;
    return size > 0 && size + 1 < text.size && text.data[size] == ' ' ? size + 1 : 0;
}

/* The size of the " HTTP/1.1" or " HTTP/2" that `text` starts with, or 0. */
QS_INLINE size_t protocol_size(struct qs_span text)
{
    if (text.size <= PROTOCOL.size || memcmp(text.data, PROTOCOL.data, PROTOCOL.size) != 0 ||
        !qs_is_digit(text.data[6]))
        return 0;
    const size_t size = text.size >= 9 && text.data[7] == '.' && qs_is_digit(text.data[8]) ? 9 : 7;
    return size == text.size || qs_holds_byte(QS_LITERAL(" \t\"\\"), text.data[size]) ? size : 0;
}

/* The offset of the first protocol, or text.size. */
static size_t find_protocol(struct qs_span text)
{
    for (size_t at = 1; at < text.size; at++) {
        at += qs_find_byte(qs_skip(text, at), 'H');
        if (at < text.size && protocol_size(qs_skip(text, at - 1)))
            return at - 1;
    }
    return text.size;
}

/* It is nearly always the last thing in its quotes. */
QS_INLINE size_t size_before_protocol(struct qs_span field)
{
    const size_t usual = sizeof " HTTP/1.1" - 1;
    return field.size > usual && protocol_size(qs_skip(field, field.size - usual)) ? field.size - usual
                                                                                   : find_protocol(field);
}

/* The offset of the quote that ends a field: one that is not escaped, and that no more of a word follows. */
QS_INLINE size_t field_size(const struct qs_kernels *kernels, struct qs_span text)
{
    size_t at = kernels->find_byte(text, '"');
    for (size_t tries = 0; at < text.size && tries < MOST_RAW_QUOTES; tries++) {
        size_t backslashes = 0;
        while (backslashes < at && text.data[at - backslashes - 1] == '\\')
            backslashes++;
        const struct qs_span after = qs_skip(text, at + 1);
        if (backslashes % 2 == 0 &&
            (after.size == 0 || (qs_is_blank(after.data[0]) && !protocol_size(after))))
            break;
        if (at >= 9 && protocol_size(qs_skip(text, at - 9)))
            break;
        at += 1 + kernels->find_byte(after, '"');
    }
    return at;
}

/* Between the last brackets of `text`, if that is a time. */
static struct qs_span time_in_brackets(struct qs_span text)
{
    for (const char *open; (open = memrchr(text.data, '[', text.size)); text = qs_between(text.data, open)) {
        struct qs_span time = qs_rest(text, open + 1);
        time.size = qs_find_byte(time, ']');
        if (qs_is_time(time))
            return time;
    }
    return qs_first(text, 0);
}

/* A server that cuts a long line short may leave " HT". */
static struct qs_span without_cut_protocol(struct qs_span field)
{
    const char *blank = memrchr(field.data, ' ', field.size);
    const struct qs_span rest = qs_rest(field, blank ? blank : qs_end(field));
    return qs_starts_with(PROTOCOL, rest) || qs_starts_with(rest, PROTOCOL)
               ? qs_between(field.data, rest.data)
               : field;
}

/* `quote` is the line's first. After the time in brackets, whatever it holds is the request. */
QS_INLINE bool read_quoted_request(const struct qs_kernels *kernels, struct qs_span line, size_t quote,
                                   struct qs_request *request)
{
    const struct qs_span text = qs_skip(line, quote + 1);
    const size_t method = method_size(text);
    const bool follows_bracket = quote > 2 && line.data[quote - 2] == ']';
    if (method == 0 && !follows_bracket)
        return false;
    /* One search finds the closing quote, and shows whether the target is plain. */
    static const struct qs_sparse_set marks = {QS_MEMBER('"'), QS_MEMBER('#'), QS_MEMBER(';'),
                                               QS_MEMBER('\\')};
    const size_t mark = kernels->find_sparse(text, &marks);
    request->is_plain = qs_byte_at(text, mark) == '"' && mark >= 9 &&
                        protocol_size(qs_skip(text, mark - 9)) &&
                        (text.data[method] == '/' || text.data[method] == 'h');
    const struct qs_span field = qs_first(text, request->is_plain ? mark : field_size(kernels, text));
    struct qs_span target = qs_skip(field, qs_min(method, field.size));
    const size_t size = size_before_protocol(target);
    if (QS_RARELY(method == 0 || size == target.size || size == 0)) {
        target = without_cut_protocol(target);
        const bool is_target =
            method > 0 && (qs_starts_with(target, QS_LITERAL("/")) || qs_scheme_size(target));
        const bool is_sure =
            follows_bracket && qs_is_common_log_time(time_in_brackets(qs_first(line, quote)));
        if (!is_sure && (!is_target || (qs_end(target) == qs_end(field) && qs_holds_byte(target, ' '))))
            return false;
        target.size = is_target ? target.size : 0;
    } else {
        target.size = size;
    }
    request->method = qs_first(text, target.size > 0 ? method - 1 : 0);
    request->target = target;
    request->start = line.data + quote;
    request->end = qs_end(field) + (field.size < text.size);
    /* HAProxy's request comes last, after its queues or the headers that it captured. */
    request->scheme = request->end == qs_end(line) && quote > 2 &&
                              (qs_is_digit(line.data[quote - 2]) || line.data[quote - 2] == '}')
                          ? QS_HAPROXY
                          : QS_BACKSLASHES;
    return true;
}

/* Any word in capitals could be a method, so past the start of `text` a URL must follow it. */
static bool find_bare_method(struct qs_span text, struct qs_request *request)
{
    for (size_t at = 0; at < text.size && text.data[at] != '?' && text.data[at] != '{'; at++) {
        const size_t size = at == 0 || qs_is_blank(text.data[at - 1]) ? method_size(qs_skip(text, at)) : 0;
        const struct qs_span target = qs_skip(text, at + size);
        if (size > 0 && (qs_starts_like_url(target) || target.data[0] == '*' ||
                         (at == 0 && !qs_holds_byte(target, ' ')))) {
            *request = (struct qs_request){
                {text.data + at, size - 1}, target, text.data + at, .scheme = QS_BACKSLASHES};
            return true;
        }
    }
    return false;
}

static struct qs_span take_word(struct qs_span *text)
{
    *text = qs_skip_blanks(*text);
    const struct qs_span word = qs_first(*text, qs_find_byte(*text, ' '));
    *text = qs_skip(*text, word.size);
    return word;
}

/* TIME ELAPSED CLIENT RESULT/STATUS SIZE METHOD URL */
static bool read_squid_request(struct qs_span line, struct qs_request *request)
{
    struct qs_span words[7];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = take_word(&line);
    *request = (struct qs_request){words[5], words[6], words[5].data, line.data, QS_PLAIN, false};
    return qs_holds_byte(words[3], '/') && words[6].size > 0 &&
           method_size(qs_between(words[5].data, line.data));
}

bool qs_find_request(const struct qs_kernels *kernels, struct qs_span line, struct qs_request *request)
{
    if (line.size > 16 && line.data[10] == '.' && qs_count_digits(line) == 10 &&
        read_squid_request(line, request))
        return true;
    /* Some logs quote a host or a client first. A quote that starts no word is another format's. */
    size_t quote = kernels->find_byte(line, '"');
    for (size_t fields = 0;
         quote < line.size && fields < 4 && (quote == 0 || qs_is_blank(line.data[quote - 1])); fields++) {
        if (read_quoted_request(kernels, line, quote, request))
            return true;
        quote += 1 + kernels->find_byte(qs_skip(line, quote + 1), '"');
        quote = quote < line.size ? quote + 1 + kernels->find_byte(qs_skip(line, quote + 1), '"') : line.size;
    }
    const size_t protocol = find_protocol(line);
    if (protocol == line.size || !find_bare_method(qs_first(line, protocol), request))
        return false;
    request->end = line.data + protocol + protocol_size(qs_skip(line, protocol));
    return !qs_holds_byte(qs_between(line.data, request->start), '"');
}

static void add_fact(struct qs_field_reader *reader, struct qs_span name, struct qs_span value)
{
    if (value.size > 0)
        qs_add_field(reader, QS_SCALAR_FIELD, name, value, QS_PLAIN, QS_IS_FACT);
}

/* IPv4 or IPv6, perhaps with a port. */
static bool is_address(struct qs_span word)
{
    size_t dots = 0;
    size_t colons = 0;
    for (size_t i = 0; i < word.size; i++) {
        dots += word.data[i] == '.';
        colons += word.data[i] == ':';
        if (qs_hex_value(word.data[i]) < 0 && !qs_holds_byte(QS_LITERAL(".:[],"), word.data[i]))
            return false;
    }
    return dots == 3 || colons > 2 || qs_holds(word, QS_LITERAL("::"));
}

/* In "CLIENT - USER [TIME]" it may be a name, and a virtual host may come first. Elsewhere it is the first
 * address. */
static struct qs_span client_in(struct qs_span head, struct qs_span time)
{
    const struct qs_span before = qs_between(head.data, qs_is_common_log_time(time) ? time.data : head.data);
    struct qs_span last = qs_first(head, 0);
    for (struct qs_span rest = before, word; (word = take_word(&rest)).size > 0; last = word)
        if (qs_equal(word, QS_LITERAL("-")) && last.size > 0)
            return last;
    for (struct qs_span rest = head, word; (word = take_word(&rest)).size > 0;)
        if (is_address(word))
            return word;
    return qs_first(before, qs_starts_with(before, QS_LITERAL("["))
                                ? 0
                                : qs_find_byte(before, ' ') % (before.size + !before.size));
}

static bool is_status(struct qs_span word)
{
    return word.size == 3 && qs_count_digits(word) == 3;
}

/* Between brackets, or else the first word that starts one. */
static struct qs_span time_in(struct qs_span head)
{
    const size_t usual = sizeof "[02/Jan/2027:10:00:00 +0000] " - 1;
    if (head.size >= usual && qs_end(head)[-2] == ']' && *(qs_end(head) - usual) == '[') {
        const struct qs_span time = {qs_end(head) - usual + 1, usual - strlen("[] ")};
        if (qs_is_common_log_time(time) && !qs_holds_any(time, QS_LITERAL("[]")))
            return time;
    }
    struct qs_span time = time_in_brackets(head);
    while (time.size == 0 && head.size > 0) {
        time = qs_time_at(qs_skip_blanks(head));
        take_word(&head);
    }
    return time;
}

/* The first word of its kind. */
static struct qs_span status_in(struct qs_span text)
{
    struct qs_span word;
    do {
        word = take_word(&text);
        if (word.size > 4 && qs_is_upper(word.data[0]) && qs_end(word)[-4] == '/') /* Squid's TCP_MISS/200 */
            word = qs_skip(word, word.size - 3);
    } while (!is_status(word) && word.size > 0);
    return word;
}

/* The status is the word after the request, or else stands before it, and after the client and the time. */
struct qs_request_facts qs_facts_of_request(struct qs_span line, const struct qs_request *request,
                                            bool wants_client)
{
    const struct qs_span head = qs_between(line.data, request->start);
    const struct qs_span after = qs_skip_blanks(qs_rest(line, request->end));
    struct qs_request_facts facts = {qs_first(head, 0), time_in(head),
                                     qs_first(after, qs_min(after.size, 3))};
    const bool has_status = is_status(facts.status) && (after.size == 3 || after.data[3] == ' ');
    if (wants_client || !has_status)
        facts.client = client_in(head, facts.time);
    if (!has_status)
        facts.status = status_in(qs_rest(
            head, facts.time.size > 0 && qs_end(facts.time) > qs_end(facts.client) ? qs_end(facts.time)
                                                                                   : qs_end(facts.client)));
    return facts;
}

static void add_facts(struct qs_field_reader *reader, struct qs_span line, const struct qs_request *request)
{
    const struct qs_request_facts facts = qs_facts_of_request(line, request, true);
    add_fact(reader, QS_FIELD_NAME("client"), facts.client);
    add_fact(reader, QS_FIELD_NAME("time"), facts.time);
    add_fact(reader, QS_FIELD_NAME("method"), request->method);
    add_fact(reader, QS_FIELD_NAME("status"), facts.status);
}

/* The referrer is the first or second quoted field after the request, and an absolute URL. Envoy has the
 * forwarded addresses there instead. */
static void add_rest(struct qs_field_reader *reader, struct qs_span rest, enum qs_scheme scheme)
{
    const struct qs_kernels *kernels = reader->rules.kernels;
    struct qs_span ahead = rest;
    for (size_t tries = 0, quote; tries < 2 && (quote = kernels->find_byte(ahead, '"')) < ahead.size;
         tries++) {
        struct qs_span field = qs_skip(ahead, quote + 1);
        field.size = field_size(kernels, field);
        ahead = qs_rest(ahead, qs_end(field) + (qs_end(field) < qs_end(ahead)));
        if (qs_scheme_size(field) && qs_is_blank(field.data[-2])) {
            qs_add_prose(reader, qs_between(rest.data, field.data - 1), QS_PLAIN);
            qs_add_field(reader, QS_URL_FIELD, QS_FIELD_NAME("referer"), field, scheme, QS_IS_QUOTED);
            rest = ahead;
            break;
        }
        if (qs_equal(field, QS_LITERAL("-")))
            break;
        if (reader->rules.wants_facts && tries == 0 && is_address(qs_first(field, qs_find_byte(field, ','))))
            add_fact(reader, QS_FIELD_NAME("fwd"), field);
    }
    qs_add_prose(reader, rest, QS_PLAIN);
}

bool qs_read_access_log(struct qs_field_reader *reader, struct qs_span line)
{
    struct qs_request request;
    if (!qs_find_request(reader->rules.kernels, line, &request))
        return false;
    if (reader->rules.wants_facts)
        add_facts(reader, line, &request);
    qs_add_prose(reader, qs_between(line.data, request.target.size > 0 ? request.start : request.end),
                 QS_PLAIN);
    if (request.target.size > 0)
        qs_add_field(reader, QS_URL_FIELD, QS_FIELD_NAME("url"), request.target, request.scheme, 0);
    add_rest(reader, qs_rest(line, request.end), request.scheme);
    return true;
}
