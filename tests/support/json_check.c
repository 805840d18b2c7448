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
            return take_any(rest, "\"\\/bfnrt");
        size_t digits = 0;
        while (digits < 4 && take_any(rest, "0123456789abcdefABCDEF"))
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
    return !qs_holds(qs_first(keys, earlier), qs_skip(keys, earlier - 1));
}

static bool take_digits(struct qs_span *rest)
{
    const size_t size = rest->size;
    while (take_any(rest, "0123456789"))
        continue;
    return rest->size < size;
}

static bool take_number(struct qs_span *rest)
{
    take_any(rest, "-");
    if (!(take_any(rest, "0") || take_digits(rest)) || (take_any(rest, ".") && !take_digits(rest)))
        return false;
    if (!take_any(rest, "eE"))
        return true;
    take_any(rest, "+-");
    return take_digits(rest);
}

static bool take_word(struct qs_span *rest, struct qs_span word)
{
    const bool is_there = qs_starts_with(*rest, word);
    *rest = qs_skip(*rest, is_there ? word.size : 0);
    return is_there;
}

struct reading {
    bool needs_distinct_keys;
    size_t strings;
};

static bool take_scalar(struct qs_span *rest, struct reading *reading)
{
    if (qs_starts_with(*rest, QS_LITERAL("\""))) {
        reading->strings++;
        return take_string(rest);
    }
    return take_word(rest, QS_LITERAL("true")) || take_word(rest, QS_LITERAL("false")) ||
           take_word(rest, QS_LITERAL("null")) || take_number(rest);
}

static bool take_value(struct qs_span *rest, struct reading *reading)
{
    bool is_object = take_mark(rest, "{");
    if (!is_object && !take_mark(rest, "["))
        return take_scalar(rest, reading);
    const char *closer = is_object ? "}" : "]";
    if (take_mark(rest, closer))
        return true;
    struct qs_buffer seen = {0};
    qs_append_byte(&seen, '\0');
    bool is_good = true;
    do {
        if (is_object)
            is_good = (reading->needs_distinct_keys ? take_new_key(rest, &seen) : take_string(rest)) &&
                      take_mark(rest, ":");
        is_good = is_good && take_value(rest, reading);
    } while (is_good && take_mark(rest, ","));
    qs_buffer_free(&seen);
    return is_good && take_mark(rest, closer);
}

static bool read_values(struct qs_span text, struct reading *reading)
{
    while (text.size > 0)
        if (!take_value(&text, reading) || !take_any(&text, "\n"))
            return false;
    return true;
}

bool is_json(struct qs_span text)
{
    return read_values(text, &(struct reading){0});
}

bool is_json_with_distinct_keys(struct qs_span text, size_t *strings)
{
    struct reading reading = {.needs_distinct_keys = true};
    const bool is_good = read_values(text, &reading);
    *strings += reading.strings;
    return is_good;
}
