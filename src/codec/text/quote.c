#include "codec/text/quote.h"

#include "codec/base/ascii.h"
#include "codec/text/utf8.h"

/* Bytes that are written as a backslash and a letter, and those letters. */
#define NAMED_BYTES QS_LITERAL("\n\r\t\\'")
#define NAMES QS_LITERAL("nrt\\'")

void qs_quoter_init(struct qs_quoter *quoter, const struct qs_kernels *kernels, bool oneline, bool terminal)
{
    *quoter = (struct qs_quoter){.kernels = kernels, .oneline = oneline, .terminal = terminal};
    qs_set_add_range(&quoter->controls, 0, 0x1F);
    qs_set_add(&quoter->controls, 0x7F);
}

bool qs_harms_terminal(struct qs_span text)
{
    while (text.size > 0) {
        struct qs_character character = qs_first_character(text);
        int control = qs_control_code(text);
        if (!character.valid || (control >= 0 && control != '\n' && control != '\t'))
            return true;
        text = qs_skip(text, character.size);
    }
    return false;
}

static char *put_escaped(char *at, char byte)
{
    size_t named = qs_find_byte(NAMED_BYTES, byte);
    *at++ = '\\';
    if (named < NAMES.size) {
        *at = NAMES.data[named];
        return at + 1;
    }
    *at = 'x';
    return qs_put_hex(at + 1, byte);
}

void qs_append_quoted(struct qs_buffer *out, struct qs_span text, bool terminal)
{
    char *at = qs_reserve(out, 4 * text.size + 3);
    if (!at)
        return;
    at = qs_put(at, QS_LITERAL("$'"));
    while (text.size > 0) {
        struct qs_character character = terminal ? qs_first_character(text) : (struct qs_character){1, true};
        bool escaped = !character.valid || qs_control_code(qs_first(text, character.size)) >= 0 ||
                       text.data[0] == '\\' || text.data[0] == '\'';
        for (size_t i = 0; i < character.size; i++) {
            if (escaped)
                at = put_escaped(at, text.data[i]);
            else
                *at++ = text.data[i];
        }
        text = qs_skip(text, character.size);
    }
    *at = '\'';
    qs_commit(out, at + 1);
}

/* Reads what follows a backslash. Returns its size, or 0 if it is no escape of ours. */
static size_t read_escape(struct qs_span text, char *byte)
{
    size_t named = text.size > 0 ? qs_find_byte(NAMES, text.data[0]) : NAMES.size;
    if (named < NAMES.size) {
        *byte = NAMED_BYTES.data[named];
        return 1;
    }
    if (text.size < 3 || text.data[0] != 'x' || qs_hex_value(text.data[1]) < 0 ||
        qs_hex_value(text.data[2]) < 0)
        return 0;
    *byte = (char)(qs_hex_value(text.data[1]) * 16 + qs_hex_value(text.data[2]));
    return 3;
}

size_t qs_unquote(struct qs_span text, struct qs_buffer *out)
{
    out->size = 0;
    if (!qs_starts_with(text, QS_LITERAL("$'")))
        return 0;
    for (size_t at = 2; at < text.size;) {
        char byte = text.data[at++];
        if (byte == '\'')
            return at;
        if (byte == '\\') {
            size_t size = read_escape(qs_skip(text, at), &byte);
            if (size == 0)
                return 0;
            at += size;
        }
        qs_append_byte(out, byte);
    }
    return 0;
}
