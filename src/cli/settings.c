#include "cli/settings.h"

#include "cli/report.h"

#include <errno.h>

static bool reads_cookies(const struct arguments *arguments)
{
    return given(arguments, OPTION_FROM) && qs_equal(arguments->texts[OPTION_FROM], QS_LITERAL("cookie"));
}

struct qs_syntax syntax_of(const struct arguments *arguments)
{
    static const char semicolon[1 + QS_PADDING] = ";";
    return (struct qs_syntax){reads_cookies(arguments) && !given(arguments, OPTION_SEP)
                                  ? qs_string(semicolon)
                                  : arguments->texts[OPTION_SEP],
                              arguments->texts[OPTION_EQ]};
}

const struct qs_charset *charset_of(const struct arguments *arguments, enum qs_direction direction)
{
    static struct qs_charset charsets[2];
    if (!given(arguments, OPTION_CHARSET))
        return NULL;
    struct qs_span name = arguments->texts[OPTION_CHARSET];
    /* To iconv, no name means the locale's, and //IGNORE is leave to lose characters. */
    errno = EINVAL;
    if (name.size > 0 && !qs_holds_byte(name, '/') &&
        qs_charset_load(&charsets[direction], name.data, direction))
        return &charsets[direction];
    if (errno == ENOMEM)
        quit_out_of_memory();
    if (errno != EINVAL)
        quit(EXIT_FAILED, "cannot convert %s: %s", quoted(name), strerror(errno));
    quit(EXIT_USAGE,
         "unknown --charset %s; give a label of the WHATWG Encoding Standard, or a name that iconv -l lists",
         quoted(name));
}

struct qs_encoding encoding_of(const struct arguments *arguments)
{
    enum qs_style style = QS_STYLE_NODE;
    if (given(arguments, OPTION_RFC3986) || given(arguments, OPTION_CANONICAL))
        style = QS_STYLE_RFC3986;
    else if (given(arguments, OPTION_FORM))
        style = QS_STYLE_FORM;
    else if (given(arguments, OPTION_VERBATIM))
        style = QS_STYLE_VERBATIM;
    struct qs_syntax syntax = syntax_of(arguments);
    struct qs_encoding encoding =
        qs_encoding_for(style, given(arguments, OPTION_PLUS), arguments->texts[OPTION_SAFE].data,
                        command_takes(arguments->command, OPTION_SEP) ? &syntax : NULL);
    if (arguments->choices[OPTION_ARRAYS] == QS_ARRAYS_COMMA && style != QS_STYLE_VERBATIM)
        qs_set_remove(&encoding.safe, ',');
    return encoding;
}

struct qs_repair_rules repair_rules_of(const struct arguments *arguments)
{
    return (struct qs_repair_rules){
        .charset = charset_of(arguments, QS_TO_UTF8),
        .invalid = (enum qs_invalid)arguments->choices[OPTION_INVALID],
        .terminal = arguments->to_terminal,
    };
}

struct qs_splitting splitting_of(const struct arguments *arguments)
{
    bool decodes = !given(arguments, OPTION_VERBATIM);
    return (struct qs_splitting){
        .syntax = syntax_of(arguments),
        .decoding = {.percent = decodes,
                     .plus = decodes && !given(arguments, OPTION_NO_PLUS) && !reads_cookies(arguments)},
        .repair = repair_rules_of(arguments),
        .max_keys = whole_number(arguments, OPTION_MAX_KEYS, SIZE_MAX),
        .wants_raw = arguments->command == EDIT,
    };
}

struct qs_stringify_rules stringify_rules_of(const struct arguments *arguments)
{
    return (struct qs_stringify_rules){
        .syntax = syntax_of(arguments),
        .encoding = encoding_of(arguments),
        .verbatim = given(arguments, OPTION_VERBATIM),
        .charset = charset_of(arguments, QS_FROM_UTF8),
        .base = given(arguments, OPTION_URL) ? qs_trim(arguments->texts[OPTION_URL]) : (struct qs_span){0},
        .line_end = line_end(arguments),
    };
}
