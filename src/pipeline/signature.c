#include "pipeline/signature.h"

#define PATTERN(text) \
    { \
        (text), sizeof(text) - 1 \
    }

/* In a pattern, _ stands for a printable ASCII character, and ~ for that or white space. Each is long enough
 * that no text has it by chance: "BZh" alone could start a query. The compressed formats come first. */
static const struct signature signatures[] = {
    {SIGNATURE_GZIP, PATTERN("\x1F\x8B\x08"), "gzip", "zcat"},
    {SIGNATURE_HAS_UNPACKER, PATTERN("BZh_1AY&SY"), "bzip2", "bzip2 -dc"},
    {SIGNATURE_HAS_UNPACKER, PATTERN("BZh_\x17rE8P\x90"), "bzip2", "bzip2 -dc"}, /* of an empty file */
    {SIGNATURE_HAS_UNPACKER, PATTERN("\3757zXZ\0"), "xz", "xz -dc"},
    {SIGNATURE_HAS_UNPACKER, PATTERN("(\xB5/\xFD"), "zstd", "zstd -dc"},
    {SIGNATURE_HAS_UNPACKER, PATTERN("P*M\x18"), "zstd", "zstd -dc"}, /* pzstd's first frame */
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("\x04\"M\x18"), "lz4", "lz4 -dc"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("PK\x03\x04"), "zip", "unzip -p"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("\x1F\x9D\x90"), "compress", "zcat"},
    {SIGNATURE_TAR, PATTERN("ustar\00000"), "tar", "tar -xOf"},
    {SIGNATURE_TAR, PATTERN("ustar  \0"), "tar", "tar -xOf"},
    {SIGNATURE_UTF8_MARK, PATTERN("\xEF\xBB\xBF"), "UTF-8", NULL},
    {SIGNATURE_UTF16_MARK, PATTERN("\xFF\xFE"), "UTF-16", NULL},
    {SIGNATURE_UTF16_MARK, PATTERN("\xFE\xFF"), "UTF-16", NULL},
    {SIGNATURE_UNMARKED_UTF16, PATTERN("_\0~\0~\0~\0~\0~\0~\0~\0"), "UTF-16LE", NULL},
    {SIGNATURE_UNMARKED_UTF16, PATTERN("\0_\0~\0~\0~\0~\0~\0~\0~"), "UTF-16BE", NULL},
};

static bool fits(char byte, char pattern)
{
    bool is_printable = byte >= ' ' && byte <= '~';
    if (pattern == '~')
        return is_printable || byte == '\t' || byte == '\r' || byte == '\n';
    return pattern == '_' ? is_printable : byte == pattern;
}

/* It starts with a name, and NULs after that. Text that is typed or followed must not be kept waiting. */
static bool may_start_tar(struct qs_span start)
{
    return qs_find_byte(start, '\0') < qs_find_byte(start, '\n');
}

const struct signature *find_signature(struct qs_span start, unsigned kinds, bool *needs_more)
{
    *needs_more = false;
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++) {
        if (!(signatures[i].kind & kinds))
            continue;
        struct qs_span pattern = signatures[i].pattern;
        const bool is_tar = signatures[i].kind == SIGNATURE_TAR;
        const struct qs_span text = qs_skip(start, is_tar ? qs_min(TAR_SIGNATURE_OFFSET, start.size) : 0);
        size_t matched = 0;
        while (matched < qs_min(text.size, pattern.size) && fits(text.data[matched], pattern.data[matched]))
            matched++;
        if (matched == pattern.size)
            return &signatures[i];
        *needs_more |= matched == text.size && (!is_tar || may_start_tar(start));
    }
    return NULL;
}

void add_compressed_starts(struct qs_set starts[2])
{
    for (const struct signature *each = signatures; each->kind & SIGNATURE_COMPRESSED; each++)
        for (size_t i = 0; i < 2; i++)
            qs_set_add(&starts[i], each->pattern.data[i]);
}

const struct signature *find_compressed_line(const struct qs_kernels *kernels, struct qs_span *text)
{
    struct qs_set first_bytes[2] = {0};
    add_compressed_starts(first_bytes);
    for (struct qs_span rest = *text; rest.size > 0;) {
        rest = qs_skip(rest, kernels->find_after(rest, '\n', first_bytes));
        const struct signature *signature = find_signature(rest, SIGNATURE_COMPRESSED, &(bool){false});
        if (signature) {
            text->size -= rest.size;
            return signature;
        }
    }
    return NULL;
}
