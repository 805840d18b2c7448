#include "codec/read/records.h"

#include "codec/read/formats.h"

enum {
    /* A JSON container up to this size is one record. In a larger one, each member or element is. */
    LARGEST_CONTAINER = 1 << 20,
    /* The most that a record may have where its lines are not indented, and so nothing shows that they go on.
     */
    LARGEST_FLAT_RECORD = 16 << 10,
    DEEPEST_INDENT = 8 * QS_MAX_DEPTH,
    MOST_SIBLINGS = 16, /* between a name and its value */
    FAR_BACK = 1 << 10, /* in JSON, it is then quicker to go forward from the start */

};

/* Goes through the lines that may continue a record. */
struct lines {
    const struct qs_read_rules *rules;
    struct qs_span text;  /* from the record's start */
    struct qs_span line;  /* the last that was taken */
    struct qs_span words; /* that, without its blanks */
    bool ran_out;         /* the text ended before the record was known to */
};

/* Up to sixteen, with no branch. */
QS_INLINE size_t count_spaces(const char *at)
{
    const size_t first = qs_trailing_zeros(qs_load_word(at) ^ 0x2020202020202020) / 8;
    return first + (qs_trailing_zeros(qs_load_word(at + 8) ^ 0x2020202020202020) / 8 & -(first / 8));
}

static size_t indent_of(const struct lines *lines)
{
    return (size_t)(lines->words.data - lines->line.data);
}

/* Takes the next line that is not empty, if it starts within `most` bytes. */
QS_INLINE bool next_line(struct lines *lines, size_t most)
{
    do {
        const struct qs_span rest = qs_after_line(lines->text, lines->line);
        if ((size_t)(rest.data - lines->text.data) > most)
            return false;
        if (rest.size == 0) {
            lines->ran_out = true;
            return false;
        }
        const size_t size = lines->rules->kernels->find_byte(rest, '\n');
        lines->line = size < rest.size ? qs_record_before(rest.data, rest.data + size, '\n') : rest;
        lines->words = qs_trim(qs_skip(lines->line, qs_min(count_spaces(rest.data), lines->line.size)));
    } while (lines->words.size == 0);
    return true;
}

QS_INLINE bool has_indent_over(const char *line, size_t indent, uint64_t blanks)
{
    uint64_t others = 0;
    for (; indent >= sizeof blanks; indent -= sizeof blanks, line += sizeof blanks)
        others |= qs_load_word(line) ^ blanks;
    return (others | (qs_load_word(line) ^ blanks) << 8 * (sizeof blanks - 1 - indent)) == 0;
}

/* The last line is indented by more than `indent`. Passes over the next that start with the same blanks, and
 * start within `most` bytes, but for the last one. */
static const char *pass_indented_lines(struct lines *lines, size_t indent, size_t most)
{
    enum { STEP = 1024 };
    const uint64_t blanks = (uint8_t)lines->line.data[0] * 0x0101010101010101U;
    const char *const limit = lines->text.data + qs_min(lines->text.size - (indent + 1), most);
    const char *last = NULL; /* the line end before that one */
    uint32_t offsets[STEP + QS_PADDING];
    size_t count = 0;
    size_t passed = 0;
    for (const char *at = qs_end(lines->line); passed == count && at < limit; at += STEP) {
        count = lines->rules->kernels->list((struct qs_span){at, qs_min(STEP, (size_t)(limit - at))}, '\n',
                                            offsets);
        for (passed = 0; passed < count && has_indent_over(at + offsets[passed] + 1, indent, blanks);)
            passed++;
        last = passed > 0 ? at + offsets[passed - 1] : last;
    }
    const char *end = last ? last : qs_end(lines->line);
    while (last && (uint8_t)end[-1] <= ' ' && end > qs_end(lines->line))
        end--;
    lines->line = qs_first_line(qs_rest(lines->text, end), '\n');
    return qs_end(lines->line);
}

static bool opens(struct qs_span words)
{
    return (qs_end(words)[-1] | 0x20) == '{';
}

/* Whether another element may follow a line that ends in `byte`, even with no indent. */
static bool awaits_element(char byte)
{
    return byte == '[' || byte == ',';
}

static bool closes(struct qs_span words)
{
    return (words.data[0] | 0x20) == '}' || words.data[0] == ')';
}

/* In JSON that is not indented, after a line that ends in `last`. */
static bool may_follow(char last, struct qs_span words)
{
    return closes(words) || words.data[0] == '"' || awaits_element(last);
}

/* Other text has lines that end in a bracket too. */
static bool starts_json(struct qs_span first, struct qs_span second)
{
    return first.data[0] == '"' || qs_holds_byte(QS_LITERAL("\"{["), second.data[0]);
}

/* As }, { is. */
static bool is_between_elements(struct qs_span words)
{
    return closes(words) && opens(words);
}

static bool starts_element(struct qs_span words, size_t indent)
{
    return (indent > 0 && qs_equal(words, QS_LITERAL("{"))) || qs_ends_with(words, QS_LITERAL(", {")) ||
           qs_equal(words, QS_LITERAL("},{")) || qs_ends_with(words, QS_LITERAL("[ {"));
}

/* Each of the following takes `lines` at a record's first line. It returns the record's end, or NULL if the
 * record is not of its kind. */

/* An object in an array may be a log entry, so it is a record whatever its size, and even if it is cut short.
 * So is a member that is cut short, where secrets are looked for. */
static const char *end_of_json(struct lines *lines)
{
    const size_t indent = indent_of(lines);
    const struct qs_span head = lines->words;
    const bool is_element = starts_element(head, indent);
    const char *const first_end = qs_end(lines->line);
    const char *end = first_end;
    const bool may_be_cut = is_element || (lines->rules->is_secret && head.data[0] == '"');
    const size_t most = is_element ? QS_MAX_RECORD : LARGEST_CONTAINER;
    const bool ends_at_next = is_element || closes(head);
    for (int depth = 1; next_line(lines, most);) {
        const struct qs_span words = lines->words;
        if (end == first_end && !starts_json(head, words))
            return NULL;
        if (indent_of(lines) > indent) {
            end = pass_indented_lines(lines, indent, most);
            continue;
        }
        depth += opens(words) - closes(words);
        if (depth > QS_MAX_DEPTH)
            return NULL;
        if (indent_of(lines) < indent || !may_follow(end[-1], words))
            return may_be_cut ? end : NULL;
        if (ends_at_next && is_between_elements(words))
            return end;
        end = qs_end(lines->line);
        if (depth <= 0)
            return end;
    }
    return may_be_cut && lines->ran_out ? end : NULL;
}

static const char *end_of_row(struct lines *lines, const struct qs_table_header *table)
{
    const struct qs_span text = qs_first(lines->text, qs_min(lines->text.size, LARGEST_CONTAINER));
    if (!qs_holds_byte(lines->line, '"'))
        return NULL;
    const struct qs_span row = qs_first(text, qs_row_size(table, text));
    lines->ran_out =
        row.size == lines->text.size && row.size > lines->line.size && qs_ends_with(row, QS_LITERAL("\n"));
    return row.size > lines->line.size && !lines->ran_out && qs_fits_header(table, row) ? qs_end(row) : NULL;
}

/* Passes over the lines that are indented under a setting, and leaves `lines` at the first that is not. */
static const char *end_of_block(struct lines *lines, const struct qs_setting *setting)
{
    const char *end = qs_end(lines->line);
    const bool has_list = setting->value.size == 0;
    bool has_brackets = setting->value.size > 0 &&
                        (opens(setting->value) || qs_ends_with(setting->value, QS_LITERAL("Array")));
    for (; next_line(lines, QS_MAX_RECORD); end = qs_end(lines->line)) {
        if (indent_of(lines) > setting->column)
            continue;
        const bool is_item = has_list && qs_starts_with(lines->words, QS_LITERAL("- "));
        if (indent_of(lines) < setting->column || !(is_item || (has_brackets && closes(lines->words))))
            break;
        has_brackets = has_brackets && opens(lines->words);
    }
    return end;
}

static enum qs_role role_beside(struct qs_span name)
{
    const enum qs_role role = qs_names[qs_look_up_role(name, QS_ROLE_NAME)].role;
    return role <= QS_ROLE_VALUE ? role : QS_NO_ROLE;
}

/* From a `name` to the `value` that stands beside it, or the other way round. */
static const char *end_of_name_and_value(struct lines *lines, struct qs_setting setting)
{
    const enum qs_role first = role_beside(setting.name);
    const size_t column = setting.column;
    for (size_t siblings = 0; siblings <= (column > 0 ? MOST_SIBLINGS : 0); siblings++) {
        end_of_block(lines, &setting);
        while (!lines->ran_out && column > 0 && indent_of(lines) > 0 && lines->words.data[0] == '#' &&
               ++siblings < MOST_SIBLINGS)
            end_of_block(lines, &setting);
        if (lines->ran_out || indent_of(lines) != column ||
            !qs_split_setting(lines->rules, lines->line, &setting) || setting.column != column)
            return NULL;
        const enum qs_role role = role_beside(setting.name);
        if (role != QS_NO_ROLE)
            return role != first ? end_of_block(lines, &setting) : NULL;
    }
    return NULL;
}

/* A full line of it. */
static bool is_pem_body(struct qs_span words)
{
    size_t size = 0;
    while (size < words.size &&
           (qs_is_alphanumeric(words.data[size]) || words.data[size] == '+' || words.data[size] == '/'))
        size++;
    return size == words.size && size >= 64 && size <= 76;
}

/* A header such as Proc-Type, or base64 that may be in quotes. */
static bool may_be_in_pem(struct qs_span words)
{
    const size_t eq = 1 + qs_find_byte(qs_skip(words, 1), '=');
    return qs_holds(qs_first(words, qs_min(words.size, 12)), QS_LITERAL(": ")) ||
           (!qs_holds_any(words, QS_LITERAL(" :<([{%")) &&
            (eq + 1 >= words.size || qs_holds_byte(QS_LITERAL("=\\"), words.data[eq + 1]) ||
             eq + 2 == words.size));
}

/* `end` is as far as a secret was followed in vain. */
static void give_up_at(struct lines *lines, const char *end)
{
    lines->ran_out = end == qs_end(lines->text);
    if (!lines->ran_out && lines->rules->cut_off)
        *lines->rules->cut_off = lines->text.data;
}

/* Up to the boundary after a part of a multipart body, or through the last line of a PEM key. */
static const char *end_at_dashes(struct lines *lines, bool is_pem)
{
    const char *end = qs_end(lines->line);
    for (size_t most = LARGEST_FLAT_RECORD; next_line(lines, most); end = qs_end(lines->line)) {
        if (is_pem && is_pem_body(lines->words))
            most = qs_min((size_t)(end - lines->text.data) + LARGEST_FLAT_RECORD, QS_MAX_RECORD);
        if (qs_starts_with(lines->words, QS_LITERAL("--")))
            return is_pem && qs_starts_with(lines->words, QS_LITERAL("-----END")) ? qs_end(lines->line) : end;
        if (is_pem && !may_be_in_pem(lines->words))
            return end;
    }
    const struct qs_span rest = qs_after_line(lines->text, lines->line);
    if (!qs_starts_with(rest, QS_LITERAL("--")))
        give_up_at(lines, rest.data);
    return end;
}

static const char *end_of_line_at(const struct lines *lines, const char *at)
{
    return qs_end(qs_first_line(qs_rest(lines->text, at), '\n'));
}

/* What a search for the end of a record that is not indented may look at. */
static struct qs_span flat_text(struct lines *lines, const char *start)
{
    return qs_between(start,
                      lines->text.data + qs_min(lines->text.size, lines->line.size + LARGEST_FLAT_RECORD));
}

static const char *end_of_setting(struct lines *lines)
{
    struct qs_setting setting;
    if (!qs_split_setting(lines->rules, lines->line, &setting) || setting.column > DEEPEST_INDENT)
        return NULL;
    if (qs_names_secret(lines->rules, qs_part_name(&setting), true))
        return end_at_dashes(lines, false);
    const bool is_secret = qs_names_secret(lines->rules, setting.name, false);
    const bool is_in_quotes =
        qs_is_quote(qs_byte_at(setting.value, 0)) && !qs_read_quoted(setting.value, false).end;
    if (is_secret && is_in_quotes && setting.separator == '=') {
        const struct qs_span text = flat_text(lines, setting.value.data);
        const char *end = qs_read_quoted(text, true).end;
        if (end)
            return end_of_line_at(lines, end);
        give_up_at(lines, qs_end(text));
    }
    if (!is_secret && role_beside(setting.name)) {
        struct lines ahead = *lines;
        const char *end = end_of_name_and_value(&ahead, setting);
        lines->ran_out = ahead.ran_out;
        if (end)
            return end;
    }
    return is_secret || is_in_quotes ? end_of_block(lines, &setting) : NULL;
}

static const char *end_of_pem(struct lines *lines)
{
    const struct qs_span words = lines->words;
    const size_t start =
        qs_ends_with(words, QS_LITERAL("-----")) ? qs_find(words, QS_LITERAL("-----BEGIN ")) : words.size;
    return qs_names_secret(lines->rules, qs_pem_label(qs_skip(words, start)), false)
               ? end_at_dashes(lines, true)
               : NULL;
}

/* A secret element that starts a line, and is closed on a later one. Unclosed, it is a placeholder. */
static const char *end_of_element(struct lines *lines)
{
    if (lines->words.data[0] != '<' || qs_ends_with(lines->words, QS_LITERAL("/>")))
        return NULL;
    struct qs_span text = flat_text(lines, lines->words.data);
    const struct qs_secret_element element = qs_secret_element_at(lines->rules, text);
    if (element.name.size == 0)
        return NULL;
    text = qs_rest(text, element.tag.size > 0 ? element.tag.data : qs_end(text));
    const char *const closer = text.data + qs_find_closing_tag(text, element.tag);
    if (closer == qs_end(text) && (closer == qs_end(lines->text) || !qs_holds_byte(text, '<')))
        give_up_at(lines, closer);
    return closer < qs_end(text) && closer > qs_end(lines->line) ? end_of_line_at(lines, closer) : NULL;
}

/* In a list of arguments, the next item is an option's value. */
static const char *end_of_option(struct lines *lines)
{
    const size_t indent = indent_of(lines);
    return qs_secret_option_item(lines->rules, lines->line).size > 0 &&
                   next_line(lines, LARGEST_FLAT_RECORD) && indent_of(lines) == indent &&
                   qs_starts_with(lines->words, QS_LITERAL("- ")) &&
                   !qs_holds_byte(
                       qs_first(qs_skip(lines->words, 2),
                                qs_min(lines->words.size - 2, 1 + qs_is_quote(lines->words.data[2]))),
                       '-')
               ? qs_end(lines->line)
               : NULL;
}

/* A tag whose attributes go on. */
static const char *end_of_tag(struct lines *lines)
{
    enum { LONGEST_TAG = 1024 };
    const size_t room = qs_min(lines->words.size, LONGEST_TAG);
    const char *start = memrchr(qs_end(lines->words) - room, '<', room);
    const struct qs_span name = start ? qs_tag_name(qs_rest(lines->words, start)) : QS_LITERAL("");
    if (name.size == 0 || name.data[0] == '/')
        return NULL;
    if (qs_holds_byte(qs_rest(lines->words, start), '>'))
        return NULL;
    while (next_line(lines, LARGEST_FLAT_RECORD) && lines->words.data[0] != '<') {
        if (qs_holds_byte(lines->words, '>') &&
            (indent_of(lines) > 0 || qs_holds_byte(QS_LITERAL("/>"), lines->words.data[0])))
            return qs_end(lines->line);
        if (indent_of(lines) == 0)
            break;
    }
    return NULL;
}

/* Sets `*ran_out` if more text could give another answer. */
static struct qs_span extend(const struct qs_read_rules *rules, const struct qs_context *context,
                             struct qs_span text, struct qs_span line, bool *ran_out)
{
    static const char *(*const secret_ends[])(struct lines *) = {end_of_pem, end_of_setting, end_of_element,
                                                                 end_of_option, end_of_tag};
    const struct lines first = {rules, text, line, .words = qs_trim(line)};
    const char *end = NULL;
    /* A line that starts as a web URL starts no other format. */
    *ran_out = false;
    if (first.words.size == 0 || (qs_starts_like_web_url(line) && !(context && context->table.delimiter)))
        return line;
    struct lines lines = first;
    if (context && context->table.delimiter && !context->table.is_w3c)
        end = end_of_row(&lines, &context->table);
    else if (opens(first.words) && indent_of(&first) <= DEEPEST_INDENT)
        end = end_of_json(&lines);
    *ran_out = lines.ran_out;
    for (size_t i = 0; !end && rules->is_secret && i < sizeof secret_ends / sizeof *secret_ends; i++) {
        lines = first;
        end = secret_ends[i](&lines);
        *ran_out |= lines.ran_out;
    }
    return end ? qs_between(line.data, end) : line;
}

static bool has_single_lines(const struct qs_read_rules *rules)
{
    return rules->has_plain_records || rules->line_end != '\n';
}

struct qs_span qs_extend_line(const struct qs_read_rules *rules, const struct qs_context *context,
                              struct qs_span text, struct qs_span line)
{
    bool ran_out;
    return has_single_lines(rules) ? line : extend(rules, context, text, line, &ran_out);
}

struct qs_span qs_take_record(const struct qs_read_rules *rules, struct qs_span *text)
{
    bool ran_out;
    struct qs_span record = qs_first_line(*text, '\n');
    if (record.size < text->size)
        record = extend(rules, NULL, *text, record, &ran_out);
    *text = qs_after_line(*text, record);
    return record;
}

/* Whether a record that starts on an earlier line could take in `line`. Those that are not indented are left
 * aside: their first line has a secret's name, so the filter does not skip it. */
QS_INLINE bool may_continue(const struct qs_read_rules *rules, struct qs_span line)
{
    const char first = qs_byte_at(line, 0);
    if (first == '\0' || qs_holds_byte(QS_LITERAL(" \t\"}])"), first))
        return true;
    return rules->is_secret &&
           (qs_holds_byte(QS_LITERAL("-/>"), first) || qs_starts_with(line, QS_LITERAL("</")) ||
            (qs_holds_byte(QS_LITERAL("nkvp"), qs_to_lower(first)) &&
             role_beside(qs_first(line, qs_find_byte(line, ':')))));
}

bool qs_stands_alone(const struct qs_read_rules *rules, const struct qs_context *context, struct qs_span text,
                     struct qs_span record)
{
    if (has_single_lines(rules))
        return true;
    const struct qs_span rest = qs_after_line(text, record);
    return !context->table.delimiter && !qs_holds_byte(record, '\n') && !may_continue(rules, record) &&
           (rest.size == 0 || !may_continue(rules, qs_first_line(rest, '\n')));
}

/* The line before `line` that is not empty, or else the first. */
QS_INLINE struct qs_span line_before(struct qs_span text, struct qs_span line)
{
    const char *last = line.data - 1;
    while (last > text.data && (uint8_t)*last <= ' ')
        last--;
    const char *before = memrchr(text.data, '\n', (size_t)(last - text.data));
    return qs_between(before ? before + 1 : text.data, last + (*last != '\n'));
}

/* Goes back from `line` to the last line that no earlier one takes in. Most lines on the way need no reading:
 * only a tag takes in a line that is indented less than itself, apart from the secrets that may_continue
 * leaves aside. */
QS_OUTLINE struct qs_span start_of_indented(const struct qs_read_rules *rules,
                                            const struct qs_context *context, struct qs_span text,
                                            struct qs_span line)
{
    const char *const first = line.data;
    struct qs_span start = line;
    size_t least = qs_trim(line).size > 0 ? line.size - qs_skip_blanks(line).size : SIZE_MAX;
    while (line.data > text.data) {
        const struct qs_span before = line_before(text, line);
        if (!may_continue(rules, line) && !awaits_element(qs_byte_at(before, before.size - 1)))
            break;
        line = before;
        const size_t indent =
            line.size - qs_skip_blanks(qs_skip(line, qs_min(count_spaces(line.data), line.size))).size;
        const bool may_open = rules->is_secret ? indent <= least || (!qs_ends_with(line, QS_LITERAL(">")) &&
                                                                     qs_holds_any(line, QS_LITERAL("<")))
                                               : indent <= least && line.size > 0 && opens(line);
        if (first - line.data > FAR_BACK && qs_byte_at(line, indent) == '"' &&
            qs_ends_with(line, QS_LITERAL("{")))
            return qs_first_line(text, '\n');
        least = qs_min(least, indent);
        if (!may_open)
            continue;
        bool ran_out;
        const struct qs_span rest = qs_rest(text, line.data);
        const struct qs_span head = qs_first_line(rest, '\n');
        if (qs_end(extend(rules, context, rest, head, &ran_out)) > start.data || ran_out)
            start = head;
    }
    return start;
}

/* A line that starts a record, at or before `line`. */
QS_INLINE struct qs_span sure_start(const struct qs_read_rules *rules, const struct qs_context *context,
                                    struct qs_span text, struct qs_span line)
{
    if (context->table.delimiter && !context->table.is_w3c &&
        qs_holds_byte(qs_between(text.data, line.data), '"'))
        return qs_first_line(text, '\n');
    const bool follows_word =
        line.data - text.data >= 2 && (uint8_t)line.data[-2] > ' ' && !awaits_element(line.data[-2]);
    return follows_word && !may_continue(rules, line) ? line : start_of_indented(rules, context, text, line);
}

struct qs_span qs_record_at(const struct qs_read_rules *rules, const struct qs_context *context,
                            struct qs_span text, const char *at)
{
    struct qs_span line = qs_record_around(rules->kernels, text, at, rules->line_end);
    if (has_single_lines(rules))
        return line;
    for (line = sure_start(rules, context, text, line);; line = qs_first_line(text, '\n')) {
        bool ran_out;
        text = qs_rest(text, line.data);
        const struct qs_span record = rules->is_secret || qs_may_go_on(context, line)
                                          ? extend(rules, context, text, line, &ran_out)
                                          : line;
        text = qs_after_line(text, record);
        if (text.data > at || text.size == 0)
            return record;
    }
}

/* No record that is not indented, and that goes on past the end of `text`, starts before this. */
static const char *earliest_flat_start(struct qs_span text)
{
    struct qs_span line = qs_line_around(text, qs_end(text) - 1, '\n');
    while (line.data > text.data && is_pem_body(line))
        line = qs_line_around(text, line.data - 1, '\n');
    return qs_end(line) - qs_min((size_t)(qs_end(line) - text.data), LARGEST_FLAT_RECORD + 1);
}

size_t qs_pass_records(const struct qs_read_rules *rules, struct qs_context *context, struct qs_padded text,
                       size_t first_line, unsigned survey, bool is_last)
{
    bool has_skipped = false;
    for (struct qs_span rest = text.span; rest.size > 0;) {
        const bool is_fixed = qs_context_is_fixed(context, survey);
        if (is_fixed && (is_last || has_single_lines(rules)))
            break;
        if (is_fixed && !has_skipped) {
            const char *late = rules->is_secret ? earliest_flat_start(rest) : qs_end(rest) - 1;
            rest = qs_rest(rest, sure_start(rules, context, rest, qs_line_around(rest, late, '\n')).data);
            has_skipped = true;
        }
        bool ran_out = false;
        struct qs_span record = qs_first_line(rest, rules->line_end);
        if (!has_single_lines(rules))
            record = extend(rules, context, rest, record, &ran_out);
        if (ran_out && !is_last)
            return (size_t)(rest.data - text.span.data);
        if (!is_fixed) {
            qs_learn_from(rules, context, record, first_line);
            first_line += 1 + rules->kernels->count(record, rules->line_end);
        }
        rest = qs_after_line(rest, record);
    }
    return text.span.size;
}
