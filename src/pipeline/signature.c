#include "pipeline/signature.h"

#define PATTERN(text) \
    { \
        (text), sizeof(text) - 1 \
    }

/* In a pattern, _ stands for a printable ASCII character, and ~ for that or white space. Each is long enough
 * that no text has it by chance: "BZh" alone could start a query. */
static const struct signature signatures[] = {
    {SIGNATURE_GZIP, PATTERN("\x1F\x8B\x08"), "gzip", "zcat"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("BZh_1AY&SY"), "bzip2", "bzip2 -dc"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("BZh_\x17rE8P\x90"), "bzip2", "bzip2 -dc"}, /* of an empty file */
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("\3757zXZ\0"), "xz", "xz -dc"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("(\xB5/\xFD"), "zstd", "zstd -dc"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("P*M\x18"), "zstd", "zstd -dc"}, /* pzstd's first frame */
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("\x04\"M\x18"), "lz4", "lz4 -dc"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("PK\x03\x04"), "zip", "unzip -p"},
    {SIGNATURE_OTHER_COMPRESSION, PATTERN("\x1F\x9D\x90"), "compress", "zcat"},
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

const struct signature *find_signature(struct qs_span start, unsigned kinds, bool *needs_more)
{
    *needs_more = false;
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++) {
        if (!(signatures[i].kind & kinds))
            continue;
        struct qs_span pattern = signatures[i].pattern;
        size_t matched = 0;
        while (matched < qs_min(start.size, pattern.size) && fits(start.data[matched], pattern.data[matched]))
            matched++;
        if (matched == pattern.size)
            return &signatures[i];
        *needs_more |= matched == start.size;
    }
    return NULL;
}
