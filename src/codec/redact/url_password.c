#include "codec/redact/url_password.h"

static bool ends_url(struct qs_surroundings *around, const char *colon, const char *at)
{
    const struct qs_decoded_line *line = around->line;
    const unsigned depth = qs_depth(line, colon);
    if (at == qs_end(line->text) || qs_ends_scheme(at))
        return true;
    if (qs_is_alphanumeric(*at) || qs_depth(line, at) > depth)
        return false;
    if (*at == '&')
        return qs_depth(line, at) < depth || qs_precedes_pair(line, at);
    if (qs_is_blank(*at) || qs_is_line_break(*at) || (*at == '<' && at[1] == '/'))
        return true;
    if (*at == '"')
        return qs_level(line, at) == 0 || !qs_is_alphanumeric(at[1]);
    return qs_ends_cell_or_quotes(around, colon, at);
}

/* The first / or ? that is not encoded more deeply than the URL, or else the end of the URL. */
static const char *find_path(struct qs_surroundings *around, const char *colon, const char *at)
{
    const unsigned depth = qs_depth(around->line, colon);
    while (!ends_url(around, colon, at) && ((*at != '/' && *at != '?') || qs_depth(around->line, at) > depth))
        at++;
    return at;
}

/* Digits, or a variable that stands for them. */
static bool is_port(struct qs_span text)
{
    if (text.size > 0 && (text.data[0] == '$' || text.data[0] == '{' || text.data[0] == '<'))
        return true;
    size_t digits = 0;
    while (digits < text.size && qs_is_digit(text.data[digits]))
        digits++;
    return digits == text.size;
}

struct qs_span qs_url_password(struct qs_surroundings *around, const char *colon)
{
    const struct qs_span none = {colon, 0};
    const char *const user = colon + 3;
    const char *path = find_path(around, colon, user);
    const char *user_end = memchr(user, ':', (size_t)(path - user));
    if (!user_end || *user == '[')
        return none;
    const char *password = user_end + 1;

    /* What follows the colon is either a port or a password. If it is no port, the password holds a / or ?
     * that should have been encoded. */
    const char *last = memrchr(password, '@', (size_t)(path - password));
    if (!last && (memchr(user, '@', (size_t)(password - user)) || is_port(qs_between(password, path))))
        return none;
    while (!last && !ends_url(around, colon, path)) {
        const char *segment = path + 1;
        path = find_path(around, colon, segment);
        last = memrchr(segment, '@', (size_t)(path - segment));
    }
    return last ? qs_between(password, last) : none;
}

static bool precedes_network(const char *at)
{
    static const char *const networks[] = {"@tcp(", "@tcp4(", "@tcp6(", "@unix(", "@cloudsql("};
    for (size_t i = 0; *at == '@' && i < sizeof networks / sizeof *networks; i++)
        if (strncmp(at, networks[i], strlen(networks[i])) == 0)
            return true;
    return false;
}

/* Whether the byte at `at` shows that the address starts after it. */
static bool precedes_address(struct qs_surroundings *around, const char *at_sign, const char *at)
{
    const struct qs_decoded_line *line = around->line;
    const struct qs_enclosure *enclosure = qs_enclosure_at(around, at_sign);
    if (at < line->text.data || qs_ends_scheme(at) ||
        (qs_is_quote(*at) && at == qs_innermost_quote(enclosure)))
        return true;
    if (*at == '&' || *at == '?')
        return qs_depth(line, at) <= qs_depth(line, at_sign) && qs_precedes_pair(line, at);
    return qs_depth(line, at) == 0 && ((uint8_t)*at <= ' ' || (*at == '>' && enclosure->has_seen_tag) ||
                                       (qs_level(line, at) == 0 && (*at == '"' || *at == around->delimiter)));
}

static bool is_in_time_of_day(const char *colon)
{
    return qs_is_digit(colon[-1]) && qs_is_digit(colon[-2]) && qs_is_digit(colon[1]) && qs_is_digit(colon[2]);
}

/* A password may hold a colon, so the first one of the word counts. */
struct qs_span qs_go_mysql_password(struct qs_surroundings *around, const char *at_sign)
{
    const char *password = at_sign;
    const char *after_brackets = at_sign; /* the same, if the word starts with another address */
    for (const char *at = at_sign - 1; precedes_network(at_sign) && !precedes_address(around, at_sign, at);
         at--) {
        if (precedes_network(at))
            return qs_between(after_brackets, at_sign);
        if (*at == ':' && (password == at_sign || !is_in_time_of_day(at)))
            password = at + 1;
        if (*at == ')')
            after_brackets = password;
    }
    return qs_between(password, at_sign);
}
