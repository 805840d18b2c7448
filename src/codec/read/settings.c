/* Lines that start with a name and its value: YAML, INI, .env, Makefiles and HTTP headers. The lines that are
 * indented under one are its value too. */
#include "codec/read/formats.h"

#include "codec/text/utf8.h"

enum { LONGEST_NAME = 256 };

/* What may stand before a name: YAML's dashes, curl's arrows, and the shell's export. */
static struct qs_span without_lead(struct qs_span line)
{
    for (;;) {
        line = qs_skip_blanks(line);
        if (qs_byte_at(line, 1) == ' ' && qs_holds_byte(QS_LITERAL("-<>"), line.data[0]))
            line = qs_skip(line, 2);
        else if (qs_starts_with(line, QS_LITERAL("export ")))
            line = qs_skip(line, strlen("export "));
        else
            return line;
    }
}

/* A name is one word, or several that start with capitals. Returns what follows it. */
static struct qs_span take_name(struct qs_span text, struct qs_span *name)
{
    const struct qs_span start = qs_first(text, qs_min(text.size, LONGEST_NAME));
    if (qs_is_quote(qs_byte_at(start, 0))) {
        const struct qs_quoted quoted = qs_read_quoted(start, false);
        *name = qs_first(quoted.text, quoted.end ? quoted.text.size : 0);
        return qs_rest(text, quoted.end ? quoted.end : text.data);
    }
    size_t size = 0;
    while (size < start.size &&
           (qs_is_name_byte(start.data[size]) || (size == 0 && start.data[0] == ':') ||
            (start.data[size] == ':' && start.data[0] == '[' && qs_is_letter(qs_byte_at(start, size + 1))) ||
            (start.data[size] == ' ' && qs_is_upper(start.data[0]) && !qs_is_upper(start.data[1]) &&
             qs_is_upper(qs_byte_at(start, size + 1)))))
        size++;
    *name = qs_first(start, size);
    return qs_skip(text, size);
}

/* Such as DB_PASSWORD, which a query seldom starts with. */
static bool is_variable(struct qs_span name)
{
    size_t size = 0;
    while (size < name.size &&
           (qs_is_upper(name.data[size]) || qs_is_digit(name.data[size]) || name.data[size] == '_'))
        size++;
    return size == name.size && qs_holds_byte(name, '_');
}

/* name=value, with no blanks, is also a query, logfmt, or part of a command. */
static bool is_setting_without_blanks(const struct qs_read_rules *rules, struct qs_span line,
                                      const struct qs_setting *setting)
{
    const struct qs_span value = setting->value;
    if (qs_is_quote(qs_byte_at(value, 0))) {
        const char *end = qs_read_quoted(value, false).end;
        return !end || !qs_holds_byte(qs_rest(value, end), '=');
    }
    const bool has_blank = qs_holds_byte(value, ' ');
    if (!qs_names_secret(rules, setting->name, false))
        return !has_blank && qs_scheme_size(value) &&
               qs_find_pair_after(value, '&') >= qs_find_pair_after(value, '?');
    return (!qs_holds_later_pair(value) || is_variable(setting->name)) && !qs_holds_byte(value, '\t') &&
           !(has_blank && (qs_holds_byte(value, '=') || qs_holds(value, QS_LITERAL(" -")) ||
                           qs_starts_with(qs_skip_blanks(line), QS_LITERAL("export "))));
}

/* As after a label in a page. */
static bool starts_markup(struct qs_span value)
{
    return qs_tag_name(value).size > 0 && qs_holds_byte(value, '>');
}

bool qs_split_setting(const struct qs_read_rules *rules, struct qs_span line, struct qs_setting *setting)
{
    const struct qs_span text = without_lead(line);
    const struct qs_span after_name = take_name(text, &setting->name);
    struct qs_span rest = qs_skip_blanks(after_name);
    const bool is_spaced = rest.data > after_name.data;
    if (is_spaced && qs_byte_at(rest, 1) == '=' && qs_holds_byte(QS_LITERAL(":?+"), rest.data[0]))
        rest = qs_skip(rest, 1);
    setting->separator = qs_byte_at(rest, 0);
    if (setting->name.size == 0 || (setting->separator != ':' && setting->separator != '=') ||
        qs_byte_at(rest, 1) == setting->separator || (setting->name.data[0] == '[' && !is_spaced))
        return false;
    rest = qs_skip(rest, is_spaced && qs_byte_at(rest, 1) == '>' ? 2 : 1);
    setting->value = qs_trim(rest);
    setting->column = (size_t)(text.data - line.data);
    if (rest.size == 0 || qs_is_blank(rest.data[0]) || is_spaced || qs_starts_with(rest, QS_NO_BREAK_SPACE))
        return !starts_markup(setting->value) &&
               (is_spaced || setting->separator == ':' || !qs_key_and_eq_size(setting->value));
    if (setting->separator == '=')
        return is_setting_without_blanks(rules, line, setting);
    return !qs_starts_with(rest, QS_LITERAL("//")) && qs_names_secret(rules, setting->name, false) &&
           qs_holds_byte(setting->name, '[') == qs_holds_byte(setting->name, ']') && !starts_markup(rest) &&
           !qs_starts_pseudo_class(rest);
}

struct qs_span qs_part_name(const struct qs_setting *setting)
{
    struct qs_span value = setting->value;
    if (!qs_is_one_of(setting->name, "content-disposition "))
        return qs_first(value, 0);
    value = qs_skip(value, qs_min(qs_find(value, QS_LITERAL(" name=")) + strlen(" name="), value.size));
    return qs_is_quote(qs_byte_at(value, 0)) ? qs_read_quoted(value, false).text
                                             : qs_first(value, qs_find_byte(value, ';'));
}

struct qs_span qs_secret_option_item(const struct qs_read_rules *rules, struct qs_span line)
{
    struct qs_span item = qs_trim(line);
    if (!qs_starts_with(item, QS_LITERAL("- ")))
        return qs_first(item, 0);
    item = qs_skip(item, 2);
    if (item.size > 2 && qs_is_quote(item.data[0]) && qs_end(item)[-1] == item.data[0])
        item = (struct qs_span){item.data + 1, item.size - 2};
    const bool is_option =
        qs_is_option_with_value(item) && qs_name_before(item.data, qs_end(item)).size == item.size;
    return qs_first(item, is_option && qs_names_secret(rules, item, false) ? item.size : 0);
}

/* The lines of a record that have not been read. */
struct block {
    struct qs_field_reader *reader;
    struct qs_span rest;
    struct qs_span line; /* the first of them that is not empty */
    size_t indent;       /* of that; or the column after its dash, once that is read */
    const char *end;     /* of the last line that was read */
    unsigned depth;
};

/* Goes on with the first line that starts after `at`. */
static void pass_line(struct block *block, const char *at)
{
    struct qs_span line = qs_first_line(qs_rest(block->rest, at), '\n');
    block->end = qs_end(line);
    do {
        block->rest = qs_after_line(block->rest, line);
        line = qs_first_line(block->rest, '\n');
    } while (block->rest.size > 0 && qs_trim(line).size == 0);
    block->line = line;
    block->indent = line.size - qs_skip_blanks(line).size;
}

static bool has_line_under(const struct block *block, size_t column)
{
    return block->rest.size > 0 && block->indent > column;
}

static bool starts_item(const struct block *block)
{
    const struct qs_span words = qs_skip(block->line, block->indent);
    return qs_starts_with(words, QS_LITERAL("- ")) || qs_equal(words, QS_LITERAL("-"));
}

/* YAML's anchors and tags, such as &a and !!binary, stand before a value. */
static struct qs_span without_properties(struct qs_span value)
{
    for (;;) {
        const struct qs_span word = qs_first(value, qs_find_byte(value, ' '));
        const size_t mark = qs_starts_with(word, QS_LITERAL("!!")) ? 2
                                                                   : qs_starts_with(word, QS_LITERAL("&")) ||
                                                                         qs_equal(word, QS_LITERAL("!vault"));
        size_t end = mark;
        while (end < word.size && qs_is_key_byte(word.data[end]))
            end++;
        if (mark == 0 || end == mark || end < word.size)
            return value;
        value = qs_skip_blanks(qs_skip(value, word.size));
    }
}

static bool starts_block_scalar(struct qs_span value)
{
    size_t size = qs_byte_at(value, 0) == '|' || qs_byte_at(value, 0) == '>';
    while (size > 0 && size < qs_min(value.size, 3) &&
           qs_holds_byte(QS_LITERAL("+-123456789"), value.data[size]))
        size++;
    return size > 0 && size == value.size;
}

/* Returns false if more than a comment follows a secret's closing quote, which is then part of it. */
static bool read_quoted_value(struct block *block, const struct qs_setting *setting)
{
    const struct qs_span text = qs_rest(block->rest, setting->value.data);
    struct qs_quoted quoted = qs_read_quoted(text, true);
    if (setting->separator == ':' && text.data[0] == '\'') { /* there, a backslash escapes nothing */
        size_t at = 1;
        while ((at += qs_find_byte(qs_skip(text, at), '\'')) < text.size && qs_byte_at(text, at + 1) == '\'')
            at += 2;
        if (at < text.size && qs_trim(qs_first_line(qs_skip(text, at + 1), '\n')).size == 0)
            quoted = (struct qs_quoted){{text.data + 1, at - 1}, text.data + at + 1, QS_SINGLE_QUOTES};
    }
    if (!quoted.end)
        return false;
    const struct qs_span after = qs_trim(qs_first_line(qs_rest(text, quoted.end), '\n'));
    const bool is_shell_word = setting->name.size > 0 && text.data[-1] == '=' && after.data > quoted.end;
    if (after.size > 0 && !is_shell_word && !qs_holds_byte(QS_LITERAL("#,;)}]\\"), after.data[0]) &&
        qs_names_secret(&block->reader->rules, setting->name, false))
        return false;
    qs_add_field(block->reader, QS_STRING_FIELD, setting->name, quoted.text,
                 quoted.scheme == QS_BACKSLASHES && qs_holds_byte(quoted.text, '\n') ? QS_YAML_QUOTES
                                                                                     : quoted.scheme,
                 QS_IS_QUOTED | (qs_join_size(after) ? QS_IS_JOINED : 0));
    qs_add_prose(block->reader, after, QS_PLAIN);
    pass_line(block, quoted.end);
    return true;
}

/* A value with no quotes may be a sentence. So only one word, under a name for a URL, is sure to be one. */
static void read_plain_value(struct block *block, const struct qs_setting *setting)
{
    struct qs_field_reader *reader = block->reader;
    struct qs_span value = setting->value;
    const bool is_block = starts_block_scalar(value);
    const char *const first_end = qs_end(value);
    struct qs_setting inner;
    pass_line(block, value.data);
    if (is_block)
        value =
            has_line_under(block, setting->column) ? qs_skip(block->line, block->indent) : qs_first(value, 0);
    while (has_line_under(block, setting->column) &&
           (is_block || !qs_split_setting(&reader->rules, block->line, &inner))) {
        value = qs_between(value.data, qs_end(qs_trim(block->line)));
        pass_line(block, block->line.data);
    }
    const bool is_one_line = qs_end(value) == first_end;
    const size_t size =
        is_one_line ? qs_min(qs_find(value, QS_LITERAL(" # ")), qs_find_byte(value, '\t')) : value.size;
    const struct qs_span after = qs_skip(value, size);
    value = qs_trim(qs_first(value, size));
    value.size -= is_one_line && qs_ends_with(value, QS_LITERAL(","));
    const bool is_url = !qs_holds_byte(value, ' ') &&
                        (setting->separator == '=' || qs_names_url(qs_role_of(reader, setting->name)));
    qs_add_field(reader, is_url ? QS_STRING_FIELD : QS_LINES_FIELD, setting->name, value, QS_PLAIN, 0);
    qs_add_prose(reader, after, QS_PLAIN);
}

static void read_entries(struct block *block, size_t indent, bool only_items);

static void read_nested(struct block *block, struct qs_span name, size_t indent, bool only_items)
{
    struct qs_field_reader *reader = block->reader;
    const enum qs_field_kind kind = starts_item(block) ? QS_ARRAY_FIELD : QS_OBJECT_FIELD;
    if (block->depth == QS_MAX_DEPTH) {
        reader->is_too_deep = true;
        block->rest = qs_skip(block->rest, block->rest.size);
        return;
    }
    const uint32_t container =
        qs_add_field(reader, kind, name, qs_skip(block->line, block->indent), QS_PLAIN, 0);
    block->depth++;
    read_entries(block, indent, only_items);
    block->depth--;
    qs_close_field(reader, container, block->end);
}

/* YAML's [a, b], whose items need no quotes. */
static bool is_flow_list(const struct qs_setting *setting)
{
    const struct qs_span value = setting->value;
    return setting->separator == ':' && setting->name.size > 0 && qs_starts_with(value, QS_LITERAL("[")) &&
           qs_find_any(qs_skip(value, 1), QS_LITERAL("[]{}()\"':=")) + 2 == value.size &&
           qs_end(value)[-1] == ']';
}

static void read_value(struct block *block, struct qs_setting setting)
{
    struct qs_field_reader *reader = block->reader;
    if (setting.separator == ':')
        setting.value = without_properties(setting.value);
    const struct qs_span text = qs_rest(block->rest, setting.value.data);
    if (setting.value.size == 0 ||
        (setting.separator == ':' && qs_starts_with(setting.value, QS_LITERAL("# ")))) {
        qs_add_prose(reader, setting.value, QS_PLAIN);
        pass_line(block, text.data);
        const bool has_items = block->rest.size > 0 && block->indent == setting.column &&
                               setting.name.size > 0 && starts_item(block);
        if (has_items || has_line_under(block, setting.column))
            read_nested(block, setting.name, has_items ? setting.column : setting.column + 1, has_items);
    } else if (qs_starts_container(text) || is_flow_list(&setting) ||
               qs_equal(setting.value, QS_LITERAL("Array"))) {
        const char *end = qs_read_json_value(reader, setting.name, 0, text);
        qs_add_prose(reader, qs_first_line(qs_rest(text, end), '\n'), QS_PLAIN);
        pass_line(block, end);
    } else if (!qs_is_quote(text.data[0]) || !read_quoted_value(block, &setting)) {
        read_plain_value(block, &setting);
    }
}

/* Reads the lines from `indent` in. An item that is a setting starts an object. */
static void read_entries(struct block *block, size_t indent, bool only_items)
{
    struct qs_field_reader *reader = block->reader;
    while (block->rest.size > 0 && block->indent >= indent && (!only_items || starts_item(block))) {
        const struct qs_span words = qs_trim(qs_skip(block->line, block->indent));
        struct qs_setting setting;
        if (starts_item(block)) {
            const size_t dash = block->indent;
            const struct qs_span item = qs_skip_blanks(qs_skip(words, 1));
            block->indent += words.size - item.size;
            if (starts_item(block) ||
                (qs_split_setting(&reader->rules, item, &setting) && setting.separator == ':'))
                read_nested(block, QS_NO_NAME, dash + 1, false);
            else
                read_value(block, (struct qs_setting){QS_NO_NAME, item, dash, ':'});
        } else if (qs_split_setting(&reader->rules, words, &setting)) {
            setting.column += block->indent;
            read_value(block, setting);
        } else if (words.data[0] == '#' || (words.data[0] | 0x20) == '}') {
            qs_add_field(reader, QS_PROSE_FIELD, QS_NO_NAME, words, QS_PLAIN, 0);
            pass_line(block, words.data);
        } else {
            read_value(block, (struct qs_setting){QS_NO_NAME, words, block->indent, ':'});
        }
    }
}

/* A part's value follows its headers and an empty line. */
static bool read_part(struct qs_field_reader *reader, struct qs_span record, struct qs_span name)
{
    for (struct qs_span rest = record; rest.size > 0;) {
        const struct qs_span line = qs_first_line(rest, '\n');
        rest = qs_after_line(rest, line);
        if (qs_trim(line).size == 0) {
            qs_add_field(reader, QS_LINES_FIELD, name, qs_skip_blanks(rest), QS_PLAIN, QS_IS_PAIR);
            return true;
        }
    }
    return false;
}

static bool read_option_item(struct qs_field_reader *reader, struct qs_span record, struct qs_span line)
{
    const struct qs_span name = qs_secret_option_item(&reader->rules, line);
    if (name.size == 0)
        return false;
    struct block block = {reader, record, line, 0, qs_end(line), 0};
    pass_line(&block, line.data);
    if (!starts_item(&block))
        return false;
    read_value(&block,
               (struct qs_setting){name, qs_trim(qs_skip(block.line, block.indent + 1)), block.indent, ':'});
    read_entries(&block, 0, false);
    return true;
}

bool qs_read_settings(struct qs_field_reader *reader, struct qs_span record)
{
    struct qs_setting setting;
    const struct qs_span line = qs_first_line(record, '\n');
    if (line.size < record.size && read_option_item(reader, record, line))
        return true;
    if (!qs_split_setting(&reader->rules, line, &setting))
        return false;
    if (qs_part_name(&setting).size > 0 && read_part(reader, record, qs_part_name(&setting)))
        return true;
    struct block block = {reader, record, line, setting.column, qs_end(line), 0};
    const uint32_t object = qs_add_field(reader, QS_OBJECT_FIELD, QS_NO_NAME, record, QS_PLAIN, 0);
    read_value(&block, setting);
    read_entries(&block, 0, false);
    qs_close_field(reader, object, qs_end(record));
    return true;
}
