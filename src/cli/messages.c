#include "cli/messages.h"

static const char *const messages[] = {
    [QS_OK] = "done",
    [QS_NO_MEMORY] = "out of memory",
    [QS_NEED_INPUT] = "more input is needed",

    [QS_TOO_LARGE] = "the record is over the limit of 64 MiB",
    [QS_TOO_DEEP] = "the record nests past the limit of 64 levels",
    [QS_SECRET_TOO_LONG] =
        "this secret does not end within the limit of 16 KiB, so later lines of it may not be hidden",
    [QS_TOO_TANGLED] = "quotes from here on are so broken that each reading hides more, past the limit of 16",
    [QS_QUERY_TOO_LARGE] =
        "the record's keys and values come to over the limit of 256 MiB, or of 8 MiB plus 32 times its size",
    [QS_ROWS_TOO_LARGE] =
        "with a field in each, the query's rows pass the limit of 8 MiB plus 32 times its URL's size",

    [QS_NOT_UTF8] = "the decoded text is not UTF-8; name its encoding with --charset",
    [QS_NOT_IN_CHARSET] = "the decoded text is not in the encoding that --charset names",
    [QS_CANNOT_CONVERT] = "the text is not UTF-8, or has a character that the --charset lacks",
    [QS_STRAY_PERCENT] = "a % is not followed by two hex digits",
    [QS_NUL_IN_RESULT] = "the result holds a NUL, which would end it early under -0; --oneline quotes it",
    [QS_NUL_IN_SHELL] = "a value holds a NUL, which no shell variable can",
    [QS_VERBATIM_SEPARATOR] = "a key or value holds its separator, and --verbatim cannot escape it",
    [QS_HASH_IN_URL] = "a new key or value holds a # that is not escaped, and that would end the URL's query",
    [QS_VERBATIM_LINE_END] = "a key or value holds a line end, and --verbatim cannot escape it",

    [QS_TITLE_OR_KEY] =
        "this word could be a title or a key, and is left as it is; give --from text or --from query",
    [QS_HOST_OR_KEY] = "this could be a host or a key; give --from url or --from query",
    [QS_CR_IN_RECORD] =
        "the line holds a carriage return; if those end lines here, convert them with: tr '\\r' '\\n'",
    [QS_BLANK_IN_LAST_PAIR] = ("the last pair holds a blank, where the URL may end, so it is left as it is; "
                               "give --from text if it does, or else --from url or query"),
    [QS_SECOND_URL] = ("the line may hold two URLs, so it is left as it is; give --from text if it does, or "
                       "else --from url or query"),
    [QS_COMMA_IN_LAST_PAIR] = ("the last pair holds a comma, where the URL may end, so it is left as it is; "
                               "give --from csv if it does, or else --from url or query"),
    [QS_BLANK_IN_CELL] =
        "the last pair of a cell holds a blank, where the URL may end, so it is left as it is",
    [QS_JOINED_IN_SCRIPT] = "a script adds to the end of a URL with +, so it is left as it is",
    [QS_CUTS_TEMPLATE] = "a pair holds part of a template, such as {% endif %}, so its URL is left as it is",
    [QS_DOUBTFUL_END_IN_TEXT] = ("the last pair of a URL holds a , or ; before another pair or URL, where it "
                                 "may end, so it is left as it is"),
    [QS_WHICH_URLS] =
        "this edit could change every URL in the text; choose with --only PATTERN, or all with --from text",
    [QS_WOULD_BREAK_TEXT] =
        "a new key or value holds a character that is not escaped, and that could end the URL in this text",
    [QS_PAIR_RUNS_INTO_SEP] = "a pair ends like the start of --sep, so no other can be put after it",

    [QS_JSON_AMONG_LINES] = "this is JSON among key=value lines; give --from json or --from lines",
    [QS_NOT_A_RECORD] = "expected an object, an array of objects, or an array of [key, value] pairs",
    [QS_NOT_A_PAIR] = "expected a [key, value] pair whose key is a string",
    [QS_RAGGED_ROW] = "the row has more or fewer cells than the header, or a quote that is not closed",
    [QS_NO_BASE] = "the record has no URL in the column or member that --url names",
    [QS_NO_BASE_COLUMN] =
        ("this is read as a header, and lacks the column that --url names; for a path, start that with ./"),
    [QS_NEEDS_NESTED] = "its value is nested, which needs --nested",
    [QS_BAD_INNER_NAME] = "an inner name that is empty or holds a bracket would read back as another shape",
    [QS_DOT_IN_NAME] = "under --dots, a name that holds a dot would read back as another shape",
    [QS_HALF_SURROGATE] = "a \\u escape is half of a surrogate pair",

    [QS_JSON_CUT_SHORT] = "the JSON ends too soon",
    [QS_JSON_WANTS_VALUE] = "expected a JSON value",
    [QS_JSON_WANTS_KEY] = "expected a key in double quotes",
    [QS_JSON_WANTS_COLON] = "expected ':'",
    [QS_JSON_WANTS_BRACE] = "expected ',' or '}'",
    [QS_JSON_WANTS_BRACKET] = "expected ',' or ']'",
    [QS_JSON_BAD_NUMBER] = "the number is not valid JSON",
    [QS_JSON_BAD_ESCAPE] = "the backslash starts no JSON escape",
    [QS_JSON_CONTROL_IN_STRING] = "a string is not closed, or holds a raw control character",
};

const char *status_message(enum qs_status status)
{
    return messages[status];
}
