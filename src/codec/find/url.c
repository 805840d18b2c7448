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

bool qs_starts_like_comment(struct qs_span text)
{
    return qs_starts_with(text, QS_LITERAL("#!")) || qs_starts_with(text, QS_LITERAL("/*")) ||
           (text.size > 2 && qs_starts_with(text, QS_LITERAL("//")) &&
            qs_holds_byte(QS_LITERAL(" /=-!*"), text.data[2]));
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

struct qs_span qs_host_of_authority(struct qs_span authority)
{
    const char *user_end = memrchr(authority.data, '@', authority.size);
    struct qs_span host = user_end ? qs_between(user_end + 1, qs_end(authority)) : authority;
    size_t bracket = qs_starts_with(host, QS_LITERAL("[")) ? qs_find_byte(host, ']') : 0;
    return qs_first(host, bracket + qs_find_byte(qs_skip(host, bracket), ':'));
}

struct qs_address qs_split_address(struct qs_span address)
{
    bool has_authority;
    struct qs_span rest = qs_skip(address, authority_start(address, &has_authority));
    size_t size = has_authority ? qs_find_byte(rest, '/') : 0;
    return (struct qs_address){qs_host_of_authority(qs_first(rest, size)), qs_skip(rest, size)};
}
