#include "codec/redact/secrecy.h"

#include "codec/base/pattern.h"
#include "codec/base/status.h"
#include "codec/redact/secret_keys.h"

#include <stdlib.h>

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

static uint64_t letter_bit(char byte)
{
    return (uint64_t)1 << (byte & 63);
}

/* Bytes outside ASCII count as letters, so that a pattern can be in any script. Returns the letters seen. */
QS_INLINE uint64_t append_plain(struct qs_buffer *out, struct qs_span text, bool keeps_stars)
{
    uint64_t letters = 0;
    char *at = qs_reserve(out, text.size);
    if (!at)
        return 0;
    for (size_t i = 0; i < text.size; i++) {
        char byte = qs_to_lower(text.data[i]);
        bool is_letter = qs_is_alphanumeric(byte) || (uint8_t)byte >= 0x80;
        if (is_letter || (keeps_stars && byte == '*'))
            *at++ = byte;
        letters |= is_letter ? letter_bit(byte) : 0;
    }
    qs_commit(out, at);
    return letters;
}

bool qs_key_table_add(struct qs_key_table *table, struct qs_span pattern, enum qs_secrecy secrecy)
{
    struct entry entry = {.text_start = table->texts.size, .secrecy = secrecy};
    entry.letters = append_plain(&table->texts, pattern, true);
    entry.text_size = table->texts.size - entry.text_start;
    if (entry.text_size == 0)
        return table->texts.failed;
    char last = table->texts.data[table->texts.size - 1];
    entry.group = last == '*' ? 0 : (uint8_t)last;
    qs_append(&table->entries, (struct qs_span){(const char *)&entry, sizeof entry});
    return true;
}

static void add_list(struct qs_key_table *table, const char *const *patterns, enum qs_secrecy secrecy)
{
    for (; *patterns; patterns++)
        qs_key_table_add(table, qs_string(*patterns), secrecy);
}

void qs_key_table_init(struct qs_key_table *table)
{
    *table = (struct qs_key_table){0};
    add_list(table, qs_keys_secret_anywhere, QS_SECRET_ANYWHERE);
    add_list(table, qs_keys_secret_in_queries, QS_SECRET_IN_QUERIES);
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
    size_t count = table->entries.size / sizeof *entries;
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

/* Only the last part of a name such as process.env.STRIPE_KEY has to be in capitals. */
static bool is_secret_variable(struct qs_span key)
{
    bool has_ending = false;
    for (const char *const *ending = qs_secret_variable_endings; *ending && !has_ending; ending++)
        has_ending = qs_ends_with(key, qs_string(*ending));
    for (size_t i = key.size; has_ending && i-- > 0;) {
        if (!qs_is_upper(key.data[i]) && !qs_is_digit(key.data[i]) && key.data[i] != '_')
            return !qs_is_letter(key.data[i]);
    }
    return has_ending;
}

static enum qs_secrecy look_up(const struct qs_key_table *table, struct qs_span key, struct qs_buffer *plain)
{
    plain->size = 0;
    const uint64_t letters = append_plain(plain, key, false);
    if (plain->size == 0)
        return QS_UNLISTED;

    const uint8_t groups[] = {0, (uint8_t)plain->data[plain->size - 1]};
    enum qs_secrecy secrecy =
        qs_is_upper(qs_end(key)[-1]) && is_secret_variable(key) ? QS_SECRET_ANYWHERE : QS_UNLISTED;
    for (size_t g = 0; g < sizeof groups; g++) {
        for (size_t i = table->groups[groups[g]]; i < table->groups[groups[g] + 1]; i++) {
            const struct entry *entry = &entries_of(table)[i];
            if ((entry->letters & ~letters) == 0 && entry->secrecy > secrecy &&
                qs_matches(&entry->pattern, qs_contents(plain)))
                secrecy = entry->secrecy;
        }
    }
    return secrecy;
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
static bool has_secret_parent(const struct qs_key_table *table, struct qs_span key, struct qs_buffer *scratch)
{
    bool is_secret = false;
    size_t size = 0;
    for (size_t depth = 0; depth < QS_MAX_DEPTH && (size += qs_find_byte(qs_skip(key, size), '[')) < key.size;
         depth++, size++) {
        const enum qs_secrecy secrecy = look_up(table, qs_first(key, size), scratch);
        is_secret = secrecy == QS_SECRET_ANYWHERE || (is_secret && secrecy != QS_EXEMPT);
    }
    return is_secret;
}

/* sid[0] is as secret as sid, and as exempt. */
enum qs_secrecy qs_secrecy_of(const struct qs_key_table *table, struct qs_span key, struct qs_buffer *scratch)
{
    enum qs_secrecy secrecy = look_up(table, key, scratch);
    if (!qs_ends_with(key, QS_LITERAL("]")))
        return secrecy;
    const enum qs_secrecy of_array = look_up(table, without_indexes(key), scratch);
    secrecy = of_array > secrecy ? of_array : secrecy;
    return secrecy < QS_SECRET_ANYWHERE && has_secret_parent(table, key, scratch) ? QS_SECRET_ANYWHERE
                                                                                  : secrecy;
}
