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

const char *form_text_error(struct form_options options, struct qs_span separator, struct qs_span form)
{
    /* Any value could hold queries or JSON, whose parts are not known until they are parsed. */
    if (options.deep && form.size > MAX_DEEP_FORM)
        return "the form is over the limit of 256 KiB for --deep";
    size_t count = add_occurrences(1, form, separator);
    if (count > MAX_PAIRS)
        return "the form is over the limit of 100,000 pairs";
    if (options.comma_arrays && add_occurrences(count, form, QS_LITERAL(",")) > MAX_PAIRS)
        return "the form is over the limit of 100,000 pairs, counting each element of a list";
    return NULL;
}

const char *form_keys_error(struct form_options options, const struct qs_pairs *form)
{
    size_t count = form->count;
    for (size_t i = 0; options.nested && i < form->count; i++) {
        count = add_occurrences(count, qs_key(form, i), QS_LITERAL("["));
        if (options.dots)
            count = add_occurrences(count, qs_key(form, i), QS_LITERAL("."));
    }
    return count > MAX_PAIRS ? "the form is over the limit of 100,000 pairs, counting each level of a key"
                             : NULL;
}
