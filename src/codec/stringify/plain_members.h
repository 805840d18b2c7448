/* Most members of a record are two short strings with no escapes. This copies a run of those in a loop that
 * keeps its state in registers. It refuses nothing: any other member is left to json_record.c. */
#ifndef QS_PLAIN_MEMBERS_H
#define QS_PLAIN_MEMBERS_H

#include "codec/stringify/json_tokens.h"
#include "codec/stringify/pending_pairs.h"

/* What stands between two strings, with their quotes: up to eight bytes, in a word. */
struct qs_joint {
    uint64_t bytes, mask;
    size_t size;
};

/* The joints after a key and after a value. The latter's size is 0 if no layout is known. */
struct qs_member_layout {
    struct qs_joint colon, comma;
};

QS_INLINE struct qs_joint qs_tight_joint(uint32_t mark)
{
    return (struct qs_joint){'"' | mark << 8 | '"' << 16, 0xFFFFFF, 3};
}

QS_INLINE struct qs_joint qs_joint_between(const char *closing_quote, const char *opening_quote)
{
    size_t size = (size_t)(opening_quote + 1 - closing_quote);
    if (size > 8)
        return (struct qs_joint){0};
    return (struct qs_joint){qs_head_word(closing_quote, size), qs_bytes_mask(size, 0), size};
}

/* Takes the layout from a member that has been read, as a guess at the next ones. `colon` is the member's
 * own, and `end` is the end of its value. */
QS_INLINE void qs_learn_layout(struct qs_member_layout *layout, const char *colon, const char *end)
{
    const char *value = colon + 1 + (colon[1] == ' ');
    if (*value != '"' || colon[-1] != '"') {
        layout->comma.size = 0;
    } else if (*end == ',') {
        const char *next = qs_json_skip_space(end + 1);
        layout->colon = qs_joint_between(colon - 1, value);
        layout->comma = *next == '"' ? qs_joint_between(end - 1, next) : (struct qs_joint){0};
    }
}

QS_INLINE bool qs_sees_joint(const char *at, struct qs_joint joint)
{
    return (qs_load_word(at) & joint.mask) == joint.bytes;
}

/* `*at` is where a member starts. Returns true with `*at` after the last value that it copied, or false with
 * `*at` at a member that it leaves. */
QS_INLINE bool qs_copy_members(const struct qs_json_text *json, struct qs_pending_pairs *pending,
                               const char **at, struct qs_joint colon, struct qs_joint comma)
{
    const char *const text = json->text.data;
    const char *const bitmap = json->bitmap.data;
    if (!qs_json_sees(at, '"') || !qs_takes_short_pairs(pending))
        return false;

    struct qs_pair_cursor cursor = qs_pair_cursor(pending);
    size_t offset = (size_t)(*at + 1 - text);
    bool is_after_value = false;
    while (qs_pair_cursor_has_room(&cursor)) {
        /* The stops are the end of the key, the start of the value, and its end. */
        const char *key = text + offset;
        uint64_t stops = qs_load_word(bitmap + offset / 8) >> offset % 8;
        uint64_t later = stops & (stops - 1);
        later &= later - 1;
        if (QS_RARELY(later == 0))
            break;
        size_t key_size = qs_lowest_bit(stops);
        size_t size = qs_lowest_bit(later);
        if (QS_RARELY(!qs_sees_joint(key + key_size, colon)))
            break;
        struct qs_span value = qs_between(key + key_size + colon.size, key + size);
        if (QS_RARELY(!qs_sees_joint(key + size, comma))) {
            is_after_value = key[size] == '"';
            if (is_after_value) {
                qs_pair_cursor_add(&cursor, (struct qs_span){key, key_size}, value);
                offset += size + 2;
            }
            break;
        }
        qs_pair_cursor_add(&cursor, (struct qs_span){key, key_size}, value);
        offset += size + comma.size;
    }
    qs_pair_cursor_commit(pending, &cursor);
    *at = text + offset - 1;
    return is_after_value;
}

/* The same, in a known layout. The tightest gets a loop of its own, in which the joints are constants. */
QS_INLINE bool qs_copy_plain_members(const struct qs_json_text *json, struct qs_pending_pairs *pending,
                                     const char **at, const struct qs_member_layout *layout)
{
    if (layout->comma.size == 3 && layout->colon.size == 3)
        return qs_copy_members(json, pending, at, qs_tight_joint(':'), qs_tight_joint(','));
    return layout->comma.size > 0 && qs_copy_members(json, pending, at, layout->colon, layout->comma);
}

#endif
