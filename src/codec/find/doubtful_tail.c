#include "codec/find/doubtful_tail.h"

#include "codec/find/characters.h"
#include "codec/find/url.h"

enum sign {
    NO_SIGN,
    ALWAYS,
    IN_VALUE,     /* a key may hold it */
    WHEN_DOUBLED, /* as in ~~ */
    BEFORE_ITEM,  /* before key= or scheme://, as in a list */
};

/* The signs of a doubtful tail. An & gets here only if no pair follows it. */
static const uint8_t signs[128] = {
    ['|'] = ALWAYS,       ['\''] = ALWAYS,      ['\\'] = ALWAYS,     ['&'] = ALWAYS,      ['['] = IN_VALUE,
    ['~'] = WHEN_DOUBLED, ['*'] = WHEN_DOUBLED, [','] = BEFORE_ITEM, [';'] = BEFORE_ITEM,
};

static bool starts_tail(const struct qs_tail *tail, const char *at, struct qs_token token)
{
    if (token.code >= 0x80)
        return tail->follows_ascii && qs_needs_no_space(token);
    struct qs_span after = qs_between(at + token.size, tail->limit);
    switch (signs[token.code]) {
    case ALWAYS:
        return true;
    case IN_VALUE:
        return tail->is_in_value;
    case WHEN_DOUBLED:
        return after.size > 0 && after.data[0] == *at;
    case BEFORE_ITEM:
        return qs_key_and_eq_size(after) ||
               (after.size > 0 && after.data[0] != '/' && qs_starts_like_url(after));
    default:
        return false;
    }
}

const char *qs_find_doubtful_tail(struct qs_tail *tail, const char *end)
{
    while (!tail->found && tail->searched < end) {
        const char *at = tail->searched;
        struct qs_token token = qs_read_character(at, tail->limit);
        if (starts_tail(tail, at, token))
            tail->found = at;
        tail->searched += token.size;
        tail->follows_ascii = tail->is_in_value && token.code < 0x80;
        tail->is_in_value |= token.code == '=';
    }
    return tail->found && tail->found < end ? tail->found : end;
}
