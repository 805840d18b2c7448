#include "codec/redact/secret_keys.h"

#include "codec/base/ascii.h"
#include "codec/base/key_list.h"
#include "codec/base/status.h"
#include "codec/layers/layers.h"
#include "codec/redact/secret_lists.h"

#include <stdlib.h>

/* Only so much of the end of a key counts. */
enum { LONGEST_KEY = 512 };

struct entry {
    struct qs_pattern pattern;
    size_t text_start, text_size; /* in the table's texts, which move until it is finished */
    uint64_t letters;             /* a key that lacks one of these cannot match */
    enum qs_secrecy secrecy;
    uint8_t group;
};

static struct entry *entries_of(const struct qs_key_table *table)
{
    return (struct entry *)(void *)table->entries.data;
}

/* Bytes outside ASCII count as letters, so that a pattern can be in any script. Gives a bit for each letter
 * seen. */
QS_INLINE char *put_plain(char *at, struct qs_span text, bool keeps_stars, uint64_t *letters)
{
    for (size_t i = 0; i < text.size; i++) {
        const char byte = qs_to_lower(text.data[i]);
        const bool is_letter = qs_is_alphanumeric(byte) || (uint8_t)byte >= 0x80;
        if (is_letter || (keeps_stars && byte == '*'))
            *at++ = byte;
        *letters |= (uint64_t)is_letter << (byte & 63);
    }
    return at;
}

bool qs_key_table_add(struct qs_key_table *table, struct qs_span pattern, enum qs_secrecy secrecy)
{
    struct entry entry = {.text_start = table->texts.size, .secrecy = secrecy};
    char *at = qs_reserve(&table->texts, pattern.size);
    if (!at)
        return true;
    qs_commit(&table->texts, put_plain(at, pattern, true, &entry.letters));
    entry.text_size = table->texts.size - entry.text_start;
    if (entry.text_size == 0)
        return false;
    const char last = table->texts.data[table->texts.size - 1];
    entry.group = last == '*' ? 0 : (uint8_t)last;
    qs_append(&table->entries, (struct qs_span){(const char *)&entry, sizeof entry});
    return true;
}

static void add_list(struct qs_key_table *table, struct qs_span patterns, enum qs_secrecy secrecy)
{
    while (patterns.size > 0)
        qs_key_table_add(table, qs_take_pattern(&patterns), secrecy);
}

void qs_key_table_init(struct qs_key_table *table)
{
    *table = (struct qs_key_table){0};
    add_list(table, QS_LITERAL(QS_KEYS_SECRET_ANYWHERE), QS_SECRET_ANYWHERE);
    add_list(table, QS_LITERAL(QS_KEYS_SECRET_IN_QUERIES), QS_SECRET_IN_QUERIES);
}

static int compare_groups(const void *a, const void *b)
{
    return ((const struct entry *)a)->group - ((const struct entry *)b)->group;
}

bool qs_key_table_finish(struct qs_key_table *table)
{
    if (table->texts.failed || table->entries.failed)
        return false;
    struct entry *entries = entries_of(table);
    const size_t count = table->entries.size / sizeof *entries;
    qsort(entries, count, sizeof *entries, compare_groups);
    for (struct entry *entry = entries; entry < entries + count; entry++) {
        entry->pattern =
            qs_pattern_with_stars((struct qs_span){table->texts.data + entry->text_start, entry->text_size});
        table->groups[entry->group + 1]++;
    }
    for (size_t group = 0; group < 256; group++)
        table->groups[group + 1] += table->groups[group];
    return true;
}

void qs_key_table_free(struct qs_key_table *table)
{
    qs_buffer_free(&table->texts);
    qs_buffer_free(&table->entries);
}

static bool ends_in_any_case(struct qs_span key, struct qs_span ending)
{
    return key.size >= ending.size && qs_compare(qs_skip(key, key.size - ending.size), ending, true) == 0;
}

/* The patterns are a constant, so most keys cost a few comparisons of their last byte. */
QS_INLINE bool has_ending(struct qs_span key, struct qs_span patterns)
{
    const char last = qs_to_lower(qs_byte_at(key, key.size - 1));
    bool may_match = false;
    QS_UNROLLED
    for (size_t i = 0; i < patterns.size; i++)
        may_match |=
            (i + 1 == patterns.size || patterns.data[i + 1] == ',') && qs_to_lower(patterns.data[i]) == last;
    while (may_match && patterns.size > 0)
        if (ends_in_any_case(key, qs_skip(qs_take_pattern(&patterns), 1)))
            return true;
    return false;
}

/* Only the last part of a name such as process.env.STRIPE_KEY has to be in capitals. */
static bool is_in_capitals(struct qs_span key)
{
    for (size_t i = key.size; i-- > 0;)
        if (!qs_is_upper(key.data[i]) && !qs_is_digit(key.data[i]) && key.data[i] != '_')
            return !qs_is_letter(key.data[i]);
    return true;
}

static enum qs_secrecy look_up(const struct qs_key_table *table, struct qs_span key)
{
    char text[LONGEST_KEY + QS_PADDING];
    uint64_t letters = 0;
    const struct qs_span plain = qs_between(text, put_plain(text, key, false, &letters));
    if (plain.size == 0)
        return QS_UNLISTED;
    memset(text + plain.size, 0, sizeof(uint64_t));
    enum qs_secrecy secrecy =
        has_ending(key, QS_LITERAL(QS_SECRET_QUERY_ENDINGS)) ? QS_SECRET_IN_QUERIES : QS_UNLISTED;
    if (is_in_capitals(key) && has_ending(key, QS_LITERAL(QS_SECRET_VARIABLES)))
        secrecy = QS_SECRET_ANYWHERE;
    const uint8_t groups[] = {0, (uint8_t)qs_end(plain)[-1]};
    for (size_t g = 0; g < sizeof groups; g++) {
        for (size_t i = table->groups[groups[g]]; i < table->groups[groups[g] + 1]; i++) {
            const struct entry *entry = &entries_of(table)[i];
            if ((entry->letters & ~letters) == 0 && entry->secrecy > secrecy &&
                qs_matches(&entry->pattern, plain))
                secrecy = entry->secrecy;
        }
    }
    return secrecy;
}

static struct qs_span without_stage(struct qs_span key)
{
    const char *const mark = is_in_capitals(key) ? memrchr(key.data, '_', key.size) : NULL;
    const struct qs_span stage = qs_rest(key, mark ? mark + 1 : qs_end(key));
    return stage.size > 0 && (qs_count_digits(stage) == stage.size || qs_is_one_of(stage, QS_STAGES))
               ? qs_between(key.data, mark)
               : key;
}

static struct qs_span without_indexes(struct qs_span key)
{
    while (qs_ends_with(key, QS_LITERAL("]"))) {
        size_t size = key.size - 1;
        while (size > 0 && qs_is_digit(key.data[size - 1]))
            size--;
        if (size == 0 || key.data[size - 1] != '[')
            break;
        key.size = size - 1;
    }
    return key;
}

/* Whether the key is a member of one that is secret anywhere, as token[a][b] is, and not of an exempt one in
 * that. */
static bool has_secret_parent(const struct qs_key_table *table, struct qs_span key)
{
    bool is_secret = false;
    size_t size = 0;
    for (size_t depth = 0; depth < QS_MAX_DEPTH && (size += qs_find_byte(qs_skip(key, size), '[')) < key.size;
         depth++, size++) {
        const enum qs_secrecy secrecy = look_up(table, qs_first(key, size));
        is_secret = secrecy == QS_SECRET_ANYWHERE || (is_secret && secrecy != QS_EXEMPT);
    }
    return is_secret;
}

/* sid[0] is as secret as sid, and as exempt. A path is no key, unless a colon and a name follow it, as in
 * npm's settings. */
enum qs_secrecy qs_secrecy_of(const struct qs_key_table *table, struct qs_span key)
{
    char text[LONGEST_KEY + QS_PADDING];
    key = qs_skip(key, key.size - qs_min(key.size, LONGEST_KEY));
    if (qs_holds_byte(key, '%'))
        key = qs_between(text, qs_put_percent_decoded(text, key));
    const char *const slash = memrchr(key.data, '/', key.size);
    if ((slash && !qs_holds_byte(qs_rest(key, slash), ':')) ||
        has_ending(key, QS_LITERAL(QS_DESCRIBING_ENDINGS)))
        return look_up(table, key) == QS_EXEMPT ? QS_EXEMPT : QS_UNLISTED;
    enum qs_secrecy secrecy = look_up(table, key);
    if (secrecy == QS_UNLISTED && without_stage(key).size < key.size)
        return look_up(table, without_stage(key));
    if (!qs_ends_with(key, QS_LITERAL("]")))
        return secrecy;
    const enum qs_secrecy of_array = look_up(table, without_indexes(key));
    secrecy = of_array > secrecy ? of_array : secrecy;
    return secrecy < QS_SECRET_ANYWHERE && has_secret_parent(table, key) ? QS_SECRET_ANYWHERE : secrecy;
}
