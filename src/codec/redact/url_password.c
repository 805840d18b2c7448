#include "codec/redact/url_password.h"

#include "codec/find/url.h"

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

/* Not the colon of a time of day, of a URL's port, or one after another in a password. */
static bool ends_user_name(const char *colon)
{
    const char *start = colon;
    while (qs_is_key_byte(start[-1]))
        start--;
    return start < colon && !qs_is_digit(*start) && start[-1] != ':' && start[-1] != '/';
}

static bool bounds_password(const struct qs_surroundings *around, const char *at_sign, const char *at)
{
    const struct qs_decoded_line *line = around->line;
    if (qs_ends_scheme(at) || (*at == '&' && qs_depth(line, at) < qs_depth(line, at_sign)))
        return true;
    return qs_depth(line, at) == 0 &&
           ((uint8_t)*at <= ' ' || (qs_level(line, at) == 0 && (*at == '"' || *at == around->delimiter)));
}

struct qs_span qs_go_mysql_password(const struct qs_surroundings *around, const char *at_sign)
{
    if (precedes_network(at_sign))
        for (const char *at = at_sign - 1;
             at >= around->line->text.data && !bounds_password(around, at_sign, at) && !precedes_network(at);
             at--)
            if (*at == ':' && ends_user_name(at))
                return qs_between(at + 1, at_sign);
    return (struct qs_span){at_sign, 0};
}
