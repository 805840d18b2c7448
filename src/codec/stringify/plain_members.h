/* Most members of a record are two short strings with no escapes. This copies a run of those in a loop that
 * keeps its state in registers. It refuses nothing: any other member is left to json_record.c. */
#ifndef QS_PLAIN_MEMBERS_H
#define QS_PLAIN_MEMBERS_H

#include "codec/stringify/json_tokens.h"
#include "codec/stringify/pending_pairs.h"

/* Whether the padded text at `at` is the end of a string, `mark`, and the start of another string. */
QS_INLINE bool qs_joins_strings(const char *at, uint32_t mark, bool is_spaced)
{
    uint32_t word = (uint32_t)qs_load_word(at);
    return is_spaced ? word == ('"' | mark << 8 | ' ' << 16 | '"' << 24)
                     : (word & 0xFFFFFF) == ('"' | mark << 8 | '"' << 16);
}

/* `*at` is where a member starts. Returns true with `*at` after the last value that it copied, or false with
 * `*at` at a member that it leaves. With `is_spaced`, a space follows each colon and comma. */
QS_INLINE bool qs_copy_plain_members(const struct qs_json_text *json, struct qs_pending_pairs *pending,
                                     const char **at, bool is_spaced)
{
    const size_t joint = is_spaced ? 4 : 3;
    const char *const text = json->text.data;
    const char *const bitmap = json->bitmap.data;
    if (!qs_json_sees(at, '"') || !qs_takes_short_pairs(pending))
        return false;

    struct qs_pair_cursor cursor = qs_pair_cursor(pending);
    size_t offset = (size_t)(*at + 1 - text);
    bool is_after_value = false;
    while (qs_cursor_has_room(&cursor)) {
        /* The stops are the end of the key, the start of the value, and its end. */
        const char *key = text + offset;
        uint64_t stops = qs_load_word(bitmap + offset / 8) >> offset % 8;
        uint64_t later = stops & (stops - 1);
        later &= later - 1;
        if (QS_RARELY(later == 0))
            break;
        size_t key_size = qs_lowest_bit(stops);
        size_t size = qs_lowest_bit(later);
        if (QS_RARELY(!qs_joins_strings(key + key_size, ':', is_spaced)))
            break;
        struct qs_span value = qs_between(key + key_size + joint, key + size);
        if (QS_RARELY(!qs_joins_strings(key + size, ',', is_spaced))) {
            is_after_value = key[size] == '"';
            if (is_after_value) {
                qs_cursor_add(&cursor, (struct qs_span){key, key_size}, value);
                offset += size + 2;
            }
            break;
        }
        qs_cursor_add(&cursor, (struct qs_span){key, key_size}, value);
        offset += size + joint;
    }
    qs_cursor_commit(pending, &cursor);
    *at = text + offset - 1;
    return is_after_value;
}

#endif
