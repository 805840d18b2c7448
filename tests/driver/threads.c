/* Seeded tests of the pipeline. Output, messages and status must not depend on the number of threads, or on
 * where blocks are cut. QS_TEST_SEED picks other inputs, and QS_TEST_ROUNDS says how many. */
#include "driver/block_check.h"
#include "support/driver.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(list) (sizeof(list) / sizeof *(list))
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Under --invalid error, those with a stray % are refused. */
static const char *const queries[] = {
    "a=1&b=%C3%A9",
    "q=x+y&token=s3cret&a=2",
    "/s?q=%0A&utm_source=n#top",
    "https://h.example/p?a[b]=1&q=50%",
    "b=%FF&a=%",
    "",
    "a=3\r",
    NULL,
};

/* Some of these change how later lines are read. */
static const char *const texts[] = {
    "::1 - - [02/Jan/2020:08:00:00 +0000] \"GET /s?q=a&token=t HTTP/1.1\" 200 5 \"http://r/?a=7\"",
    "See [this](/p?a=1&amp;q=f(1)) or https://h.example/?q=2&utm_id=50%.",
    "{\"url\":\"https:\\/\\/h.example\\/?q=3\\u0026a=%\",\"password\":\"p\"}",
    "#Fields: date cs-uri-stem cs-uri-query",
    "#Fields: cs-uri-query date",
    "2020-01-02 /s q=4&a=5",
    "Page,Views",
    "/p?q=6&a=1,200",
    "\"name\": \"token\",",
    "\"value\": \"v\"",
    "/s?q=7&a=8",
    "",
    NULL,
};

/* Each of these is a record that spans lines, for some command; some are cut short. */
static const char *const documents[] = {
    "{\n  \"method\": \"GET\",\n  \"url\": \"/s?q=1&a=2\",\n  \"referer\": \"/r?q=9\"\n}",
    "{\n  \"token\": [\n    \"s\",\n    7\n  ],\n\n  \"next\": \"/s?q=2\"\n}",
    "{\n  \"password\": {\n    \"cut\": \"/s?a=1",
    "password: |\n  s\n\n  s\nurl: /s?q=3",
    "env:\n- value: s\n  note: /s?a=1\n  name: TOKEN",
    "Cookie:\n- a=s\n- b=s",
    "SECRET=\"s\ns\"",
    "-----BEGIN PRIVATE KEY-----\nMIIB1\nMIIB2\n-----END PRIVATE KEY-----",
    "-----BEGIN PRIVATE KEY-----\nMIIB1",
    "--b\r\nContent-Disposition: form-data; name=\"token\"\r\n\r\ns\r\ns\r\n--b--\r",
    "<token>\ns\n</token>",
    "<input value=\"s\"\n  name=\"password\">",
    "see /s?q=4&a=5 too",
    "",
    NULL,
};

#define HAR_START "{\n \"log\": {\n  \"entries\": [\n"

static const char *const har_entries[] = {
    "   {\n    \"startedDateTime\": \"2027-01-02T10:00:00Z\",\n    \"request\": {\n     \"method\": "
    "\"GET\",\n"
    "     \"url\": \"http://h/?q=1&a=2\",\n     \"queryString\": [\n      {\n       \"name\": \"q\",\n"
    "       \"value\": \"1\"\n      },\n      {\n       \"name\": \"a\",\n       \"value\": \"2\"\n      }\n "
    "    ]\n    }\n   },",
    "   {\n    \"request\": {\n     \"headers\": [\n      {\n       \"value\": \"s\",\n       \"name\": "
    "\"Cookie\"\n      }\n"
    "     ],\n     \"url\": \"http://h/?q=3\",\n     \"method\": \"GET\"\n    }\n   },",
    "   {\n    \"request\": {\n     \"method\": \"GET\",\n     \"url\": \"http://h/?q=cut",
    NULL,
};

#define TABLE_START "id,url,password\n0,/s?q=0,s\n"

static const char *const rows[] = {
    "1,/s?q=1&a=2,s",
    "2,\"/s?q=2,3\",\"s\ns\"",
    "\"3\n4,/s?q=4,s\n\",/s?a=1,\"\"\"s\"\"\n\n\"",
    "5,\"see /s?q=5\r\nand /s?a=6\",s\r",
    "6,\"/s?q=cut",
    "",
    NULL,
};

#define SPANNING_COMMANDS \
    LIST("parse --field line --field time", "get q", "edit --drop a", "count", "grep -n q", "redact", \
         "redact --check")

static const char *const json[] = {
    "{\"a\":1,\"b\":\"x y\"}",
    "{\n  \"a\": [1, 2],\n  \"c\": null\n}",
    "[{\"a\":1},\n{\"b\":2}]",
    "{\"a\":{\"b\":1}}",
    "{\"a\":nul}",
    "{\"cut\":",
    "[[\"a\",\"1\"]] {}",
    NULL,
};

static const char *const assignments[] = {"a=1", "b = x y", "$'c\\n'=2", "--", "--", "{\"a\":1}", "", NULL};

static const struct {
    const char *start;
    const char *const *lines;
    const char *const *commands;
} scenarios[] = {
    {"", queries,
     LIST("escape", "escape --whole", "escape --charset latin1", "unescape", "unescape --invalid error",
          "unescape --oneline", "parse --invalid error", "parse -o lines", "parse --nested -o pretty",
          "parse -0", "get q --invalid error", "edit --set a=9 --sort", "count --invalid error", "grep a=1",
          "redact")},
    {"", texts,
     LIST("parse --invalid error", "parse --field line", "get --field line --field time -k q -o csv",
          "edit --drop a", "edit --add z=1", "count", "count q", "grep q", "grep -vc a", "redact")},
    {"", documents, SPANNING_COMMANDS},
    {HAR_START, har_entries, SPANNING_COMMANDS},
    {TABLE_START, rows, SPANNING_COMMANDS},
    {"", json, LIST("stringify", "stringify --nested")},
    {"", assignments, LIST("stringify", "stringify --from lines")},
};

static uint64_t random_state;

static uint32_t random_below(uint32_t limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 33) % limit;
}

static unsigned long setting(const char *name, unsigned long preset)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : preset;
}

static void start_input(struct qs_buffer *input)
{
    input->size = 0;
    if (random_below(4) == 0)
        qs_append(input, QS_LITERAL("\xEF\xBB\xBF"));
}

static void make_input(struct qs_buffer *input, const char *start, const char *const *lines)
{
    uint32_t kinds = 1;
    while (lines[kinds])
        kinds++;
    start_input(input);
    qs_append(input, qs_string(start));
    for (uint32_t count = 50 + random_below(150); count > 0; count--) {
        qs_append(input, qs_string(lines[random_below(kinds)]));
        if (count > 1 || random_below(2))
            qs_append_byte(input, '\n');
    }
}

/* Frees `outcome`. */
static void require_same(const struct outcome *expected, struct outcome outcome, struct call call)
{
    if (outcome.status != expected->status ||
        !qs_equal(qs_contents(&outcome.output), qs_contents(&expected->output)) ||
        !qs_equal(qs_contents(&outcome.messages), qs_contents(&expected->messages))) {
        (void)fprintf(stderr, "qs %s differs with %zu threads, blocks of %zu and a %s, for:\n%.*s\n",
                      call.words, call.jobs, call.block_size, call.from_file ? "file" : "pipe",
                      (int)call.input.size, call.input.data);
        abort();
    }
    free_outcome(&outcome);
}

/* A note may depend on where blocks are cut, but not on the threads. */
static void require_one_outcome(const char *words, struct qs_span input)
{
    struct call call = {.words = words, .input = input};
    struct outcome expected = run_call(call);
    call.block_size = 1 + random_below(random_below(2) ? 40 : 400);
    call.from_file = random_below(2);
    require_same(&expected, run_call(call), call);
    free_outcome(&expected);

    call.keeps_notes = true;
    expected = run_call(call);
    call.jobs = 7;
    require_same(&expected, run_call(call), call);
    free_outcome(&expected);
}

/* Lines of every length around the record limits that require_right_blocks picks. */
static void make_ragged_input(struct qs_buffer *input)
{
    static const char *const ends[] = {"\n", "\n", "\r\n", "\r", "", "\n\n"};
    start_input(input);
    for (uint32_t count = random_below(12); count > 0; count--) {
        for (uint32_t size = random_below(random_below(2) ? 10 : 110); size > 0; size--)
            qs_append_byte(input, (char)(random_below(40) ? 'a' + random_below(26) : 0));
        qs_append(input, qs_string(ends[random_below(COUNT_OF(ends))]));
    }
}

int main(void)
{
    random_state = setting("QS_TEST_SEED", 1);
    struct qs_buffer input = {0};
    for (unsigned long rounds = setting("QS_TEST_ROUNDS", 20); rounds > 0; rounds--) {
        for (int i = 0; i < 200; i++) {
            make_ragged_input(&input);
            require_right_blocks(qs_contents(&input), random_below(1U << 24));
        }
        for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
            make_input(&input, scenarios[i].start, scenarios[i].lines);
            for (const char *const *words = scenarios[i].commands; *words; words++)
                require_one_outcome(*words, qs_contents(&input));
        }
    }
    qs_buffer_free(&input);
    return EXIT_SUCCESS;
}
