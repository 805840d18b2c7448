#include "codec/find/url_start.h"

#include "codec/find/characters.h"
#include "codec/find/url.h"

#include <strings.h>

enum { LONGEST_NAME = 64, LONGEST_SPACED_PATH = 256 };

/* What a byte before a ? means for the start of the URL. */
enum boundary {
    NO_BOUNDARY,
    MAY_PRECEDE, /* it may be in an address, or stand before one */
    DELIMITS,    /* the same, but the nearest URL after it wins */
    ENDS_WORD,   /* no address holds it; nor does any hold a control character */
};

static const uint8_t boundaries[128] = {
    [' '] = ENDS_WORD,    ['"'] = ENDS_WORD,   ['<'] = ENDS_WORD,   ['>'] = ENDS_WORD,    ['`'] = ENDS_WORD,
    [','] = DELIMITS,     [';'] = DELIMITS,    ['|'] = DELIMITS,    ['\''] = MAY_PRECEDE, ['('] = MAY_PRECEDE,
    ['['] = MAY_PRECEDE,  ['{'] = MAY_PRECEDE, ['='] = MAY_PRECEDE, [':'] = MAY_PRECEDE,  ['*'] = MAY_PRECEDE,
    ['\\'] = MAY_PRECEDE, ['&'] = MAY_PRECEDE,
};

/* A token, and where it ends. */
struct step {
    struct qs_token token;
    const char *end;
};

/* Goes back over the bytes that are in an address, and mean nothing more. */
QS_INLINE const char *pass_back(const struct qs_search *search, const char *at)
{
    for (; at - search->floor >= QS_BLOCK; at -= QS_BLOCK) {
        uint64_t others = search->kernels->match(at - QS_BLOCK, search->boundaries);
        if (others)
            return at - __builtin_clzll(others);
    }
    uint64_t others =
        search->kernels->match(search->floor, search->boundaries) & qs_low_bits((size_t)(at - search->floor));
    return others ? search->floor + QS_BLOCK - __builtin_clzll(others) : search->floor;
}

void qs_boundaries_init(struct qs_set *set)
{
    *set = (struct qs_set){0};
    for (unsigned byte = 0; byte < 256; byte++)
        if (byte < ' ' || byte >= 0x7F || byte == '#' || boundaries[byte] != NO_BOUNDARY)
            qs_set_add(set, (char)byte);
}

/* The token that holds the byte before `at`. Going back, the letters of \n or \u003c are met before their
 * backslash, so it may end after `at`. */
static struct step step_back_slowly(const struct qs_search *search, const char *at)
{
    const char *from = at - 1;

    while (from > search->floor && at - from < QS_MOST_BACKSLASHES &&
           (at[-1] == '\\' ? from[-1] == '\\' : at - from < 4 && (*from & 0xC0) == 0x80))
        from--;
    struct step step = {.end = from};
    while (step.end < at) {
        step.token = qs_read_character(step.end, qs_end(search->line));
        step.end += step.token.size;
    }
    return step;
}

QS_INLINE struct step step_back(const struct qs_search *search, const char *at)
{
    if (at[-1] != '\\' && at[-1] != '&' && (uint8_t)at[-1] < 0x80)
        return (struct step){qs_token_before(search->floor, at), at};
    return step_back_slowly(search, at);
}

QS_INLINE bool is_opening_quote(struct qs_span line, struct step step)
{
    const char *start = step.end - step.token.size;
    if (step.token.code != '"' && step.token.code != '\'')
        return false;
    uint32_t before = start > line.data ? qs_token_before(line.data, start).code : ' ';
    return before >= 0x80 || !qs_is_alphanumeric((char)before);
}

QS_INLINE bool opens_markdown_link(struct qs_span line, struct step step)
{
    return step.token.code == '(' && step.end - line.data >= 2 && step.end[-2] == ']';
}

QS_INLINE enum boundary boundary_of(const struct qs_search *search, struct step step)
{
    uint32_t code = step.token.code;
    if (code >= 0x80)
        return code == QS_UNKNOWN_ENTITY            ? MAY_PRECEDE
               : qs_is_wide_punctuation(step.token) ? ENDS_WORD
                                                    : MAY_PRECEDE;
    if (code < ' ' || code == 0x7F || (code == (uint8_t)search->table_delimiter && step.token.size == 1) ||
        opens_markdown_link(search->line, step) || (code == '\'' && is_opening_quote(search->line, step)))
        return ENDS_WORD;
    return boundaries[code];
}

/* Takes `byte`, in any spelling, off the front of `*text`. */
static bool take(struct qs_span *text, char byte)
{
    struct qs_token token = text->size > 0 ? qs_read_token(text->data, qs_end(*text)) : (struct qs_token){0};
    if (token.code == (uint8_t)byte)
        *text = qs_skip(*text, token.size);
    return token.code == (uint8_t)byte;
}

static bool starts_with_two_slashes(struct qs_span text)
{
    return take(&text, '/') ? take(&text, '/') : false;
}

static bool is_name_byte(char byte)
{
    return qs_is_alphanumeric(byte) || byte == '.' || byte == '-' || byte == '_' || byte == '~';
}

/* A word with a dot is more often a member in some program, so only a few endings count. */
static bool names_site_or_page(struct qs_span name)
{
    const struct qs_span endings = QS_LITERAL(
        ".com.org.net.edu.gov.io.example.html.htm.php.asp.aspx.jsp.cgi.pdf.png.jpg.jpeg.gif.svg.webp.");
    const char *dot = memrchr(name.data, '.', name.size);
    char ending[sizeof ".example."];
    if (!dot || dot == name.data || (size_t)(qs_end(name) - dot) + 1 > sizeof ending)
        return false;
    char *end = qs_put(ending, qs_between(dot, qs_end(name)));
    *end = '.';
    return qs_holds(endings, qs_between(ending, end + 1));
}

/* Any form but a scheme, which is found by its colon. */
static enum qs_url_form form_at(struct qs_span text)
{
    if (qs_starts_with(text, QS_LITERAL("www.")))
        return QS_WWW_URL;
    size_t size = 0;
    while (size < qs_min(text.size, LONGEST_NAME) && is_name_byte(text.data[size]))
        size++;
    struct qs_span rest = qs_skip(text, size);
    if (!take(&rest, '/'))
        return take(&rest, '?') && names_site_or_page(qs_first(text, size)) ? QS_NAME_URL : QS_NO_URL;
    return size == 0 || qs_holds_byte(qs_first(text, size), '.') ? QS_PATH_URL : QS_NAME_URL;
}

/* NULL if the letters before `colon` make no scheme. */
static const char *scheme_start(const char *floor, const char *colon)
{
    const char *start = colon;
    while (start > floor && (qs_is_alphanumeric(start[-1]) || start[-1] == '+' || start[-1] == '-'))
        start--;
    while (start < colon && !qs_is_letter(*start))
        start++;
    return start < colon ? start : NULL;
}

static struct qs_url_start no_start(const char *at)
{
    return (struct qs_url_start){at, QS_NO_URL, false};
}

/* A path may hold blanks if it starts a line or its quotes: "/my files/a?b=1". */
static struct qs_url_start find_spaced_start(const struct qs_search *search, const char *at)
{
    const size_t room = qs_min((size_t)(at - search->floor), LONGEST_SPACED_PATH);
    const char *quote = memrchr(at - room, '"', room);
    const char *start = quote ? quote + 1 : at - room;
    if (quote ? !is_opening_quote(search->line, step_back(search, start)) : start != search->line.data)
        return no_start(at);
    const struct qs_span path = qs_between(start, at);
    struct qs_opening opening;
    qs_read_opening(search->line, start, &opening);
    const bool is_url = (qs_starts_like_url(path) && !qs_starts_like_comment(path)) || opening.is_attribute;
    return (struct qs_url_start){start, is_url ? QS_RELATIVE_URL : QS_NO_URL, false};
}

/* A word that has no form of its own is a URL if what `step` is opens one. */
QS_INLINE struct qs_url_start find_relative_start(const struct qs_search *search, struct step step,
                                                  const char *at)
{
    /* Such a mark shows that the quote closed a string of some program. */
    if (step.end > at || qs_holds_byte(QS_LITERAL("()]},;:+=|&"), *step.end))
        return no_start(at);
    if (is_opening_quote(search->line, step) || opens_markdown_link(search->line, step))
        return (struct qs_url_start){step.end, QS_RELATIVE_URL, false};
    return step.token.code == ' ' ? find_spaced_start(search, at) : no_start(at);
}

/* Goes back to the next boundary. The floor is one too. */
QS_INLINE enum boundary step_to_boundary(const struct qs_search *search, struct step *step, bool *is_plain)
{
    for (;;) {
        *is_plain &= step->token.size <= 1 && step->token.code != '#';
        const char *back = pass_back(search, step->end - step->token.size);
        if (back == search->floor) {
            *step = (struct step){.end = back};
            return ENDS_WORD;
        }
        *step = step_back(search, back);
        const enum boundary boundary = boundary_of(search, *step);
        if (boundary != NO_BOUNDARY)
            return boundary;
    }
}

/* Goes back through the word. Of the places where a URL could start, the surest wins, and then the first. */
struct qs_url_start qs_find_url_start(const struct qs_search *search, const char *at)
{
    struct qs_url_start best = no_start(at);
    const char *colon = NULL; /* of the first :// */
    bool is_plain = true;
    for (struct step step = {.end = at};;) {
        const enum boundary boundary = step_to_boundary(search, &step, &is_plain);
        const struct qs_span after = qs_between(step.end, qs_end(search->line));
        if (step.token.code == ':' && starts_with_two_slashes(after)) {
            colon = step.end - step.token.size;
            continue;
        }
        const char *scheme = colon ? scheme_start(step.end, colon) : NULL;
        if (scheme)
            return (struct qs_url_start){scheme, QS_SCHEME_URL, is_plain};
        enum qs_url_form form = step.end < at || *at != '?' ? form_at(after) : QS_NO_URL;
        if (form != QS_NO_URL && form >= best.form && step.end <= at)
            best = (struct qs_url_start){step.end, form, is_plain};
        /* A wide mark may also be in the title of a page. */
        const bool may_go_on = step.token.code >= 0x80 && best.form == QS_NO_URL;
        if ((boundary == ENDS_WORD && !may_go_on) || (boundary == DELIMITS && form >= QS_PATH_URL))
            return best.form != QS_NO_URL ? best : find_relative_start(search, step, at);
    }
}

bool qs_follows_plain_word(const struct qs_search *search, const char *at)
{
    const char *start = pass_back(search, at);
    return start == search->floor || start[-1] == ' ';
}

static const char *key_start(const struct qs_search *search, const char *eq)
{
    const char *start = eq;
    for (;;) {
        while (start > search->floor && qs_is_key_byte(start[-1]))
            start--;
        if (start == search->floor || start[-1] != '\\')
            break;
        struct step step = step_back(search, start);
        if (step.token.code >= 0x80 || !qs_is_key_byte((char)step.token.code)) {
            start = step.end;
            break;
        }
        start = step.end - step.token.size;
    }
    while (start < eq && (*start == '[' || *start == ']'))
        start++;
    return start < eq ? start : NULL;
}

/* The key is that of the last =, unless nothing follows it: that may be the padding of base64. */
const char *qs_find_pair_start(const struct qs_search *search, const char *at)
{
    const char *found = NULL;
    const char *value_end = at;
    for (const char *back = at;;) {
        back = pass_back(search, back);
        if (back == search->floor)
            return found;
        struct step step = step_back(search, back);
        back = step.end - step.token.size;
        if (step.token.code == '&' || step.token.code == '#' || boundary_of(search, step) == ENDS_WORD)
            return found;
        const char *key = step.token.code == '=' ? key_start(search, back) : NULL;
        if (key && step.end < value_end)
            return key;
        if (step.token.code == '=' && step.end == value_end)
            value_end = back;
        found = key ? key : found;
    }
}

static bool follows_url_attribute(const char *start, const char *at)
{
    static const char *const names[] = {"href", "src", "action"};
    while (at > start && qs_is_blank(at[-1]))
        at--;
    struct qs_token eq = at > start ? qs_token_before(start, at) : (struct qs_token){0};
    if (eq.code != '=')
        return false;
    for (at -= eq.size; at > start && qs_is_blank(at[-1]);)
        at--;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t size = strlen(names[i]);
        if (size <= (size_t)(at - start) && strncasecmp(at - size, names[i], size) == 0)
            return true;
    }
    return false;
}

void qs_read_opening(struct qs_span line, const char *start, struct qs_opening *opening)
{
    *opening = (struct qs_opening){0};
    if (start == line.data)
        return;
    struct step step = {qs_token_before(line.data, start), start};
    switch (step.token.code) {
    case '"':
    case '\'':
        opening->closer = (char)step.token.code;
        opening->quote_depth = qs_quote_depth(step.token);
        opening->is_doubled = start - line.data > 1 && start[-2] == start[-1];
        opening->is_attribute = follows_url_attribute(line.data, start - step.token.size);
        break;
    case ',':
    case ';':
    case '|':
        opening->delimiter = (char)step.token.code;
        break;
    default:
        opening->closer = opens_markdown_link(line, step) ? ')' : 0;
        opening->is_emphasised = start[-1] == '_';
    }
}
