#include "support/json_check.h"

#include "support/model.h"

/* Each take_ function takes what it names off the front of `*rest`, or returns false. */

static bool take_any(struct qs_span *rest, const char *bytes)
{
    bool is_there = rest->size > 0 && qs_holds_byte(qs_string(bytes), rest->data[0]);
    *rest = qs_skip(*rest, is_there);
    return is_there;
}

static void skip_space(struct qs_span *rest)
{
    while (take_any(rest, " \n"))
        continue;
}

static bool take_mark(struct qs_span *rest, const char *mark)
{
    skip_space(rest);
    return take_any(rest, mark);
}

static bool take_character(struct qs_span *rest)
{
    if (take_any(rest, "\\")) {
        if (!take_any(rest, "u"))
            return take_any(rest, "\"\\bfnrt");
        size_t digits = 0;
        while (digits < 4 && take_any(rest, "0123456789abcdef"))
            digits++;
        return digits == 4;
    }
    size_t size = rest->size > 0 && (uint8_t)rest->data[0] >= ' ' ? model_character_size(*rest) : 0;
    *rest = qs_skip(*rest, size);
    return size > 0;
}

static bool take_string(struct qs_span *rest)
{
    bool is_good = take_mark(rest, "\"");
    while (is_good && !take_any(rest, "\""))
        is_good = take_character(rest);
    return is_good;
}

/* `seen` has a NUL, then each earlier key of the object with a NUL after it. */
static bool take_new_key(struct qs_span *rest, struct qs_buffer *seen)
{
    skip_space(rest);
    const char *start = rest->data;
    if (!take_string(rest))
        return false;
    size_t earlier = seen->size;
    qs_append(seen, qs_between(start, rest->data));
    qs_append_byte(seen, '\0');
    struct qs_span keys = qs_contents(seen);
    return !qs_holds(qs_first(keys, earlier), qs_skip(keys, earlier - 1)) && take_mark(rest, ":");
}

static bool take_value(struct qs_span *rest, size_t *strings)
{
    bool is_object = take_mark(rest, "{");
    if (!is_object && !take_mark(rest, "[")) {
        ++*strings;
        return take_string(rest);
    }
    const char *closer = is_object ? "}" : "]";
    if (take_mark(rest, closer))
        return true;
    struct qs_buffer seen = {0};
    qs_append_byte(&seen, '\0');
    bool is_good;
    do
        is_good = (!is_object || take_new_key(rest, &seen)) && take_value(rest, strings);
    while (is_good && take_mark(rest, ","));
    qs_buffer_free(&seen);
    return is_good && take_mark(rest, closer);
}

bool is_valid_json(struct qs_span text, size_t *strings)
{
    while (text.size > 0)
        if (!take_value(&text, strings) || !take_any(&text, "\n"))
            return false;
    return true;
}
