#include "codec/read/times.h"

#include "codec/base/ascii.h"
#include "codec/base/buffer.h"

#include <time.h>

/* In a form, 0 is a digit, a is a letter, and _ is any byte. */
#define ISO_FORM "0000_00_00_00:00:00"
#define COMMON_FORM "00/aaa/0000_00:00:00"

QS_INLINE bool fits(struct qs_span text, struct qs_span form)
{
    bool fit = text.size >= form.size;
    QS_UNROLLED
    for (size_t i = 0; i < form.size; i++)
        fit = fit && (form.data[i] == '0'   ? qs_is_digit(text.data[i])
                      : form.data[i] == 'a' ? qs_is_letter(text.data[i])
                                            : form.data[i] == '_' || text.data[i] == form.data[i]);
    return fit;
}

bool qs_is_common_log_time(struct qs_span text)
{
    return fits(text, QS_LITERAL(COMMON_FORM));
}

struct parts {
    struct qs_span all;    /* empty if the text is no time */
    size_t size;           /* up to the fraction */
    struct qs_span offset; /* Z, +0100 or +01:00 */
};

/* Ten digits are the seconds from 2001 to 2286. Three, six or nine more give the fraction. */
static bool is_epoch(struct qs_span text, size_t digits)
{
    return digits >= 10 && digits <= 19 && digits % 3 == 1 && text.data[0] >= '1' && text.data[0] <= '4';
}

static struct parts split_time(struct qs_span text)
{
    struct parts parts = {qs_first(text, 0), qs_count_digits(text), qs_first(text, 0)};
    if (parts.size == 2 && qs_is_common_log_time(text))
        parts.size = strlen(COMMON_FORM);
    else if (parts.size == 4 && fits(text, QS_LITERAL(ISO_FORM)))
        parts.size = strlen(ISO_FORM);
    else if (!is_epoch(text, parts.size))
        return parts;
    struct qs_span rest = qs_skip(text, parts.size);
    if (fits(rest, QS_LITERAL(".0")) || fits(rest, QS_LITERAL(",0")))
        rest = qs_skip(rest, 1 + qs_count_digits(qs_skip(rest, 1)));
    const struct qs_span zone = qs_skip(rest, qs_starts_with(rest, QS_LITERAL(" ")));
    const bool has_sign = qs_byte_at(zone, 0) == '+' || qs_byte_at(zone, 0) == '-';
    if (has_sign && (fits(zone, QS_LITERAL("_0000")) || fits(zone, QS_LITERAL("_00:00"))))
        parts.offset = qs_first(zone, zone.data[3] == ':' ? 6 : 5);
    else if (qs_starts_with(rest, QS_LITERAL("Z")) || qs_starts_with(rest, QS_LITERAL(" UTC")))
        parts.offset = qs_first(zone, 1);
    parts.all = qs_between(text.data, parts.offset.size > 0 ? qs_end(parts.offset) : rest.data);
    return parts;
}

struct qs_span qs_time_at(struct qs_span text)
{
    return split_time(text).all;
}

/* A letter in `form` stands for that byte of `text`, counted from a. */
QS_INLINE char *put_in_form(char *at, struct qs_span form, const char *text)
{
    QS_UNROLLED
    for (size_t i = 0; i < form.size; i++)
        at[i] = (char)(form.data[i] >= 'a' ? text[form.data[i] - 'a'] : form.data[i]);
    return at + form.size;
}

static char *put_epoch(char *at, const char *digits)
{
    time_t seconds = 0;
    struct tm parts;
    for (size_t i = 0; i < 10; i++)
        seconds = 10 * seconds + (digits[i] - '0');
    return gmtime_r(&seconds, &parts) ? at + strftime(at, QS_ISO_TIME_ROOM, "%Y-%m-%dT%H:%M:%SZ", &parts)
                                      : at;
}

char *qs_put_iso_time(char *at, struct qs_span text)
{
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    const struct parts parts = split_time(text);
    if (parts.all.size == 0)
        return at;
    if (text.data[2] == '/') {
        size_t month = 1;
        while (month <= 12 && memcmp(months + 3 * (month - 1), text.data + 3, 3) != 0)
            month++;
        if (month > 12)
            return at;
        char *const start = at;
        at = put_in_form(at, QS_LITERAL("hijk-00-abTmnopqrst"), text.data);
        start[5] = (char)('0' + month / 10);
        start[6] = (char)('0' + month % 10);
    } else if (qs_is_digit(text.data[4])) {
        return put_epoch(at, text.data);
    } else {
        at = put_in_form(at, QS_LITERAL("abcd-fg-ijTlmnopqrs"), text.data);
    }
    if (parts.offset.size == 5)
        return put_in_form(at, QS_LITERAL("abc:de"), parts.offset.data);
    return qs_put(at, parts.offset.size == 1 ? QS_LITERAL("Z") : parts.offset);
}
