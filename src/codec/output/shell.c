#include "codec/output/shell.h"

#include "codec/base/ascii.h"
#include "codec/text/quote.h"
#include "codec/text/utf8.h"

/* One for each pair. */
struct variable {
    struct qs_extent name; /* in writer->names */
    uint32_t next_suffix;  /* the first that this name's repeats have not tried; 0 until it has a name */
};

struct naming {
    struct qs_slots slots;
    struct variable *variables;
    char *names;
    size_t names_size;
    struct qs_span wanted; /* the name that is being tried */
};

static bool is_name_byte(char byte)
{
    return qs_is_alphanumeric(byte) || byte == '_';
}

bool qs_is_shell_prefix(struct qs_span prefix)
{
    for (size_t i = 0; i < prefix.size; i++)
        if (!is_name_byte(prefix.data[i]))
            return false;
    return qs_ends_with(prefix, QS_LITERAL("_")) && !qs_is_digit(prefix.data[0]);
}

void qs_shell_writer_init(struct qs_shell_writer *writer, const struct qs_kernels *kernels,
                          struct qs_span prefix, char line_end, bool terminal)
{
    *writer = (struct qs_shell_writer){
        .kernels = kernels, .prefix = prefix, .line_end = line_end, .terminal = terminal};
    for (unsigned byte = 0; byte < 256; byte++)
        if (!is_name_byte((char)byte))
            qs_set_add(&writer->not_in_names, (char)byte);
    qs_set_add(&writer->not_in_quotes, '\'');
    qs_set_add(&writer->not_in_quotes, '\0');
}

void qs_shell_writer_free(struct qs_shell_writer *writer)
{
    qs_buffer_free(&writer->names);
    qs_buffer_free(&writer->variables);
}

QS_INLINE bool has_name(const void *context, uint32_t item)
{
    const struct naming *naming = context;
    return qs_equal_padded(qs_extent_in(naming->names, naming->variables[item].name), naming->wanted);
}

/* Gives the wanted name to `item` if it is free. Returns the item that then has it. */
QS_INLINE uint32_t claim(struct naming *naming, size_t item)
{
    uint32_t *slot =
        qs_slot_for(naming->slots, qs_hash(naming->slots.seed, naming->wanted, 0), has_name, naming);
    if (qs_slot_item(naming->slots, slot) == QS_NO_ITEM) {
        qs_slot_set(naming->slots, slot, item);
        naming->variables[item] =
            (struct variable){{(uint32_t)naming->names_size, (uint32_t)naming->wanted.size}, 2};
        qs_put_padded(naming->names + naming->names_size, naming->wanted, QS_USUAL_KEY);
        naming->names_size += naming->wanted.size;
    }
    return qs_slot_item(naming->slots, slot);
}

static void claim_changed_name(struct naming *naming, size_t item, struct qs_span key, char *trial)
{
    for (size_t i = 0; i < key.size; i++)
        trial[i] = (char)(is_name_byte(key.data[i]) ? key.data[i] : '_');
    trial[key.size] = '_';
    naming->wanted = (struct qs_span){trial, key.size};
    struct variable *owner = &naming->variables[claim(naming, item)];
    while (naming->variables[item].next_suffix == 0) {
        naming->wanted = qs_between(trial, qs_put_number(trial + key.size + 1, owner->next_suffix++));
        claim(naming, item);
    }
}

static char *put_octal(char *at, char byte)
{
    *at++ = '\\';
    for (int shift = 6; shift >= 0; shift -= 3)
        *at++ = (char)('0' + ((uint8_t)byte >> shift & 7));
    return at;
}

/* Writes a character so that printf gives it back, within single quotes. */
static char *put_for_printf(char *at, struct qs_span character)
{
    const char first = character.data[0];
    if (first == '%' || first == '\\')
        return qs_put(at, (struct qs_span){(char[]){first, first}, 2});
    if (first != '\'' && (uint8_t)first >= ' ' && !qs_harms_terminal(character))
        return qs_put(at, character);
    for (size_t i = 0; i < character.size; i++)
        at = put_octal(at, character.data[i]);
    return at;
}

/* Writes "$(printf '...')", with octal for what a terminal would act on. The shorter $'...' is no choice:
 * dash reads it as $ and plain quotes, which a \' in it ends. `value` does not end in a newline. */
static void append_printf(struct qs_span value, struct qs_buffer *out)
{
    const struct qs_span opening = QS_LITERAL("\"$(printf '");
    const struct qs_span closing = QS_LITERAL("')\"");
    char *at = qs_reserve(out, opening.size + 4 * value.size + closing.size);
    if (!at)
        return;
    at = qs_put(at, opening);
    if (value.data[0] == '-') { /* printf would take it for an option */
        at = put_octal(at, '-');
        value = qs_skip(value, 1);
    }
    while (value.size > 0) {
        const size_t size = qs_first_character(value).size;
        at = put_for_printf(at, qs_first(value, size));
        value = qs_skip(value, size);
    }
    qs_commit(out, qs_put(at, closing));
}

/* Returns false for a NUL, which no variable can hold. */
static bool append_single_quoted(const struct qs_shell_writer *writer, struct qs_span value,
                                 struct qs_buffer *out)
{
    for (;;) {
        struct qs_span run = qs_first(value, writer->kernels->find(value, &writer->not_in_quotes));
        char *at = qs_reserve(out, run.size + 2);
        if (!at)
            return true;
        *at = '\'';
        at = qs_put_padded(at + 1, run, QS_USUAL_VALUE);
        *at = '\'';
        qs_commit(out, at + 1);
        if (run.size == value.size)
            return true;
        if (value.data[run.size] == '\0')
            return false;
        qs_append(out, QS_LITERAL("\\'"));
        value = qs_skip(value, run.size + 1);
    }
}

static bool append_value(const struct qs_shell_writer *writer, struct qs_span value, struct qs_buffer *out)
{
    if (!writer->terminal || !qs_harms_terminal(value))
        return append_single_quoted(writer, value, out);
    /* $(...) drops final newlines, so they follow it in plain quotes. */
    size_t size = value.size;
    while (value.data[size - 1] == '\n')
        size--;
    append_printf(qs_first(value, size), out);
    return !qs_holds_byte(value, '\0') &&
           (size == value.size || append_single_quoted(writer, qs_skip(value, size), out));
}

enum qs_status qs_write_shell(struct qs_shell_writer *writer, struct qs_table *table,
                              const struct qs_pairs *pairs, struct qs_buffer *out)
{
    size_t names_room = pairs->bytes + pairs->count * (1 + QS_NUMBER_ROOM) + QS_USUAL_KEY;
    struct naming naming = {
        .variables = qs_reserve_array(&writer->variables, pairs->count + 1, sizeof *naming.variables),
        .names = qs_reserve(&writer->names, 2 * names_room),
    };
    if (!naming.variables || !naming.names || !qs_table_start(table, pairs->count + 1, &naming.slots))
        return QS_NO_MEMORY;

    /* qs reads QS_SIMD itself, so no input may set it. One more variable holds that name. */
    static const char simd[QS_PADDING] = "SIMD";
    naming.wanted = qs_string(simd);
    if (qs_equal(writer->prefix, QS_LITERAL("QS_")))
        claim(&naming, pairs->count);

    /* Keys that are names already go first, so that no other key can push them off their own. */
    for (size_t i = 0; i < pairs->count; i++) {
        naming.variables[i].next_suffix = 0;
        naming.wanted = qs_key(pairs, i);
        if (writer->kernels->find(naming.wanted, &writer->not_in_names) == naming.wanted.size)
            claim(&naming, i);
    }
    for (size_t i = 0; i < pairs->count; i++) {
        if (naming.variables[i].next_suffix == 0)
            claim_changed_name(&naming, i, qs_key(pairs, i), naming.names + names_room);
        struct qs_span name = qs_extent_in(naming.names, naming.variables[i].name);
        char *at = qs_reserve(out, writer->prefix.size + name.size + 1);
        if (!at)
            return QS_NO_MEMORY;
        at = qs_put_padded(qs_put_padded(at, writer->prefix, QS_USUAL_KEY), name, QS_USUAL_KEY);
        *at = '=';
        qs_commit(out, at + 1);
        if (!append_value(writer, qs_value(pairs, i), out))
            return QS_NUL_IN_SHELL;
        qs_append_byte(out, writer->line_end);
    }
    return QS_OK;
}
