#include "support/option_sets.h"

/* A call takes one entry from each list of its job. An entry is repeated to make it likelier. */
#define ONE_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

#define RECORDS ONE_OF("", "", "", "-0")
#define SOURCES \
    ONE_OF("", "", "", "--from query", "--from url", "--from fragment", "--from log", "--from cookie")
#define CHARSETS \
    ONE_OF("", "", "", "", "", "", "", "", "--charset latin1", "--charset shift_jis", "--charset iso-2022-jp")
#define REPAIRS ONE_OF("", "", "", "--invalid replace", "--invalid error")
#define SEPARATORS_AND(overlapping) \
    ONE_OF("", "", "", "", "", "--sep ; --eq :", "--sep &amp;", "--sep '; ' --eq =>", overlapping, \
           "--sep \xC3\xA9", "--sep + --eq ?")
#define SEPARATORS SEPARATORS_AND("--sep :: --eq =:")
#define WRITABLE_SEPARATORS SEPARATORS_AND("--sep :: --eq :=")
#define ENCODINGS ONE_OF("", "", "--rfc3986", "--form", "--plus --safe /:", "--verbatim")
#define TEXT_SOURCES \
    ONE_OF("", "", "", "", "--from text", "--from csv", "--from referer", "--from log", "--from .url")
#define ADDRESSES ONE_OF("", "", "", "--only *", "--only */s --only HTTP* --ignore-case")
#define BASES ONE_OF("", "", "", "--url /s", "--url http://h/?a=1#top")

static const char *const *const option_sets[JOB_TOTAL][8] = {
    [JOB_PERCENT] = {ONE_OF("unescape", "unescape --oneline", "unescape --invalid replace",
                            "unescape --invalid error", "escape", "escape --form", "escape --safe /\r"),
                     ONE_OF("", "--plus"), ONE_OF("", "-0", "--whole"), CHARSETS},
    [JOB_SPLIT] = {ONE_OF("parse", "parse -o pretty", "parse -o pairs", "parse -o lines", "parse -o sh",
                          "parse --dups array", "parse --dups last", "parse --max-keys 3", "get a",
                          "get --all --oneline b", "get --last -d none -k a -k key"),
                   SOURCES, SEPARATORS, ONE_OF("", "", "--no-plus", "--verbatim"), REPAIRS, RECORDS,
                   CHARSETS},
    [JOB_NESTED] = {ONE_OF("parse --nested -o json", "parse --nested -o pretty", "parse --dots -o json"),
                    ONE_OF("", "--dups first", "--dups last"), ONE_OF("", "--from query"), REPAIRS,
                    SEPARATORS},
    [JOB_EXPAND] = {ONE_OF("parse --deep", "parse --arrays comma -o pretty",
                           "parse --deep --arrays comma --dots"),
                    ONE_OF("", "--dups first", "--dups last"), SOURCES, REPAIRS, CHARSETS},
    [JOB_JSON] = {ONE_OF("stringify --from json", "stringify"), ONE_OF("", "--nested", "--dots"),
                  ONE_OF("", "--arrays repeat", "--arrays brackets", "--arrays index", "--arrays comma"),
                  ENCODINGS, WRITABLE_SEPARATORS, BASES, RECORDS, CHARSETS},
    [JOB_LINES] = {ONE_OF("stringify --from lines", "stringify"), ENCODINGS, WRITABLE_SEPARATORS, BASES,
                   RECORDS, CHARSETS},
    [JOB_EDIT] = {ONE_OF("edit --drop a", "edit --drop k* --drop b", "edit --keep *a*", "edit"),
                  ONE_OF("", "", "--set a=1", "--add b=x --set key="),
                  ONE_OF("", "", "--sort", "--canonical", "--no-plus"), SOURCES, WRITABLE_SEPARATORS, RECORDS,
                  CHARSETS},
    [JOB_EDIT_TEXT] = {ONE_OF("edit --drop a", "edit --drop k*,b", "edit --drop-trackers",
                              "edit --rename a=b --rename b=a", "edit --replace key=1", "edit --drop-empty",
                              "edit --keep a"),
                       ONE_OF("", "", "", "--default a=1", "--set b=(x)", "--sort"), ONE_OF("", "--deep"),
                       TEXT_SOURCES, ADDRESSES, RECORDS},
    [JOB_REPORT] = {ONE_OF("count -o tsv", "count a -o csv", "count -n 2 --last --field path -k key -o json",
                           "grep a", "grep -v key=*1*", "grep -c -k a -k b", "parse --field url --field line",
                           "get --invalid error key", "get --field host --field fragment -k a -o csv",
                           "get --field client --field time --field method --field status -o json",
                           "parse --field format --field keys --field hour --field .url",
                           "count a --where status!=404"),
                    TEXT_SOURCES, ADDRESSES, RECORDS, CHARSETS},
};

static const char *take_entry(const char *const *list, uint32_t *choice)
{
    uint32_t count = 1;
    while (list[count])
        count++;
    const char *entry = list[*choice % count];
    *choice /= count;
    return entry;
}

struct call choose_call(enum job job, uint32_t choice, struct qs_span input)
{
    static char words[256];
    char *at = words;
    for (size_t i = 0; i < sizeof *option_sets / sizeof **option_sets && option_sets[job][i]; i++)
        at = stpcpy(stpcpy(at, take_entry(option_sets[job][i], &choice)), " ");
    return (struct call){.words = words, .input = input, .to_terminal = choice % 5 == 4};
}
