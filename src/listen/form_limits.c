#include "listen/form_limits.h"

/* The messages below state these figures. */
enum { MAX_PAIRS = 100000, MAX_DEEP_FORM = 256 << 10 };

/* Adds the occurrences of `needle` to `count`, and stops once that is past the limit. */
static size_t add_occurrences(size_t count, struct qs_span text, struct qs_span needle)
{
    for (size_t at; count <= MAX_PAIRS && (at = qs_find(text, needle)) < text.size; count++)
        text = qs_skip(text, at + needle.size);
    return count;
}

const char *form_text_error(const struct qs_format_rules *rules, struct qs_span separator,
                            struct qs_span form)
{
    /* Any value could hold queries or JSON, whose parts are not known until they are parsed. */
    if (rules->expansion.deep && form.size > MAX_DEEP_FORM)
        return "the form is over the limit of 256 KiB for --deep";
    size_t count = add_occurrences(1, form, separator);
    if (count > MAX_PAIRS)
        return "the form is over the limit of 100,000 pairs";
    if (rules->expansion.comma_arrays && add_occurrences(count, form, QS_LITERAL(",")) > MAX_PAIRS)
        return "the form is over the limit of 100,000 pairs, counting each element of a list";
    return NULL;
}

/* `spellings` are the mark itself, and its two percent escapes. */
static size_t add_marks(size_t count, const struct qs_format_rules *rules, struct qs_span key,
                        const char *const spellings[3])
{
    const bool is_encoded = qs_expands_anything(rules->expansion); /* the expander decodes keys itself */
    for (size_t i = 0; i < (is_encoded ? 3 : 1); i++)
        count = add_occurrences(count, key, qs_string(spellings[i]));
    return count;
}

const char *form_keys_error(const struct qs_format_rules *rules, const struct qs_pairs *form)
{
    size_t count = form->count;
    for (size_t i = 0; rules->nested && i < form->count; i++) {
        count = add_marks(count, rules, qs_key(form, i), (const char *[]){"[", "%5B", "%5b"});
        if (rules->dots)
            count = add_marks(count, rules, qs_key(form, i), (const char *[]){".", "%2E", "%2e"});
    }
    return count > MAX_PAIRS ? "the form is over the limit of 100,000 pairs, counting each level of a key"
                             : NULL;
}
