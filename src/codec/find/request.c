#include "codec/find/request.h"

#include "codec/base/word.h"
#include "codec/find/url.h"

/* Some servers do not escape the quotes in a target. Past this many, the line is something else. */
enum { MOST_RAW_QUOTES = 16 };

#define PROTOCOL QS_LITERAL(" HTTP/")

static bool is_boundary(char byte)
{
    return byte == ' ' || byte == '"' || byte == '\t';
}

/* The size of the method and blank that `text` starts with, or 0. Something must follow them. */
QS_INLINE size_t method_size(struct qs_span text)
{
    size_t size = 0;
    while (size < text.size &&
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
    size_t size = text.size >= 9 && text.data[7] == '.' && qs_is_digit(text.data[8]) ? 9 : 7;
    return size == text.size || is_boundary(text.data[size]) || text.data[size] == '\\' ? size : 0;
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

static size_t backslashes_before(struct qs_span text, size_t at)
{
    size_t count = 0;
    while (count < at && text.data[at - count - 1] == '\\')
        count++;
    return count;
}

/* The offset of the first quote that is not escaped, or text.size. */
static size_t find_closing_quote(const struct qs_kernels *kernels, struct qs_span text)
{
    size_t at = kernels->find_byte(text, '"');
    while (at < text.size && backslashes_before(text, at) % 2 == 1)
        at += 1 + kernels->find_byte(qs_skip(text, at + 1), '"');
    return at;
}

/* The size of the target, if a protocol follows it in `field`. It is nearly always the last thing there. */
QS_INLINE size_t size_before_protocol(struct qs_span field)
{
    const size_t usual = sizeof " HTTP/1.1" - 1;
    return field.size > usual && protocol_size(qs_skip(field, field.size - usual)) ? field.size - usual
                                                                                   : find_protocol(field);
}

/* Whether the quote at `at` ends a field of the line, as opposed to being part of the target. */
static bool ends_field(struct qs_span text, size_t at)
{
    struct qs_span after = qs_skip(text, qs_min(at + 1, text.size));
    return after.size == 0 || (qs_holds_byte(QS_LITERAL(" \t,;"), after.data[0]) && !protocol_size(after));
}

/* A server that cuts a long line short may leave " HT". */
static struct qs_span without_cut_protocol(struct qs_span field)
{
    const char *blank = memrchr(field.data, ' ', field.size);
    struct qs_span rest = qs_between(blank ? blank : qs_end(field), qs_end(field));
    return qs_starts_with(PROTOCOL, rest) || qs_starts_with(rest, PROTOCOL)
               ? qs_between(field.data, rest.data)
               : field;
}

/* `text` follows the method. If the opening quote was escaped, any quote ends the field. */
static bool read_quoted_target(const struct qs_kernels *kernels, struct qs_span text, bool is_escaped,
                               struct qs_request *request)
{
    /* One search finds the closing quote, and shows whether the target is plain. */
    static const struct qs_sparse_set marks = {QS_MEMBER('"'), QS_MEMBER('#'), QS_MEMBER(';'),
                                               QS_MEMBER('\\')};
    size_t quote = kernels->find_sparse(text, &marks);
    request->is_plain = quote == text.size || text.data[quote] == '"';
    if (QS_RARELY(!request->is_plain))
        quote = is_escaped ? qs_find_byte(text, '"') : find_closing_quote(kernels, text);
    size_t end = quote;
    size_t size = size_before_protocol(qs_first(text, end));
    for (size_t tries = 0; size == end && !is_escaped && !ends_field(text, end) && tries < MOST_RAW_QUOTES;
         tries++) {
        struct qs_span more = qs_skip(text, end + 1);
        more.size = find_closing_quote(kernels, more);
        size = end + 1 + size_before_protocol(more);
        end += 1 + more.size;
        request->is_plain = false;
    }
    if (size < end) {
        request->target = qs_first(text, size);
        request->end = text.data + qs_min(end + 1, text.size);
        request->has_protocol = true;
        return size > 0;
    }
    struct qs_span field = qs_first(text, quote - (is_escaped ? backslashes_before(text, quote) : 0));
    request->target = without_cut_protocol(field);
    request->end = text.data + qs_min(quote + 1, text.size);
    request->has_protocol = request->target.size < field.size;
    return qs_starts_with(field, QS_LITERAL("/")) || qs_starts_with(field, QS_LITERAL("http"));
}

static bool find_quoted_request(const struct qs_kernels *kernels, struct qs_span line,
                                struct qs_request *request)
{
    for (size_t at = 0; (at += kernels->find_byte(qs_skip(line, at), '"')) < line.size;) {
        const bool is_escaped = at > 0 && line.data[at - 1] == '\\';
        const struct qs_span after = qs_skip(line, ++at);
        const size_t size = method_size(after);
        if (size > 0 && read_quoted_target(kernels, qs_skip(after, size), is_escaped, request)) {
            request->method = qs_first(after, size - 1);
            return true;
        }
    }
    return false;
}

/* Any word in capitals could be a method, so past the start of `text` a URL must follow it. */
static bool find_bare_method(struct qs_span text, struct qs_request *request)
{
    for (size_t at = 0; at < text.size; at++) {
        size_t size = at == 0 || is_boundary(text.data[at - 1]) ? method_size(qs_skip(text, at)) : 0;
        struct qs_span target = qs_skip(text, at + size);
        if (size > 0 && (qs_starts_like_url(target) || target.data[0] == '*' ||
                         (at == 0 && !qs_holds_byte(target, ' ')))) {
            *request = (struct qs_request){{text.data + at, size - 1}, target, .has_protocol = true};
            return true;
        }
    }
    return false;
}

bool qs_find_request(const struct qs_kernels *kernels, struct qs_span line, struct qs_request *request)
{
    if (find_quoted_request(kernels, line, request))
        return true;
    for (size_t at; (at = find_protocol(line)) < line.size;) {
        size_t end = at + protocol_size(qs_skip(line, at));
        if (find_bare_method(qs_first(line, at), request)) {
            request->end = line.data + end;
            return true;
        }
        line = qs_skip(line, end);
    }
    return false;
}

struct qs_span qs_common_log_time(struct qs_span line)
{
    static const char form[] = " [00/Aaa/0000:00:00:00 +0000] \"";
    const size_t size = sizeof form - 1;
    const size_t end = qs_find_byte(line, '"') + 1;
    if (end > line.size || end <= size || line.data[end - 3] != ']')
        return qs_first(line, 0);
    const char *start = line.data + end - size;
    bool fits = true;
    QS_UNROLLED
    for (size_t i = 0; i < size; i++)
        fits &= form[i] == '0'          ? qs_is_digit(start[i])
                : qs_is_letter(form[i]) ? qs_is_letter(start[i])
                                        : start[i] == form[i] || (form[i] == '+' && start[i] == '-');
    return fits ? (struct qs_span){start + 2, size - 5} : qs_first(line, 0);
}

struct qs_span qs_find_quoted_url(struct qs_span text)
{
    for (size_t quote; (quote = qs_find_byte(text, '"')) < text.size;) {
        text = qs_skip(text, quote + 1);
        if (text.size == 0 || text.data[0] == '/' || !qs_starts_like_url(text))
            continue;
        size_t end = 0;
        while (end < text.size && text.data[end] != '"')
            end += text.data[end] == '\\' ? 2 : 1;
        return qs_first(text, qs_min(end, text.size));
    }
    return qs_skip(text, text.size);
}
