#include "codec/read/url.h"

enum { LONGEST_SCHEME = 40, LONGEST_USER_INFO = 4096 };

size_t qs_find_pair_after(struct qs_span text, char opener)
{
    size_t at = 0;
    while ((at += qs_find_byte(qs_skip(text, at), opener)) < text.size &&
           !qs_key_and_eq_size(qs_skip(text, at + 1)))
        at++;
    return at;
}

static bool is_scheme_byte(char byte)
{
    return qs_is_alphanumeric(byte) || byte == ':' || byte == '+' || byte == '-' || byte == '.';
}

size_t qs_scheme_size(struct qs_span text)
{
    if (qs_starts_like_web_url(text))
        return text.data[4] == ':' ? strlen("http://") : strlen("https://");
    if (text.size == 0 || !qs_is_letter(text.data[0]))
        return 0;
    size_t end = 1;
    while (end < qs_min(text.size, LONGEST_SCHEME) && is_scheme_byte(text.data[end]))
        end++;
    return qs_starts_with(qs_skip(text, end - 1), QS_LITERAL("://")) ? end + 2 : 0;
}

bool qs_starts_like_comment(struct qs_span text)
{
    return qs_starts_with(text, QS_LITERAL("#!")) || qs_starts_with(text, QS_LITERAL("/*")) ||
           (text.size > 2 && qs_starts_with(text, QS_LITERAL("//")) &&
            qs_holds_byte(QS_LITERAL(" /=-!*"), text.data[2]));
}

static bool is_port(struct qs_span text)
{
    size_t size = qs_byte_at(text, 0) == '$';
    const bool is_variable = size > 0;
    while (size < text.size && (qs_is_digit(text.data[size]) ||
                                (is_variable && (qs_is_upper(text.data[size]) || text.data[size] == '_'))))
        size++;
    return size == text.size || qs_is_one_of(text, "$port ") ||
           qs_holds_byte(QS_LITERAL("{<("), text.data[is_variable]);
}

static bool ends_user_info(struct qs_span rest)
{
    const char byte = rest.data[0];
    return (uint8_t)byte <= ' ' || qs_starts_with(rest, QS_LITERAL("://")) ||
           qs_starts_with(rest, QS_LITERAL("</")) ||
           (byte == '"' && (rest.size == 1 || !qs_is_alphanumeric(rest.data[1]))) ||
           (byte == '&' && qs_key_and_eq_size(qs_skip(rest, 1)));
}

struct qs_span qs_url_password(struct qs_span text)
{
    const char *colon = NULL;
    const char *at_sign = NULL;
    bool is_in_path = false;
    struct qs_span rest =
        qs_first(text, qs_starts_with(text, QS_LITERAL("[")) ? 0 : qs_min(text.size, LONGEST_USER_INFO));
    for (; rest.size > 0 && (qs_is_alphanumeric(*rest.data) || !ends_user_info(rest));
         rest = qs_skip(rest, 1)) {
        if (*rest.data == ':' && !colon) {
            colon = rest.data;
        } else if (*rest.data == '@') {
            at_sign = rest.data;
        } else if (*rest.data == '/' || *rest.data == '?') {
            if (at_sign || !colon || (!is_in_path && is_port(qs_between(colon + 1, rest.data))))
                break;
            is_in_path = true;
        }
    }
    return colon && at_sign && colon < at_sign ? qs_between(colon + 1, at_sign) : qs_first(text, 0);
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
