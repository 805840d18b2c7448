#include "unit/samples.h"

#include "codec/base/status.h"
#include "codec/text/utf8.h"

#define ANY_OF(list) qs_string((list)[random_number() % (sizeof(list) / sizeof *(list))])

static const char *const characters[] = {
    "\xC2\x80",     "\xC3\xA9",     "\xDF\xBF",         "\xE0\xA0\x80",     "\xED\x9F\xBF",
    "\xEE\x80\x80", "\xEF\xBB\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF", "a",
};
static const char *const broken_characters[] = {
    "\x80",
    "\xC1\xBF",
    "\xC3",
    "\xE0\x9F\xBF",
    "\xE2\x82",
    "\xED\xA0\x80",
    "\xF0\x9F\x98",
    "\xF0\x8F\xBF\xBF",
    "\xF5\x80\x80\x80",
    "\xF4\x90\x80\x80",
    "\xFF",
};
static const char *const escapes[] = {
    "%",   "%4",  "%41", "%61", "%2f", "%26", "%3D", "%25", "%00",    "%0A",       "%20", "%22", "%23",
    "%5B", "%7B", "%C3", "%A9", "%FF", "%FE", "%g0", "%0G", "%C3%A9", "%E2%82%AC", "+",   "%1B",
};
static const char *const pair_parts[] = {
    "&",  "&",    "&",     "=",  "=",  "&a=", "&b=", "&key=", "a",          "b",        "1",
    "\n", "\r\n", "&amp;", "; ", "=>", ":",   "::",  ",",     "%2F%3Fa%3D", "=%5B1%5D",
};
static const char *const surroundings[] = {
    "\nhttps://h/p?", "\n/s?",       "?",     "#", "#/r?", "/",  " ", "\t", "\r",
    "\"GET /s?",      " HTTP/1.1\"", "\n{\"", "<", ".",    "\\", "'",
};
static const char *const text_parts[] = {
    " https://h/s?a=1",
    " /s?key=",
    "www.h/",
    "&a=",
    "&b=",
    "&key=1",
    "&amp;a=",
    "\\u0026b=",
    "&utm_id=",
    "&%6Bey=",
    "%2F%3Fa%3D1%26b%3D",
    "#a=",
    " ",
    "\"",
    "\\\"",
    "'",
    "](",
    ")",
    "<a href=\"",
    "\">",
    ",",
    ";",
    "|",
    ".",
    "\xE3\x80\x82",
    "\n",
    "\n",
    "\r\n",
    "\n{\"u\":\"",
    "\n::1 - - [02/Jan/2027:10:00:00 +0000] \"GET /s?",
    " HTTP/1.1\" 200 ",
    "\n#Fields: date cs-uri-query cs(Referer)\n",
    "\n{\"method\":\"GET\",\"url\":\"/s?",
    "\n{\n  \"url\": \"/s?",
    "\",\n  \"status\": 200\n}\n",
    "\nat=info method=GET url=/s?",
    "\nid,url\n1,\"/s?",
    "\nurl: '/s?",
    "\ncurl -d 'b=1",
};
static const char *const path_parts[] = {
    "&a",  "&a", "&b", "[]",      "[]",          "[0]",  "[1]", "[2]", "[a]",
    "[b]", "=",  "=1", "%5B0%5D", "[999999999]", "[01]", ".a",  ".0",
};
static const char *const line_parts[] = {
    "\n", "\n", "\r\n", "\n--\n", "=",     "=",  "a", " ",   "\t",
    "#",  "$'", "'",    "\\n",    "\\x41", "\\", "{", "[\"", "$'a='",
};
static const char *const json_plain[] = {
    "\"\"",
    "\"a b&c\"",
    "\"\\n\\\"\\\\\"",
    "\"\\u00e9\\ud83d\\ude00\"",
    "\"\xC3\xA9\"",
    "0",
    "-1.50e+3",
    "true",
    "false",
    "null",
    "\"a string that is long enough to reach from one vector into the next one\"",
};
static const char *const json_keys[] = {"\"a\"", "\"b\"",   "\"k\\u0065y\"",
                                        "\"\"",  "\"a[]\"", "\"some longer key=\""};
static const char *const json_spaces[] = {"", "", "", "", " ", "\n", "\r\n  "};
static const char *const json_damage[] = {"",  "\"", "\\", "{",       "}", "[",   "]",
                                          ",", ":",  "\n", "\\ud800", "0", "\n[", "\n{"};

static uint64_t state;
static struct qs_buffer sample;

void seed_samples(uint64_t seed)
{
    state = seed;
}

/* The high half of Knuth's 64-bit linear congruence. */
uint32_t random_number(void)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static bool one_in(uint32_t count)
{
    return random_number() % count == 0;
}

const char *random_word(const char *letters, size_t longest)
{
    static char word[64];
    size_t size = random_number() % (longest + 1);
    for (size_t i = 0; i < size; i++)
        word[i] = letters[random_number() % strlen(letters)];
    word[size] = '\0';
    return word;
}

static void add(struct qs_span text)
{
    qs_append(&sample, text);
}

static void add_unusual_part(void)
{
    if (one_in(8))
        qs_append_byte(&sample, (char)(one_in(4) ? 0 : random_number()));
    else if (one_in(4))
        add(one_in(2) ? ANY_OF(characters) : ANY_OF(broken_characters));
    else
        add(one_in(3) ? ANY_OF(surroundings) : ANY_OF(escapes));
}

/* About as deep as the limit, on either side of it. */
static void add_deep_array(void)
{
    uint32_t depth = QS_MAX_DEPTH - 4 + random_number() % 8;
    for (uint32_t i = 0; i < 2 * depth; i++)
        qs_append_byte(&sample, i < depth ? '[' : ']');
}

static void add_json_value(unsigned depth);

static void add_json_container(const char *brackets, unsigned depth)
{
    qs_append_byte(&sample, brackets[0]);
    for (uint32_t left = random_number() % 4; left > 0; left--) {
        add(ANY_OF(json_spaces));
        if (brackets[0] == '{') {
            add(ANY_OF(json_keys));
            add(QS_LITERAL(":"));
        }
        add_json_value(depth + 1);
        add(qs_string(left > 1 ? "," : ""));
    }
    qs_append_byte(&sample, brackets[1]);
}

static void add_json_value(unsigned depth)
{
    add(ANY_OF(json_spaces));
    if (one_in(60))
        add(ANY_OF(json_damage));
    if (one_in(200))
        add_deep_array();
    else if (depth < 5 && one_in(depth * depth + 1))
        add_json_container(one_in(3) ? "[]" : "{}", depth);
    else
        add(ANY_OF(json_plain));
    add(ANY_OF(json_spaces));
}

static void add_part(enum sample_kind kind)
{
    if (kind == SAMPLE_JSON) {
        add_json_value(0);
        add(QS_LITERAL("\n"));
    } else if (one_in(16)) {
        add(qs_string(random_word("aF9z", 63))); /* moves what follows to another place in its vector */
    } else if (kind == SAMPLE_UTF8) {
        add(one_in(40) ? ANY_OF(broken_characters) : ANY_OF(characters));
    } else if (kind == SAMPLE_BYTES || one_in(kind == SAMPLE_QUERIES ? 3 : 12)) {
        add_unusual_part();
    } else if (kind == SAMPLE_QUERIES) {
        add(ANY_OF(pair_parts));
    } else if (kind == SAMPLE_TEXT) {
        add(ANY_OF(text_parts));
    } else {
        add(kind == SAMPLE_NESTED ? ANY_OF(path_parts) : ANY_OF(line_parts));
    }
}

/* Most are a few vectors long. Some fill more than one batch, and some are all one record. */
struct qs_span random_sample(enum sample_kind kind)
{
    size_t longest = one_in(200) ? 40000 : 300;
    bool is_one_line = one_in(4);
    do {
        sample.size = 0;
        for (size_t size = random_number() % longest; sample.size < size;)
            add_part(kind);
        for (size_t i = 0; is_one_line && i < sample.size; i++)
            if (sample.data[i] == '\n')
                sample.data[i] = kind == SAMPLE_JSON ? ' ' : '&';
    } while (qs_starts_with_utf16_bom(qs_contents(&sample)));
    return qs_contents(&sample);
}
