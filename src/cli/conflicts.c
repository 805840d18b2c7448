#include "cli/conflicts.h"

#include "cli/report.h"
#include "cli/settings.h"
#include "codec/base/ascii.h"

static const enum option_id opposites[][2] = {
    {OPTION_NULL, OPTION_WHOLE},         {OPTION_RFC3986, OPTION_FORM},
    {OPTION_NO_PLUS, OPTION_PLUS},       {OPTION_NO_PLUS, OPTION_FORM},
    {OPTION_VERBATIM, OPTION_RFC3986},   {OPTION_VERBATIM, OPTION_FORM},
    {OPTION_VERBATIM, OPTION_PLUS},      {OPTION_VERBATIM, OPTION_SAFE},
    {OPTION_CANONICAL, OPTION_VERBATIM}, {OPTION_CANONICAL, OPTION_FORM},
    {OPTION_CANONICAL, OPTION_PLUS},     {OPTION_CANONICAL, OPTION_SAFE},
    {OPTION_ALL, OPTION_LAST},           {OPTION_ALL, OPTION_KEY},
    {OPTION_RAW, OPTION_ONELINE},        {OPTION_EDIT_DEEP, OPTION_VERBATIM},
    {OPTION_CHECK, OPTION_IN_PLACE},     {OPTION_INNER_KEYS, OPTION_VERBATIM},
};

static void forbid(bool condition, const char *message)
{
    if (condition)
        quit(EXIT_USAGE, "%s", message);
}

static void check_separator(const struct arguments *arguments, enum option_id option, enum option_id other)
{
    struct qs_span text = arguments->texts[option];
    const char *name = option_table[option].name;
    if (text.size == 0 || qs_holds_byte(text, '%') || qs_is_alphanumeric(text.data[0]))
        quit(EXIT_USAGE, "--%s cannot be empty, hold %%, or start with a letter or digit", name);
    if (qs_holds(text, arguments->texts[other]) && arguments->texts[other].size > 0)
        quit(EXIT_USAGE, "--%s %s cannot hold --%s %s", name, quoted(text), option_table[other].name,
             quoted(arguments->texts[other]));
}

/* With =& and &&, an empty value gives =&&&, which reads back as other pairs. */
static bool eq_runs_into_sep(struct qs_syntax syntax)
{
    for (size_t start = 1; start < syntax.eq.size; start++)
        if (qs_starts_with(syntax.sep, qs_skip(syntax.eq, start)))
            return true;
    return false;
}

static void check_safe(const struct arguments *arguments)
{
    struct qs_span safe = arguments->texts[OPTION_SAFE];
    bool plus_is_space = given(arguments, OPTION_PLUS) || given(arguments, OPTION_FORM) ||
                         (arguments->command == EDIT && !given(arguments, OPTION_NO_PLUS));
    forbid(!qs_is_all_ascii(safe), "--safe takes ASCII characters only");
    forbid(qs_holds_byte(safe, '%'), "--safe cannot hold %: the result could not be decoded");
    forbid(qs_holds_byte(safe, '+') && plus_is_space, "--safe cannot hold + where that means a space");
}

void check_conflicts(const struct arguments *arguments)
{
    for (size_t i = 0; i < sizeof opposites / sizeof *opposites; i++)
        if (given(arguments, opposites[i][0]) && given(arguments, opposites[i][1]))
            quit(EXIT_USAGE, "--%s and --%s contradict each other", option_table[opposites[i][0]].name,
                 option_table[opposites[i][1]].name);
    check_separator(arguments, OPTION_SEP, OPTION_EQ);
    check_separator(arguments, OPTION_EQ, OPTION_SEP);
    forbid((arguments->command == STRINGIFY || arguments->command == EDIT) &&
               eq_runs_into_sep(syntax_of(arguments)),
           "--eq cannot end as --sep starts: what is written would not read back");
    check_safe(arguments);
    forbid((arguments->choices[OPTION_ARRAYS] == QS_ARRAYS_COMMA ||
            qs_equal(arguments->texts[OPTION_READ_ARRAYS], QS_LITERAL("comma"))) &&
               arguments->texts[OPTION_SEP].data[0] == ',',
           "--arrays comma and a --sep that starts with a comma contradict each other");
}
