#include "cli/format_settings.h"

#include "cli/environment.h"
#include "cli/report.h"
#include "cli/settings.h"

static enum qs_format output_format_of(const struct arguments *arguments)
{
    if (given(arguments, OPTION_OUTPUT))
        return (enum qs_format)arguments->choices[OPTION_OUTPUT];
    return arguments->to_terminal ? QS_FORMAT_PRETTY : QS_FORMAT_JSON;
}

static struct qs_expansion expansion_of(const struct arguments *arguments, struct qs_splitting splitting)
{
    return (struct qs_expansion){
        .comma_arrays = qs_equal(arguments->texts[OPTION_READ_ARRAYS], QS_LITERAL("comma")),
        .deep = given(arguments, OPTION_DEEP),
        .decoding = splitting.decoding,
        .repair = splitting.repair,
    };
}

struct qs_splitting parse_splitting_of(const struct arguments *arguments)
{
    struct qs_splitting splitting = splitting_of(arguments);
    splitting.repair.json = qs_is_json_format(output_format_of(arguments));
    splitting.keeps_encoded = qs_expands_anything(expansion_of(arguments, splitting));
    return splitting;
}

static void require(bool condition, const char *option, const char *what)
{
    if (!condition)
        quit(EXIT_USAGE, "%s %s", option, what);
}

static void check_rules(const struct arguments *arguments, const struct qs_format_rules *rules)
{
    const bool is_object = rules->format == QS_FORMAT_JSON || rules->format == QS_FORMAT_PRETTY;
    const bool is_json = qs_is_json_format(rules->format);
    require(is_object || !rules->nested, rules->dots ? "--dots" : "--nested", "needs -o json or -o pretty");
    require(is_json || !rules->expansion.deep, "--deep", "needs -o json, pretty or pairs");
    require(is_json || !rules->expansion.comma_arrays, "--arrays comma", "needs -o json, pretty or pairs");
    require(rules->dups != QS_DUPS_ARRAY || (is_object && !rules->nested), "--dups array",
            rules->dots ? "and --dots contradict each other"
                        : "needs -o json or -o pretty, without --nested");
    require(is_json || !given(arguments, OPTION_ENVELOPE), "--envelope", "needs -o json, pretty or pairs");
    require(qs_is_shell_prefix(rules->prefix), "--prefix",
            "must be a shell name that ends in _, so that no input can set a variable such as PATH");
    require(rules->format == QS_FORMAT_SH || !given(arguments, OPTION_PREFIX), "--prefix", "needs -o sh");
}

struct qs_format_rules parse_format_rules_of(const struct arguments *arguments)
{
    struct qs_format_rules rules = {
        .format = output_format_of(arguments),
        .dups = (enum qs_dups)arguments->choices[OPTION_DUPS],
        .nested = given(arguments, OPTION_NESTED) || given(arguments, OPTION_DOTS),
        .dots = given(arguments, OPTION_DOTS),
        .expansion = expansion_of(arguments, parse_splitting_of(arguments)),
        .terminal = arguments->to_terminal,
        .colour = wants_colour(arguments),
        .line_end = line_end(arguments),
        .prefix = arguments->texts[OPTION_PREFIX],
        .seed = random_seed(),
    };
    check_rules(arguments, &rules);
    return rules;
}
