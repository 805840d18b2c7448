#include "cli/catalog.h"

/* The tables are laid out by hand, a field to a line. */
/* clang-format off */
const struct command_info command_table[COMMAND_COUNT] = {
    [ESCAPE] = {"escape", "[TEXT...]", "percent-encode text",
        "Leaves A-Z a-z 0-9 -_.~!*'() as they are. With no TEXT, reads lines from stdin.",
        {"qs escape 'a b&c'",
         "qs escape --safe / '/my files/a.txt'",
         "qs escape --whole < notes.txt"}},
    [UNESCAPE] = {"unescape", "[TEXT...]", "decode percent-encoded text",
        "Leaves + and a stray % as they are. With no TEXT, reads lines from stdin.",
        {"qs unescape 'a%20b%26c'",
         "qs unescape --plus --charset latin1 'caf%E9+noir'",
         "qs unescape --oneline < access.log"}},
    [PARSE] = {"parse", "[RECORD...]", "turn a query, URL or log line into JSON or lines",
        "With no RECORD, reads lines from stdin.",
        {"qs parse 'https://shop.example/s?q=red+shoes&size=9&size=10'",
         "qs parse --nested 'f[size][]=9'",
         "qs parse -o lines < access.log"}},
    [GET] = {"get", "KEY [RECORD...]", "print the value of a key",
        "The status is 1 if no record has it. With no RECORD, reads lines from stdin.",
        {"qs get q 'https://shop.example/s?q=red+shoes'",
         "qs get --oneline q < access.log | sort | uniq -c | sort -rn",
         "qs get -k utm_source -k utm_medium < access.log"}},
    [STRINGIFY] = {"stringify", "[KEY=VALUE... | JSON...]", "make a query from pairs or JSON",
        "With no operand, reads JSON or key=value lines from stdin.",
        {"qs stringify --url https://shop.example/s 'q=red shoes' page=2",
         "qs stringify --nested '{\"f\":{\"size\":[9,10]}}'",
         "qs parse 'a=1&b=2' | jq '.b = \"x y\"' | qs stringify"}},
    [EDIT] = {"edit", "[RECORD...]", "change a query, and nothing around it",
        "With no RECORD, reads lines from stdin.",
        {"qs edit --drop 'utm_*' --set page=2 'https://shop.example/s?q=a&utm_id=7'"}},
    [LISTEN] = {"listen", "", "parse the queries and forms that arrive over HTTP",
        "Prints a record for each request, and then answers it with 200.",
        {"qs listen --port 3000 --envelope",
         "qs listen --path /callback --count 1 --timeout 120 -o sh"}},
};

#define IN(command) (1U << (command))
#define EVERY (IN(COMMAND_COUNT) - 1)
#define WRITERS (IN(ESCAPE) | IN(STRINGIFY) | IN(EDIT))
#define SHAPERS (IN(PARSE) | IN(LISTEN))
#define WITH_PAIRS (EVERY & ~IN(ESCAPE) & ~IN(UNESCAPE))
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

const struct option_info option_table[OPTION_TOTAL] = {
    [OPTION_ALL] = {"all", 'a', .commands = IN(GET),
        .help = "print every value of the key",
        .manual = "Print every value of the key, a line each, not only the first."},
    [OPTION_LAST] = {"last", .commands = IN(GET),
        .help = "print the last value, not the first",
        .manual = "Print the last value of the key, not the first."},
    [OPTION_DEFAULT] = {"default", 'd', .commands = IN(GET), .argument = "TEXT",
        .help = "print TEXT where the key is missing",
        .manual = "Print TEXT where the key is missing. That counts as found, so with `-k` every record gives a row."},
    [OPTION_KEY] = {"key", 'k', true, IN(GET), "KEY",
        .help = "add a tab-separated column; takes no KEY operand",
        .manual = "Add a column. Every operand is then a record, and each record that has one of the keys gives a row: "
                  "the values between tabs, quoted as for `--oneline`, a missing one empty or `--default`."},

    [OPTION_KEEP] = {"keep", 0, true, IN(EDIT), "PATTERN",
        .help = "keep only keys that match (* is any text)",
        .manual = "Drop the pairs whose key matches no `--keep`."},
    [OPTION_DROP] = {"drop", 0, true, IN(EDIT), "PATTERN",
        .help = "drop keys that match",
        .manual = "Drop the pairs whose key matches."},
    [OPTION_SET] = {"set", 0, true, IN(EDIT), "KEY=VALUE",
        .help = "replace the key's value, or add it",
        .manual = "Replace the first pair with this key where it stands and drop the others, or add one at the end."},
    [OPTION_ADD] = {"add", 0, true, IN(EDIT), "KEY=VALUE",
        .help = "add a pair at the end",
        .manual = "Add a pair at the end."},
    [OPTION_SORT] = {"sort", .commands = IN(EDIT),
        .help = "sort by key",
        .manual = "Sort by decoded key, byte by byte. Pairs with one key stay in their order."},
    [OPTION_CANONICAL] = {"canonical", .commands = IN(EDIT),
        .help = "encode and sort for signing (AWS, OAuth 1)",
        .manual = "Write every pair as `key=value` in `--rfc3986`, sorted by encoded key and then by value, "
                  "as AWS Signature Version 4 and OAuth 1 ask."},

    [OPTION_HOST] = {"host", .commands = IN(LISTEN), .argument = "ADDRESS", .preset = "127.0.0.1",
        .help = "IP address to listen on",
        .manual = "The IPv4 or IPv6 address to listen on, or `localhost`."},
    [OPTION_PORT] = {"port", .commands = IN(LISTEN), .argument = "N", .preset = "8080",
        .help = "port; 0 picks a free one",
        .manual = "The port; 0 picks a free one. The address in use is printed on stderr."},
    [OPTION_PATH] = {"path", .commands = IN(LISTEN), .argument = "PATH",
        .help = "answer other paths with 404",
        .manual = "Take only this path, which starts with `/` and may come percent-encoded. Others get 404."},
    [OPTION_COUNT] = {"count", 'c', .commands = IN(LISTEN), .argument = "N",
        .help = "exit after N records",
        .manual = "Exit after N records, once the last reply is sent. 0, the default, sets no limit."},
    [OPTION_TIMEOUT] = {"timeout", .commands = IN(LISTEN), .argument = "SECONDS",
        .help = "stop waiting; status 1 if short of --count",
        .manual = "Exit after this long. The status is 1 if there is a `--count` and it was not reached."},
    [OPTION_REPLY] = {"reply", .commands = IN(LISTEN), .argument = "TEXT", .preset = "OK",
        .help = "body of the reply",
        .manual = "The body of each 200 reply, which is plain text."},
    [OPTION_ENVELOPE] = {"envelope", .commands = IN(LISTEN),
        .help = "show method, path, query and form apart",
        .manual = "In the JSON formats, write an object with the members `method`, `path`, `query` and `form`. "
                  "The path is not decoded."},
    [OPTION_KEEP_ALIVE_TIMEOUT] = {"keep-alive-timeout", .commands = IN(LISTEN), .argument = "SECONDS", .preset = "5",
        .help = "time a connection may idle",
        .manual = "The time that the `Keep-Alive` header gives. A connection that is idle, or does not read its "
                  "replies, is closed one second later than that."},
    [OPTION_HEADERS_TIMEOUT] = {"headers-timeout", .commands = IN(LISTEN), .argument = "SECONDS", .preset = "60",
        .help = "time for a request's head",
        .manual = "The time from a request's first byte to the end of its head; then 408. "
                  "A connection that never sends a byte is closed after this long, without a reply."},
    [OPTION_REQUEST_TIMEOUT] = {"request-timeout", .commands = IN(LISTEN), .argument = "SECONDS", .preset = "300",
        .help = "time for a whole request",
        .manual = "The time from a request's first byte to the end of its body; then 408."},

    [OPTION_URL] = {"url", 'u', .commands = IN(STRINGIFY), .argument = "BASE",
        .help = "add the pairs to this URL",
        .manual = "Print BASE with the pairs added to its query, before any fragment."},
    [OPTION_ARRAYS] = {"arrays", .commands = IN(STRINGIFY), .argument = "HOW",
        .choices = CHOICES("repeat", "brackets", "index", "comma"),
        .help = "how to write arrays",
        .manual = "How to write an array of plain values: `repeat` (the default) gives `a=1&a=2`, `brackets` gives "
                  "`a[]=1&a[]=2`, `index` (the default with `--nested`) gives `a[0]=1&a[1]=2`, and `comma` gives "
                  "`a=1,2`. Brackets are escaped like any other byte. Under `comma`, a comma in a value is always "
                  "escaped, and the joining one never. An array that holds deeper values always uses its indexes."},
    [OPTION_INPUT_FORMAT] = {"from", .commands = IN(STRINGIFY), .argument = "WHAT",
        .choices = CHOICES("auto", "json", "lines"), .preset = "auto",
        .help = "input type",
        .manual = "Whether the input is `json` or `lines`. With `auto`, it is JSON if it starts with `{` or `[`."},

    [OPTION_OUTPUT] = {"output", 'o', .commands = SHAPERS, .argument = "FORMAT",
        .choices = CHOICES("json", "pretty", "pairs", "lines", "sh"),
        .help = "output format",
        .manual = "One of `json`, `pretty`, `pairs`, `lines` and `sh`, which are shown under OUTPUT FORMATS. "
                  "The default is `pretty` on a terminal, and `json` elsewhere."},
    [OPTION_DUPS] = {"dups", .commands = SHAPERS, .argument = "HOW",
        .choices = CHOICES("group", "array", "first", "last"), .preset = "group",
        .help = "repeated keys",
        .manual = "What a repeated key gives. With `group`, an array, only when it repeats. With `array`, every key "
                  "gives an array, for a stable shape; flat JSON objects only. With `first` or `last`, one value, "
                  "at the key's first place."},
    [OPTION_PREFIX] = {"prefix", .commands = SHAPERS, .argument = "NAME", .preset = "QS_",
        .help = "start of each name in -o sh",
        .manual = "The start of each name in `-o sh`. It must be a shell name that ends in `_`, "
                  "so that no input can set a variable such as PATH."},
    [OPTION_MAX_KEYS] = {"max-keys", .commands = SHAPERS, .argument = "N",
        .help = "read only the first N pairs",
        .manual = "Read only the first N pairs of each record. 0, the default, reads all."},
    [OPTION_NESTED] = {"nested", .commands = SHAPERS | IN(STRINGIFY),
        .help = "a[b][0]=c stands for nested JSON",
        .manual = "Keys such as `a[b][0]` stand for nested objects and arrays; see NESTED KEYS."},
    [OPTION_FROM] = {"from", .commands = IN(PARSE) | IN(GET) | IN(EDIT), .argument = "WHAT",
        .choices = CHOICES("auto", "query", "url", "fragment", "log"), .preset = "auto",
        .help = "record type",
        .manual = "Where the query is in each record: `auto`, `query`, `url`, `fragment` or `log`; "
                  "see FINDING THE QUERY."},
    [OPTION_ONELINE] = {"oneline", .commands = IN(UNESCAPE) | IN(GET),
        .help = "quote what would break a line, as $'a\\nb'",
        .manual = "Write a result in quoted form if it holds a control byte or starts with `$'`, "
                  "so that each result is one line."},
    [OPTION_SEP] = {"sep", .commands = WITH_PAIRS, .argument = "TEXT", .preset = "&",
        .help = "text between pairs",
        .manual = "The text between pairs. Neither it nor `--eq` may be empty, hold `%`, start with a letter or "
                  "digit, or hold the other. The first byte of each is always escaped in keys and values; "
                  "if that is `+`, a space is always written as `%20`."},
    [OPTION_EQ] = {"eq", .commands = WITH_PAIRS, .argument = "TEXT", .preset = "=",
        .help = "text between key and value",
        .manual = "The text between a key and its value."},
    [OPTION_PLUS] = {"plus", 'p', .commands = WRITERS | IN(UNESCAPE),
        .help = "+ stands for a space",
        .manual = "Write a space as `+`. For `unescape`, read `+` as a space."},
    [OPTION_NO_PLUS] = {"no-plus", .commands = WITH_PAIRS & ~IN(STRINGIFY),
        .help = "+ is a plus sign, not a space",
        .manual = "Read `+` as itself, not as a space."},
    [OPTION_RFC3986] = {"rfc3986", .commands = WRITERS,
        .help = "escape !*'() too, as AWS and OAuth 1 ask",
        .manual = "Leave only letters, digits and `-_.~` as they are, as AWS and OAuth 1 ask."},
    [OPTION_FORM] = {"form", .commands = WRITERS,
        .help = "escape as browsers' forms do",
        .manual = "Leave only letters, digits and `-_.*` as they are, and write a space as `+`, as browsers' forms do."},
    [OPTION_SAFE] = {"safe", .commands = WRITERS, .argument = "CHARS",
        .help = "leave these characters as they are",
        .manual = "Leave these ASCII characters as they are too. They cannot include `%`, or `+` where that means a space."},
    [OPTION_VERBATIM] = {"verbatim", .commands = WITH_PAIRS,
        .help = "decode and encode nothing",
        .manual = "Decode and encode nothing. A key or value that would break the query, by holding its separator "
                  "or a line end, or a `#` in a URL, is refused."},
    [OPTION_INVALID] = {"invalid", .commands = IN(UNESCAPE) | IN(GET) | SHAPERS, .argument = "HOW",
        .choices = CHOICES("keep", "replace", "error"), .preset = "keep",
        .help = "invalid bytes",
        .manual = "What becomes of decoded bytes that are not UTF-8, or not in the `--charset`. With `keep` they are "
                  "written exactly, or as `%HH` in JSON and under `--charset`. With `replace` they become U+FFFD, as "
                  "in Node and browsers. With `error` the record is refused, and so is one with a stray `%` "
                  "anywhere in its query, even past `--max-keys`."},
    [OPTION_CHARSET] = {"charset", .commands = EVERY, .argument = "NAME",
        .help = "the escaped bytes are in NAME, not UTF-8",
        .manual = "The escaped bytes are in this encoding, by any name that `iconv -l` lists. An empty name, or one "
                  "with a `/` such as `//IGNORE`, is a usage error. Plain text is always UTF-8, and is refused if "
                  "the encoding cannot hold it."},
    [OPTION_NULL] = {"null", '0', .commands = EVERY,
        .help = "records and results end in NUL",
        .manual = "Records on stdin, and lines on stdout, end in NUL, and no other byte is special. "
                  "A result of `unescape` or `get` that holds a NUL is refused, unless `--oneline` quotes it."},
    [OPTION_WHOLE] = {"whole", .commands = IN(ESCAPE) | IN(UNESCAPE),
        .help = "stdin is one record; add no line end",
        .manual = "All of stdin is one record, byte for byte, and no line end is added to a result."},
    [OPTION_HELP] = {"help", 'h', .commands = EVERY,
        .help = "show the options and some examples",
        .manual = "Show the command's options and some examples."},
};
