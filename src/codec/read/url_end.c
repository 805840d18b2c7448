#include "codec/read/url_end.h"

#include "codec/read/url.h"
#include "codec/simd/cursor.h"
#include "codec/text/utf8.h"

struct range {
    uint32_t first, last;
};

/* Each table is in order, and ends with a range that no code reaches. */
static const struct range punctuation[] = {
    {0x80, 0xA1},     {0xA7, 0xA7},
    {0xAB, 0xAB},     {0xB6, 0xB7},
    {0xBB, 0xBB},     {0xBF, 0xBF},
    {0x60C, 0x60C},   {0x61B, 0x61B},
    {0x61F, 0x61F},   {0x6D4, 0x6D4},
    {0x964, 0x965},   {0x1680, 0x1680},
    {0x2000, 0x200B}, {0x200E, 0x206F},
    {0x2E00, 0x2E7F}, {0x3000, 0x3004},
    {0x3008, 0x3020}, {0x30FB, 0x30FB},
    {0xFE10, 0xFE1F}, {0xFE30, 0xFE6F},
    {0xFEFF, 0xFEFF}, {0xFF01, 0xFF0F},
    {0xFF1A, 0xFF20}, {0xFF3B, 0xFF40},
    {0xFF5B, 0xFF65}, {UINT32_MAX, UINT32_MAX},
};

/* Chinese and Japanese, which set no space between a URL and the sentence that goes on after it. */
static const struct range unspaced[] = {
    {0x2E80, 0x9FFF}, {0xF900, 0xFAFF}, {0xFF00, 0xFFEF}, {0x20000, 0x3FFFF}, {UINT32_MAX, UINT32_MAX},
};

static bool starts_in(const struct range *range, struct qs_span text)
{
    const struct qs_character character = qs_first_character(text);
    const uint32_t code = character.valid ? qs_code_point(qs_first(text, character.size)) : 0;
    while (range->last < code)
        range++;
    return range->first <= code;
}

bool qs_starts_with_wide_mark(struct qs_span text)
{
    return starts_in(punctuation, text);
}

void qs_url_marks_init(struct qs_set *marks)
{
    qs_set_add_range(marks, 0, ' ');
    qs_set_add_range(marks, 0xC2, 0xF4);
    qs_set_add_each(marks, "\x7F\"'`<>()[]{},;|~*#?&=:\\");
}

enum { LONGEST_EXPRESSION = 128 };

enum { APOSTROPHE = 1, BAR = 2, TILDES = 4, STAR = 8 };

/* A mark opens before a word, and closes after one. */
static void count_paired_mark(struct qs_url_scan *scan, const char *at, const char *url, unsigned mark)
{
    const char before = (char)(at > scan->text.data ? at[-1] : ' ');
    if (before == *at)
        return;
    const char *after = at + 1;
    while (after < url && *after == *at)
        after++;
    if (!qs_is_alphanumeric(*after) && scan->open & mark)
        scan->open &= ~mark;
    else if (!qs_is_alphanumeric(before) && (*after != ' ' || before == '/'))
        scan->open |= mark;
}

/* The marks inside the fields that have been read do not count. */
static const char *after_fields(struct qs_url_scan *scan, const char *at)
{
    const struct qs_field *fields = scan->reader->fields;
    for (; scan->field < scan->reader->count && fields[scan->field].value.data <= at;
         scan->field = fields[scan->field].end)
        at = qs_end(fields[scan->field].value) > at ? qs_end(fields[scan->field].value) : at;
    return at;
}

/* A | is open from its first use, as in a table. */
static void count_marks(struct qs_url_scan *scan, const char *url)
{
    for (const char *at = scan->counted ? scan->counted : scan->text.data;
         at < url && (at = after_fields(scan, at)) < url; at++) {
        if (*at == '\'' || *at == '*')
            count_paired_mark(scan, at, url, *at == '*' ? STAR : APOSTROPHE);
        else if (*at == '~' && at[1] == '~')
            count_paired_mark(scan, at, url, TILDES);
        else if (*at == '|')
            scan->open |= BAR;
        else if (*at == '\n')
            scan->open = 0;
        scan->braces += (unsigned)(*at == '{') - (unsigned)(*at == '}' && scan->braces > 0);
    }
    scan->counted = url > scan->counted ? url : scan->counted;
}

enum stop {
    NO_STOP,
    WEAK_STOP, /* it is passed over where the query plainly goes on */
    HARD_STOP,
    ESCAPE,
};

struct url {
    struct qs_url_scan *scan;
    const char *start;
    char opener; /* the byte before it */
    bool is_in_query;
    bool is_doubtful;
    size_t brackets;
    const char *weak; /* the first weak stop that has not been passed over */
};

static bool is_open(struct url *url, unsigned mark)
{
    count_marks(url->scan, url->start);
    return url->scan->open & mark;
}

/* A , or ; or |, which may stand between the items of a list. */
static enum stop stop_at_delimiter(struct url *url, char byte, struct qs_span after)
{
    if (byte == url->opener || (byte == '|' && (url->opener == '<' || is_open(url, BAR))))
        return HARD_STOP;
    const bool precedes_url = qs_scheme_size(after) > 0;
    const bool precedes_pair = byte != '|' && qs_key_and_eq_size(after) > 0;
    if (precedes_pair && byte == ',')
        count_marks(url->scan, url->start);
    if ((precedes_url && !url->is_in_query) || (precedes_pair && byte == ',' && url->scan->braces > 0))
        return HARD_STOP;
    url->is_doubtful |= url->is_in_query && !url->weak && (precedes_url || precedes_pair);
    return NO_STOP;
}

/* The URL's own delimiters. After a weak stop, only a new pair shows that it goes on. */
static enum stop stop_at_own_mark(struct url *url, char byte, struct qs_span after, const char **next)
{
    const bool may_start_pair = byte == (url->is_in_query ? '&' : '?');
    const size_t key = may_start_pair && (url->weak || url->is_doubtful) ? qs_key_and_eq_size(after) : 0;
    if (key > 0) {
        url->weak = NULL;
        url->is_doubtful = false;
        *next += key;
    } else if (url->weak && byte != '&' && (byte != ':' || qs_starts_with(after, QS_LITERAL("//")))) {
        return HARD_STOP;
    }
    url->is_in_query |= byte == '?' || byte == '#';
    return NO_STOP;
}

static bool reads_secrets(const struct url *url)
{
    return url->scan->reader->rules.is_secret != NULL;
}

/* In the middle of a text, only an & in the next word can show that the query goes on. */
static enum stop stop_at_blank(const struct url *url, struct qs_span after)
{
    const bool is_first = url->start == url->scan->text.data;
    if (!url->is_in_query)
        return is_first && qs_byte_at(after, 0) != '/' ? WEAK_STOP : HARD_STOP;
    if (is_first || reads_secrets(url))
        return WEAK_STOP;
    const struct qs_span word = qs_first(after, qs_min(after.size, LONGEST_EXPRESSION));
    const size_t ampersand = qs_find_any(word, QS_LITERAL(" &"));
    return ampersand > 0 && qs_byte_at(word, ampersand) == '&' &&
                   !qs_holds_byte(QS_LITERAL(".,;:!"), after.data[-2])
               ? WEAK_STOP
               : HARD_STOP;
}

/* What a template has between braces may hold blanks and quotes, as in ${a ? b : c}. */
static enum stop stop_at_opener(struct url *url, struct qs_span rest, const char **next)
{
    url->brackets++;
    if (rest.data[0] != '{')
        return NO_STOP;
    struct qs_span inside = qs_skip(qs_first(rest, qs_min(rest.size, LONGEST_EXPRESSION)), 1);
    inside.size = qs_find_any(inside, QS_LITERAL("{}&\\\n"));
    if (qs_byte_at(rest, inside.size + 1) == '}' && qs_holds_byte(inside, ' ') &&
        !qs_holds_byte(inside, '=') && !url->weak)
        *next = qs_end(inside);
    return NO_STOP;
}

static enum stop stop_at_closer(struct url *url, bool ends_word)
{
    if (url->brackets == 0)
        return reads_secrets(url) && !ends_word ? NO_STOP : WEAK_STOP;
    url->brackets--;
    return NO_STOP;
}

static enum stop stop_at_quote(const struct url *url, const char *at)
{
    if (url->brackets > 0) /* as in f={"a":1} */
        return NO_STOP;
    return at[-1] == '=' || (url->weak && *url->weak == '"') ? WEAK_STOP : HARD_STOP;
}

static enum stop stop_if_open(struct url *url, bool may_close, unsigned mark)
{
    return may_close && is_open(url, mark) ? HARD_STOP : NO_STOP;
}

static enum stop stop_at_character(const struct url *url, struct qs_span rest)
{
    if ((uint8_t)rest.data[0] < 0x80)
        return HARD_STOP;
    const bool may_start_sentence =
        !reads_secrets(url) && qs_is_alphanumeric(rest.data[-1]) && starts_in(unspaced, rest);
    return may_start_sentence || qs_starts_with_wide_mark(rest) ? WEAK_STOP : NO_STOP;
}

/* `*next` follows the byte that `rest` starts with. It may be moved on. */
QS_INLINE enum stop stop_at(struct url *url, struct qs_span rest, const char **next)
{
    const char byte = rest.data[0];
    const struct qs_span after = qs_skip(rest, 1);
    const bool ends_word = !qs_is_alphanumeric(qs_byte_at(after, 0));
    switch (byte) {
    case '\\':
        return qs_escape_size(rest, QS_TEXT_ESCAPES) ? ESCAPE : NO_STOP;
    case '&':
        if (qs_escape_size(rest, QS_TEXT_ESCAPES))
            return ESCAPE;
        if (qs_byte_at(after, 0) == '&' && !reads_secrets(url)) /* the shell's */
            return WEAK_STOP;
        return stop_at_own_mark(url, byte, after, next);
    case '=':
    case '?':
    case '#':
    case ':':
        return stop_at_own_mark(url, byte, after, next);
    case ' ':
        return stop_at_blank(url, after);
    case '(':
    case '[':
    case '{':
        return stop_at_opener(url, rest, next);
    case ')':
    case ']':
    case '}':
        return stop_at_closer(url, ends_word);
    case '"':
        return stop_at_quote(url, rest.data);
    case '<':
    case '>':
    case '`':
        return WEAK_STOP;
    case ',':
    case ';':
    case '|':
        return stop_at_delimiter(url, byte, after);
    case '\'':
        return stop_if_open(url, ends_word, APOSTROPHE);
    case '*':
        return stop_if_open(url, ends_word, STAR);
    case '~':
        return stop_if_open(url, qs_byte_at(after, 0) == '~', TILDES);
    default:
        return stop_at_character(url, rest);
    }
}

/* Final punctuation belongs to the sentence, unless a quote, a bracket or a delimiter ended the URL. */
static const char *without_punctuation(const struct url *url, const char *from, const char *stop)
{
    const char byte = qs_byte_at(qs_rest(url->scan->text, stop), 0);
    const char *end = stop;
    if (byte == '>' && qs_ends_with(qs_between(from, end), QS_LITERAL("--"))) /* the end of a comment */
        return end - 2;
    if (qs_holds_byte(QS_LITERAL("\"'`>)]},;|"), byte))
        return end;
    while (end > from &&
           (qs_holds_byte(QS_LITERAL(".,;:!?"), end[-1]) || (end[-1] == '_' && url->opener == '_')))
        end--;
    return end;
}

struct qs_url_end qs_find_url_end(struct qs_url_scan *scan, const char *start, const char *from,
                                  bool is_in_query)
{
    const char *const end = qs_end(scan->text);
    struct url url = {scan, start, (char)(start > scan->text.data ? start[-1] : '\0'), is_in_query, false,
                      0,    NULL};
    struct qs_cursor cursor =
        qs_cursor_in(scan->reader->rules.kernels, qs_between(from, end), &scan->reader->url_marks);
    const char *at = from;
    while ((at = qs_next_member(&cursor, at)) < end) {
        const char *next = at + 1;
        const enum stop stop = stop_at(&url, qs_between(at, end), &next);
        if (stop == ESCAPE)
            return (struct qs_url_end){.escape = at};
        if (stop == HARD_STOP)
            break;
        if (stop == WEAK_STOP && !url.weak)
            url.weak = at;
        at = next;
    }
    at = url.weak ? url.weak : at;
    return (struct qs_url_end){without_punctuation(&url, from, at), at, NULL, url.is_doubtful};
}

bool qs_is_one_url(const struct qs_field_reader *reader, struct qs_span line)
{
    struct qs_url_scan scan = {.reader = reader, .text = line, .field = reader->count};
    const bool is_query = qs_key_and_eq_size(line) > 0;
    const struct qs_url_end end = qs_find_url_end(&scan, line.data, line.data + 1, is_query);
    return end.stop == qs_end(line) && !end.is_doubtful && !(is_query && qs_holds_byte(line, '"'));
}
