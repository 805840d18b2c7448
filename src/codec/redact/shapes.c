#include "codec/redact/shapes.h"

#include "codec/read/formats.h"
#include "codec/text/base64.h"

#define SHAPE(prefix, fewest, kind, name) {prefix, fewest, QS_##kind##_SHAPE, name},
const struct qs_shape qs_shapes[] = {QS_SHAPES(SHAPE)};
const size_t qs_shape_count = sizeof qs_shapes / sizeof *qs_shapes;

/* The letters, digits and `marks` that `text` starts with. */
QS_INLINE struct qs_span run_of(struct qs_span text, struct qs_span marks)
{
    size_t size = 0;
    while (size < text.size && (qs_is_alphanumeric(text.data[size]) || qs_holds_byte(marks, text.data[size])))
        size++;
    while (size > 0 && text.data[size - 1] == '.') /* the sentence's */
        size--;
    return qs_first(text, size);
}

/* Words and examples such as xxxx have no digit, and no capital after a small letter. */
static bool is_made_up(struct qs_span run)
{
    size_t capitals = 0;
    for (size_t i = 0; i < run.size; i++) {
        capitals += i > 0 && qs_is_upper(run.data[i]) && qs_is_letter(run.data[i - 1]) &&
                    !qs_is_upper(run.data[i - 1]);
        if (qs_is_digit(run.data[i]) || capitals > 3)
            return false;
    }
    return true;
}

static bool is_user_and_password(struct qs_span run)
{
    enum { CHECKED = 256 };
    char text[CHECKED] = {0};
    const char *end = qs_put_base64_decoded(text, qs_first(run, qs_min(run.size, CHECKED)));
    for (const char *at = text; end && at < end; at++)
        end = (uint8_t)*at < ' ' || ((uint8_t)*at > '~' && run.size < 16) ? NULL : end;
    return end && run.size % 4 == 0 && qs_holds_byte(qs_between(text, end), ':') &&
           qs_is_all_ascii(qs_between(text, memchr(text, ':', CHECKED)));
}

static bool has_three_parts(struct qs_span token)
{
    const size_t dot = qs_find_byte(token, '.');
    return dot < token.size && (qs_holds_byte(qs_skip(token, dot + 1), '.') ||
                                qs_starts_with(qs_skip(token, dot + 1), QS_LITERAL("eyJ")));
}

enum { LONGEST_RUN_READ_AGAIN = 128 };

/* If what follows the prefix does not fit, returns an empty span where the search is to go on. */
static struct qs_span secret_after(const struct qs_shape *shape, struct qs_span text, struct qs_span rest)
{
    struct qs_span run = run_of(rest, shape->kind == QS_WORD_SHAPE ? QS_LITERAL("") : QS_LITERAL("-_"));
    bool fits = true;
    if (shape->kind == QS_JWT_SHAPE) {
        run = run_of(rest, QS_LITERAL("-_."));
        fits = has_three_parts(run);
    } else if (shape->kind == QS_BASIC_SHAPE) {
        run = run_of(rest, QS_LITERAL("+/="));
        fits = is_user_and_password(run);
    } else if (shape->kind == QS_BEARER_SHAPE) {
        run = run_of(rest, QS_LITERAL("-_.~+/=%|"));
        fits = !is_made_up(run);
    } else if (shape->kind == QS_WEBHOOK_SHAPE) {
        for (size_t parts = 0; parts < 4 && run.size < shape->fewest &&
                               qs_holds_byte(QS_LITERAL("/:"), qs_byte_at(rest, run.size));
             parts++) {
            rest = qs_skip(rest, run.size + 1);
            run = run_of(rest, QS_LITERAL("-_"));
        }
    } else {
        fits = qs_is_upper(shape->prefix[1]) && qs_is_upper(shape->prefix[3]) ? run.size == shape->fewest
                                                                              : !is_made_up(run);
    }
    if (!fits || run.size < shape->fewest)
        return (struct qs_span){run.size > LONGEST_RUN_READ_AGAIN ? qs_end(run) : text.data, 0};
    return shape->kind >= QS_BEARER_SHAPE ? run : qs_between(text.data, qs_end(run));
}

const struct qs_shape *qs_match_shape(struct qs_span text, struct qs_span *secret)
{
    for (const struct qs_shape *shape = qs_shapes; text.size >= 8 && shape < qs_shapes + qs_shape_count;
         shape++) {
        if (memcmp(text.data, shape->prefix, 2) != 0 || !qs_starts_with(text, qs_string(shape->prefix)))
            continue;
        *secret = secret_after(shape, text, qs_skip(text, strlen(shape->prefix)));
        if (secret->size > 0)
            return shape;
    }
    return NULL;
}

static bool is_in_time_of_day(struct qs_span text, size_t colon)
{
    return colon >= 2 && qs_count_digits(qs_skip(text, colon - 2)) == 2 &&
           qs_count_digits(qs_skip(text, colon + 1)) >= 2;
}

/* A password may hold a colon, so the first one of the word counts. */
struct qs_span qs_mysql_password(struct qs_span text, const char *at_sign)
{
    const struct qs_span after = qs_rest(text, at_sign + 1);
    const struct qs_span network =
        qs_first(after, qs_find_byte(qs_first(after, qs_min(after.size, 10)), '('));
    const struct qs_span word = qs_between(text.data, at_sign);
    const char database = qs_byte_at(after, 1);
    const bool is_local = qs_byte_at(after, 0) == '/' &&
                          (!qs_is_punctuation(database) || qs_holds_byte(QS_LITERAL("?_$\"'`{"), database));
    if (!is_local &&
        (qs_byte_at(after, network.size) != '(' || !qs_is_one_of(network, "tcp tcp4 tcp6 unix cloudsql ")))
        return qs_skip(word, word.size);
    size_t colon = qs_find_byte(word, ':');
    for (size_t next; colon < word.size && is_in_time_of_day(word, colon) &&
                      (next = colon + 1 + qs_find_byte(qs_skip(word, colon + 1), ':')) < word.size;)
        colon = next;
    return qs_skip(word, qs_min(colon + 1, word.size));
}

static bool is_name_between(struct qs_span value, const char *opener, const char *closer, bool is_in_capitals)
{
    if (value.size <= strlen(opener) + strlen(closer) || !qs_starts_with(value, qs_string(opener)) ||
        !qs_ends_with(value, qs_string(closer)))
        return false;
    const bool is_template = closer[1] == '}'; /* as in {{ secrets.TOKEN | quote }} */
    struct qs_span name = qs_skip(qs_first(value, value.size - strlen(closer)), strlen(opener));
    name = is_template ? qs_trim(name) : name;
    for (size_t i = 0; i < name.size; i++)
        if (!(is_in_capitals ? qs_is_upper(name.data[i]) : qs_is_letter(name.data[i])) &&
            !qs_is_digit(name.data[i]) && name.data[i] != '_' &&
            !(is_template && qs_holds_byte(QS_LITERAL(".-| "), name.data[i])))
            return false;
    return true;
}

bool qs_is_placeholder(struct qs_span value, struct qs_span mask)
{
    if (value.size > 0 && !qs_holds_byte(QS_LITERAL("}>])*"), qs_end(value)[-1]) &&
        !qs_ends_with(value, mask))
        return false;
    value = qs_skip(value, qs_auth_scheme_size(value));
    size_t stars = 0;
    while (stars < value.size && value.data[stars] == '*')
        stars++;
    return stars == value.size || qs_equal(value, mask) || qs_equal(value, QS_LITERAL("[FILTERED]")) ||
           is_name_between(value, "${", "}", false) || is_name_between(value, "$(", ")", true) ||
           is_name_between(value, "{{", "}}", false) || is_name_between(value, "${{", "}}", false) ||
           is_name_between(value, "<", ">", true) || is_name_between(value, "<<", ">>", true);
}
