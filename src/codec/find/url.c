#include "codec/find/url.h"

#include "codec/find/escapes.h"

static bool is_scheme_byte(char byte)
{
    return qs_is_alphanumeric(byte) || byte == ':' || byte == '+' || byte == '-' || byte == '.';
}

bool qs_starts_like_url(struct qs_span text)
{
    if (text.size == 0 || !qs_is_letter(text.data[0]))
        return qs_starts_with(text, QS_LITERAL("/"));
    size_t end = 1;
    while (end < text.size && is_scheme_byte(text.data[end]))
        end++;
    return qs_starts_with(qs_skip(text, end - 1), QS_LITERAL("://"));
}

size_t qs_key_and_eq_size(struct qs_span text)
{
    for (size_t size = 0; size < text.size;) {
        if (qs_is_key_byte(text.data[size])) {
            size++;
            continue;
        }
        struct qs_token token = qs_read_token(text.data + size, qs_end(text));
        if (token.code == '=')
            return size > 0 ? size + token.size : 0;
        if (token.code >= 0x80 || !qs_is_key_byte((char)token.code))
            break;
        size += token.size;
    }
    return 0;
}

size_t qs_find_query(struct qs_span text)
{
    size_t at = 0;
    while ((at += qs_find_byte(qs_skip(text, at), '?')) < text.size &&
           !qs_key_and_eq_size(qs_skip(text, at + 1)))
        at++;
    return at;
}

struct qs_span qs_url_query(struct qs_span url)
{
    url.size = qs_find_byte(url, '#');
    return qs_skip(url, qs_min(qs_find_byte(url, '?') + 1, url.size));
}

/* Without a scheme, a first part is taken for a host if it has a dot or a port and a path follows it, or
 * if it starts with www. That leaves list.php a path. */
static size_t authority_start(struct qs_span address, bool *has_authority)
{
    size_t slash = qs_find_byte(address, '/');
    struct qs_span first = qs_first(address, slash);
    *has_authority = true;
    if (qs_starts_with(qs_skip(address, slash), QS_LITERAL("//")) &&
        (slash == 0 || qs_starts_like_url(address)))
        return slash + 2;
    *has_authority = qs_starts_with(first, QS_LITERAL("www.")) ||
                     (slash > 0 && slash < address.size && first.data[0] != '.' &&
                      (qs_holds_byte(first, '.') || qs_holds_byte(first, ':')));
    return 0;
}

struct qs_address qs_split_address(struct qs_span address)
{
    bool has_authority;
    struct qs_span rest = qs_skip(address, authority_start(address, &has_authority));
    struct qs_span host = qs_first(rest, has_authority ? qs_find_byte(rest, '/') : 0);
    struct qs_span path = qs_skip(rest, host.size);
    const char *user_end = memrchr(host.data, '@', host.size);
    if (user_end)
        host = qs_between(user_end + 1, path.data);
    size_t bracket = qs_starts_with(host, QS_LITERAL("[")) ? qs_find_byte(host, ']') : 0;
    host.size = bracket + qs_find_byte(qs_skip(host, bracket), ':');
    return (struct qs_address){host, path};
}

static bool is_boundary(char byte)
{
    return byte == ' ' || byte == '"';
}

/* The size of the HTTP/1.1 or HTTP/2 that `text` starts with, or 0. */
static size_t version_size(struct qs_span text)
{
    if (text.size < 6 || memcmp(text.data, "HTTP/", 5) != 0 || !qs_is_digit(text.data[5]))
        return 0;
    size_t size = text.size >= 8 && text.data[6] == '.' && qs_is_digit(text.data[7]) ? 8 : 6;
    return size == text.size || is_boundary(text.data[size]) ? size : 0;
}

/* If `text` is a method, a space and more, gives that more. */
static bool skip_method(struct qs_span text, struct qs_span *rest)
{
    size_t size = 0;
    while (size < text.size && qs_is_upper(text.data[size]))
        size++;
    if (size == 0 || size + 1 >= text.size || text.data[size] != ' ')
        return false;
    *rest = qs_skip(text, size + 1);
    return true;
}

static bool find_quoted_method(struct qs_span text, struct qs_span *url)
{
    for (size_t quote; (quote = qs_find_byte(text, '"')) < text.size;) {
        text = qs_skip(text, quote + 1);
        if (skip_method(text, url))
            return true;
    }
    return false;
}

/* Any word in capitals could be a method, so past the start of the line a URL must follow it. */
static bool find_bare_method(struct qs_span text, struct qs_span *url)
{
    for (size_t at = 0; at < text.size; at++)
        if ((at == 0 || is_boundary(text.data[at - 1])) && skip_method(qs_skip(text, at), url) &&
            (qs_starts_like_url(*url) || url->data[0] == '*'))
            return true;
    return skip_method(text, url) && !qs_holds_byte(*url, ' ');
}

/* A request line in quotes does not reach back past the end of an earlier field in quotes. */
static struct qs_span after_quoted_fields(struct qs_span text)
{
    size_t start = 0;
    for (size_t at = 0; (at += qs_find_byte(qs_skip(text, at), '"')) + 1 < text.size; at++)
        if (text.data[at + 1] == ' ' && (at == 0 || text.data[at - 1] != '\\'))
            start = at + 2;
    return qs_skip(text, start);
}

bool qs_find_request_url(struct qs_span line, struct qs_span *url)
{
    size_t searched = 0;
    for (size_t at = 0; (at += qs_find_byte(qs_skip(line, at), 'H')) < line.size; at++) {
        size_t size = version_size(qs_skip(line, at));
        if (size == 0 || at <= searched || line.data[at - 1] != ' ')
            continue;
        struct qs_span before = qs_between(line.data + searched, line.data + at - 1);
        bool quoted = at + size < line.size && line.data[at + size] == '"';
        if (quoted)
            before = after_quoted_fields(before);
        if ((quoted && find_quoted_method(before, url)) || find_bare_method(before, url))
            return true;
        searched = at + size;
    }
    return false;
}
