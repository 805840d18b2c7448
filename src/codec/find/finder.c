#include "codec/find/finder.h"

#include "codec/find/har.h"
#include "codec/read/formats.h"
#include "codec/text/utf8.h"

/* A line that starts as a web URL and has none of these is one, with no fragment and no escapes. */
static const struct qs_sparse_set unusual_bytes = {QS_MEMBER(' '), QS_MEMBER('\t'), QS_MEMBER('\r'),
                                                   QS_MEMBER('"'), QS_MEMBER('#'),  QS_MEMBER(';'),
                                                   QS_MEMBER('\\')};

/* A record, or an object in one that has no name: what a log entry may be, and where a .NAME is looked up. */
struct scope {
    struct scope *outer;
    struct qs_siblings fields;
    enum qs_format_id format;
    unsigned depth;
    struct qs_log_entry *entry; /* its roles, or NULL */
    bool is_entry;
    bool is_beside_request; /* it is in an entry */
    bool wraps_entry;
    const struct qs_facts *facts; /* once a query has needed them */
};

struct qs_read_rules qs_read_rules_of(const struct qs_find_rules *rules)
{
    return (struct qs_read_rules){
        .kernels = rules->kernels,
        .line_end = rules->line_end,
        .is_operand = rules->is_operand,
        .has_plain_records = rules->from >= QS_FROM_QUERY && rules->from <= QS_FROM_COOKIE,
        .is_text = rules->from >= QS_FROM_LOG,
        .is_document = rules->from >= QS_FROM_TEXT,
        .delimiter = rules->from == QS_FROM_CSV ? ',' : '\0',
        .bare_urls = rules->bare_urls,
        .wants_facts = rules->facts >= 1U << QS_FACT_FORMAT,
    };
}

void qs_finder_init(struct qs_finder *finder, const struct qs_find_rules *rules)
{
    const struct qs_read_rules reading = qs_read_rules_of(rules);
    finder->rules = *rules;
    qs_field_reader_init(&finder->reader, &reading);
    qs_set_add_each(&finder->not_query, " \t\r\"#;\\'`<>{}(),|/?");
    qs_set_add(&finder->not_query, QS_NO_BREAK_SPACE.data[0]);
}

void qs_finder_free(struct qs_finder *finder)
{
    qs_field_reader_free(&finder->reader);
    qs_buffer_free(&finder->storage);
}

const char *qs_place_of(const struct qs_match *match)
{
    return match->list ? qs_place_of_pair_list(match->list)
                       : qs_raw_part(match->view, qs_between(match->start, match->end)).data;
}

static struct qs_match *match_at(const struct qs_finder *finder, size_t offset)
{
    return (struct qs_match *)(void *)(finder->found->data + offset);
}

/* An entry that has no time of its own takes that of what wraps it. */
static const struct qs_facts *facts_of(struct qs_finder *finder, struct scope *scope)
{
    if (scope->facts || !finder->rules.facts)
        return scope->facts;
    struct qs_field_reader *reader = &finder->reader;
    const struct qs_facts *outer = scope->outer ? facts_of(finder, scope->outer) : NULL;
    if (outer && !scope->is_entry && finder->rules.name_count == 0)
        return scope->facts = outer;
    struct qs_facts *facts =
        qs_gather_facts(reader, &finder->rules, scope->fields, scope->is_entry ? scope->entry : NULL, outer);
    if (!facts)
        return NULL;
    finder->facts_gathered++;
    facts->format = outer ? outer->format : scope->format;
    if (scope->is_entry && facts->time.size == 0 && scope->outer && scope->outer->entry) {
        const struct qs_facts *wrapper =
            qs_gather_facts(reader, &finder->rules, scope->outer->fields, scope->outer->entry, NULL);
        facts->time = wrapper ? wrapper->time : facts->time;
    }
    if (scope->is_entry && facts->format == QS_PROSE_FORMAT)
        facts->format = QS_JSON_FORMAT;
    for (size_t i = 0; i < qs_min(finder->rules.name_count, 63); i++)
        finder->names_found |= (uint64_t)(facts->named[i].data != NULL) << i;
    return scope->facts = facts;
}

QS_INLINE void add(struct qs_finder *finder, struct scope *scope, const struct qs_match *match)
{
    const struct qs_facts *facts = QS_RARELY(finder->rules.facts) ? facts_of(finder, scope) : NULL;
    struct qs_match *place = qs_add_item(finder->found, sizeof *place);
    if (place) {
        *place = *match;
        place->facts = facts;
    }
}

static void add_nowhere(struct qs_finder *finder, struct scope *scope, struct qs_text record)
{
    struct qs_match match = {.view = record.view, .carrier = QS_NOWHERE};
    qs_set_query(&match, qs_skip(record.span, record.span.size));
    add(finder, scope, &match);
}

static void add_from_text(struct qs_finder *finder, struct scope *scope, const struct qs_field *field,
                          enum qs_field_kind kind, struct qs_text value)
{
    struct qs_match match = {.carrier = QS_TEXT,
                             .is_beside_request = scope->is_entry || scope->is_beside_request};
    if (kind == QS_URL_FIELD)
        qs_read_url(&finder->reader.layers, &finder->rules, value, &match);
    else
        qs_read_query(&finder->reader.layers, &finder->rules, value, &match);
    if (field->flags & QS_IS_DOUBTFUL)
        match.doubts = QS_DOUBT_ALWAYS;
    else if (field->flags & QS_IS_JOINED)
        match.doubts = QS_DOUBT_JOIN;
    else if (field->kind == QS_CELL_FIELD && !qs_names_url(qs_role_of(&finder->reader, field->name)))
        match.doubts = QS_DOUBT_BLANK;
    if (match.query.size > 0 || (finder->rules.bare_urls && kind == QS_URL_FIELD))
        add(finder, scope, &match);
}

static bool takes_any_url(const struct qs_finder *finder)
{
    return finder->rules.from == QS_FROM_AUTO || finder->rules.from == QS_FROM_TEXT ||
           finder->rules.from == QS_FROM_CSV;
}

static void visit_fields(struct qs_finder *finder, struct scope *scope, struct qs_siblings fields);
static void visit_scope(struct qs_finder *finder, struct scope *scope, struct qs_text text,
                        bool may_be_entry);

static struct scope inner_scope(struct scope *outer, struct qs_siblings fields, enum qs_format_id format)
{
    return (struct scope){outer, fields, format, outer->depth,
                          .is_beside_request = outer->is_entry || outer->is_beside_request};
}

static bool has_entries(enum qs_format_id format)
{
    return format == QS_ACCESS_LOG_FORMAT || format == QS_W3C_FORMAT || format == QS_LOGFMT_FORMAT ||
           format == QS_TABLE_FORMAT;
}

static void visit_lines(struct qs_finder *finder, struct scope *scope, struct qs_text text)
{
    struct qs_field_reader *reader = &finder->reader;
    const uint32_t first = reader->count;
    while (text.span.size > 0) {
        const struct qs_span record = qs_take_record(&reader->rules, &text.span);
        const enum qs_format_id format = qs_read_inner_record(reader, record);
        struct scope inner =
            inner_scope(scope, (struct qs_siblings){first, reader->count, text.view}, format);
        visit_scope(finder, &inner, (struct qs_text){record, text.view}, has_entries(format));
        reader->count = first;
    }
}

/* Every query needs an = or a scheme, or an escape that may spell one. Most values have none. */
QS_INLINE bool may_hold_query(const struct qs_finder *finder, struct qs_span value)
{
    static const struct qs_sparse_set marks = {QS_MEMBER('='), QS_MEMBER('/'), QS_MEMBER('\\'),
                                               QS_MEMBER('&'), QS_MEMBER('#')};
    return finder->rules.bare_urls || finder->rules.kernels->find_sparse(value, &marks) < value.size;
}

static void visit_value(struct qs_finder *finder, struct scope *scope, struct qs_field field,
                        const struct qs_view *view)
{
    struct qs_field_reader *reader = &finder->reader;
    const struct qs_arena_mark mark = reader->layers.arena.top;
    const size_t found = finder->found->size;
    const size_t facts = finder->facts_gathered;
    const struct qs_text value = qs_value_of(reader, &field, view);
    const enum qs_field_kind kind =
        field.kind <= QS_CELL_FIELD ? qs_kind_of_value(reader, &field, value.span) : field.kind;
    if (kind >= QS_URL_FIELD) {
        if (takes_any_url(finder))
            add_from_text(finder, scope, &field, kind, value);
    } else if (scope->depth < QS_MOST_NESTED_VALUES) {
        const uint32_t first = reader->count;
        scope->depth++;
        if (kind == QS_LINES_FIELD) {
            visit_lines(finder, scope, value);
        } else {
            qs_read_part(reader, kind, value.span);
            visit_fields(finder, scope, (struct qs_siblings){first, reader->count, value.view});
        }
        scope->depth--;
        reader->count = first;
    }
    if (finder->found->size == found && finder->facts_gathered == facts) /* which an outer scope may keep */
        qs_arena_release(&reader->layers.arena, mark);
}

static const struct qs_copy *copy_at(const struct scope *scope, uint32_t number)
{
    const struct qs_log_entry *entry = scope->entry;
    for (size_t i = 0; i < entry->copy_count; i++)
        if (entry->copies[i].field == number)
            return entry->copies[i].is_copy ? &entry->copies[i] : NULL;
    return NULL;
}

static void visit_container(struct qs_finder *finder, struct scope *scope, uint32_t number,
                            const struct qs_view *view)
{
    const struct qs_field *field = &finder->reader.fields[number];
    const struct qs_siblings inside = {number + 1, field->end, view};
    if (field->name.size > 0 || field->kind != QS_OBJECT_FIELD) {
        visit_fields(finder, scope, inside);
        return;
    }
    struct scope inner = inner_scope(scope, inside, scope->format);
    visit_scope(finder, &inner, (struct qs_text){field->value, view}, true);
}

static void visit_fields(struct qs_finder *finder, struct scope *scope, struct qs_siblings fields)
{
    struct qs_field_reader *reader = &finder->reader;
    const bool has_message = scope->entry && !scope->is_entry && qs_entry_has(scope->entry, QS_ROLE_MESSAGE);
    for (uint32_t i = fields.first; i < fields.end; i = reader->fields[i].end) {
        const struct qs_span name = reader->fields[i].name;
        if (reader->fields[i].flags & QS_HAS_QUOTED_NAME && name.size > 2 &&
            qs_has_hit(&finder->hits, fields.view, name) && may_hold_query(finder, name))
            visit_value(finder, scope,
                        (struct qs_field){QS_NO_NAME, name, 0, QS_STRING_FIELD, QS_BACKSLASHES, 0},
                        fields.view);
        const struct qs_field *field = &reader->fields[i];
        if (field->kind == QS_SCALAR_FIELD)
            continue;
        /* A message decides what the other fields are, so it is read whatever its hits. */
        const bool is_message = has_message && i == scope->entry->fields[QS_ROLE_MESSAGE];
        if (!is_message && !qs_has_hit(&finder->hits, fields.view, field->value))
            continue;
        const struct qs_copy *copy = scope->is_entry ? copy_at(scope, i) : NULL;
        const size_t entries = finder->entries_found;
        if (copy)
            add(finder, scope, &copy->match);
        else if (qs_is_container(field))
            visit_container(finder, scope, i, fields.view);
        else if (may_hold_query(finder, field->value))
            visit_value(finder, scope, *field, fields.view);
        scope->wraps_entry |= is_message && finder->entries_found > entries;
    }
}

static void visit_entry(struct qs_finder *finder, struct scope *scope, struct qs_text text)
{
    const struct qs_find_rules *rules = &finder->rules;
    const struct qs_log_entry *entry = scope->entry;
    finder->entries_found++;
    if (rules->from == QS_FROM_REFERER) {
        struct qs_match match = {.carrier = scope->format == QS_ACCESS_LOG_FORMAT ? QS_REQUEST : QS_FIELD};
        const struct qs_text url =
            qs_entry_value(&finder->reader, entry, scope->fields.view, QS_ROLE_REFERER);
        if (url.span.size == 0) {
            add_nowhere(finder, scope, text);
            return;
        }
        qs_read_url(&finder->reader.layers, rules, url, &match);
        add(finder, scope, &match);
    } else if (rules->every_query && rules->from == QS_FROM_AUTO && qs_is_usual_syntax(rules->syntax)) {
        visit_fields(finder, scope, scope->fields);
    } else if (rules->every_copy) {
        for (size_t i = 0; i < entry->copy_count; i++)
            if (entry->copies[i].is_copy)
                add(finder, scope, &entry->copies[i].match);
    } else if (entry->query) {
        add(finder, scope, entry->query);
    } else {
        add_nowhere(finder, scope, text);
    }
}

/* The other URLs of what wraps an entry stand beside its request. */
static void put_beside_request(struct qs_finder *finder, size_t first)
{
    size_t kept = first;
    for (size_t at = first; at < finder->found->size; at += sizeof(struct qs_match)) {
        struct qs_match *match = match_at(finder, at);
        match->is_beside_request |= match->carrier == QS_TEXT;
        *match_at(finder, kept) = *match;
        kept += !match->is_beside_request || finder->rules.every_query ? sizeof *match : 0;
    }
    finder->found->size = kept;
}

static bool add_named(struct qs_finder *finder, struct scope *scope)
{
    struct qs_field_reader *reader = &finder->reader;
    const uint32_t number = qs_find_field(reader, scope->fields, finder->rules.from_name);
    if (number == scope->fields.end)
        return false;
    const struct qs_field *field = &reader->fields[number];
    struct qs_match match = {0};
    finder->names_found |= QS_FROM_NAME_BIT;
    if (qs_is_container(field) || field->kind == QS_SCALAR_FIELD)
        return true;
    const bool is_query = qs_role_of(reader, field->name) == QS_ROLE_QUERY;
    qs_read_named_value(reader, &finder->rules, qs_value_of(reader, field, scope->fields.view), is_query,
                        &match);
    if (scope->format == QS_W3C_FORMAT && is_query)
        match.carrier = QS_COLUMN;
    else if (match.start == match.end && !is_query)
        match.carrier = QS_NOWHERE;
    add(finder, scope, &match);
    return true;
}

static void visit_scope(struct qs_finder *finder, struct scope *scope, struct qs_text text, bool may_be_entry)
{
    const enum qs_from from = finder->rules.from;
    const bool reads_entries = from == QS_FROM_AUTO || from == QS_FROM_LOG || from == QS_FROM_REFERER;
    const size_t first = finder->found->size;
    struct qs_log_entry entry;
    if (may_be_entry && !scope->is_beside_request && (reads_entries || finder->rules.facts)) {
        scope->entry = &entry;
        scope->is_entry =
            qs_read_entry(&finder->reader, &finder->rules, scope->fields, scope->format, &entry);
    }
    if (scope->is_entry && reads_entries) {
        visit_entry(finder, scope, text);
    } else if (from != QS_FROM_FIELD || !may_be_entry || !add_named(finder, scope)) {
        if (scope->is_entry) { /* only its facts count */
            facts_of(finder, scope);
            scope->is_entry = false;
        }
        visit_fields(finder, scope, scope->fields);
        if (scope->wraps_entry)
            put_beside_request(finder, first);
    }
    scope->entry = NULL;
}

static void add_alone(struct qs_finder *finder, struct qs_span record)
{
    const struct qs_find_rules *rules = &finder->rules;
    struct qs_match *match = qs_add_match(finder->found);
    if (!match)
        return;
    qs_read_alone(&finder->reader.layers, rules, (struct qs_text){record, NULL}, match);
    match->doubts = !rules->is_operand ? QS_DOUBT_BLANK | QS_DOUBT_COMMA : match->opener ? QS_DOUBT_BLANK : 0;
    if (!rules->is_operand && rules->line_end == '\n' && qs_holds_byte(record, '\r')) {
        *match = (struct qs_match){.status = QS_CR_IN_RECORD};
        qs_set_query(match, qs_skip(record, record.size));
    }
}

/* An operand that holds no URL is a query, whatever it looks like. */
static bool is_alone_after_all(const struct qs_finder *finder, struct qs_span record, size_t first)
{
    for (size_t at = first; at < finder->found->size; at += sizeof(struct qs_match))
        if (match_at(finder, at)->opener || match_at(finder, at)->carrier != QS_TEXT)
            return false;
    return !qs_starts_with(record, QS_LITERAL("{")) && !qs_holds(record, QS_LITERAL("://"));
}

static void find_in_record(struct qs_finder *finder, struct qs_span record)
{
    struct qs_field_reader *reader = &finder->reader;
    const enum qs_from from = finder->rules.from;
    const size_t first = finder->found->size;
    const struct qs_text text = {record, NULL};
    reader->count = 0;
    reader->hits = finder->rules.facts == 0 && (takes_any_url(finder) || from == QS_FROM_LOG)
                       ? finder->hits
                       : (struct qs_hits){0};
    const enum qs_format_id format = qs_read_record(reader, record);
    reader->hits.text = NULL;
    struct scope scope = {.fields = {0, reader->count, NULL}, .format = format};
    const bool is_log = format == QS_ACCESS_LOG_FORMAT || format == QS_W3C_FORMAT;
    if (from == QS_FROM_AUTO &&
        (format == QS_LIST_FORMAT || (!is_log && !qs_is_usual_syntax(finder->rules.syntax)))) {
        add_alone(finder, qs_trim(record));
    } else if (!reader->is_too_deep) {
        visit_scope(finder, &scope, text, has_entries(format));
        if (from == QS_FROM_AUTO && finder->rules.is_operand &&
            is_alone_after_all(finder, qs_trim(record), first)) {
            finder->found->size = first;
            add_alone(finder, qs_trim(record));
        }
    }
    if (QS_RARELY(reader->is_too_deep)) {
        finder->found->size = first;
        add_nowhere(finder, &scope, text);
        if (finder->found->size > first)
            match_at(finder, first)->status = QS_TOO_DEEP;
        reader->is_too_deep = false;
    } else if ((from == QS_FROM_LOG || from == QS_FROM_REFERER) && finder->found->size == first &&
               format != QS_W3C_FORMAT && !qs_holds_byte(QS_LITERAL(" \t{}[]"), qs_byte_at(record, 0))) {
        add_nowhere(finder, &scope, text); /* so that results stay in step with lines */
    }
}

/* Every byte is taken as it is. */
static void read_as_told(struct qs_finder *finder, struct qs_span record)
{
    struct qs_match *match = qs_add_match(finder->found);
    const struct qs_span url = qs_trim(record);
    if (!match)
        return;
    if (finder->rules.from == QS_FROM_QUERY) {
        qs_set_query(match, record);
    } else if (finder->rules.from == QS_FROM_FRAGMENT) {
        qs_set_fragment(match, url, &finder->rules.syntax);
    } else if (finder->rules.from == QS_FROM_URL) {
        const struct qs_span before_hash = qs_first(url, qs_find_byte(url, '#'));
        qs_set_url(match, url, url.data + qs_find_byte(before_hash, '?'), qs_end(before_hash));
    } else {
        const size_t name = qs_starts_in_any_case(url, QS_LITERAL("cookie:")) ? strlen("cookie:") : 0;
        const struct qs_text pairs =
            qs_decode(&finder->reader.layers, (struct qs_text){qs_trim(qs_skip(url, name)), NULL}, QS_COOKIE);
        qs_set_query(match, pairs.span);
        match->view = pairs.view;
    }
}

/* In most lines of an access log only the request matters, and that needs no walk. Returns false for any
 * other record. */
QS_INLINE bool add_request(struct qs_finder *finder, struct qs_span record, uint32_t number)
{
    const struct qs_find_rules *rules = &finder->rules;
    struct qs_request request;
    if (!qs_is_alphanumeric(record.data[0]) || !qs_find_request(rules->kernels, qs_trim(record), &request) ||
        request.target.size == 0)
        return false;
    if (rules->every_query) {
        struct qs_hits hits = finder->hits;
        if (qs_has_hit(&hits, NULL, qs_between(record.data, request.start)) ||
            qs_has_hit(&hits, NULL, qs_rest(record, request.end)))
            return false;
        finder->hits = hits;
    }
    const struct qs_facts *facts =
        rules->facts ? qs_gather_request_facts(&finder->reader, rules, qs_trim(record), &request) : NULL;
    struct qs_match *match = rules->facts && !facts ? NULL : qs_add_match(&finder->storage);
    if (!match)
        return false;
    match->facts = facts;
    if (request.is_plain) {
        qs_set_url(match, request.target,
                   request.target.data + rules->kernels->find_byte(request.target, '?'),
                   qs_end(request.target));
    } else {
        const struct qs_text target =
            qs_decode(&finder->reader.layers, (struct qs_text){request.target, NULL}, request.scheme);
        qs_read_url(&finder->reader.layers, rules, target, match);
    }
    match->carrier = QS_REQUEST;
    match->record = number;
    return true;
}

QS_INLINE void read_any(struct qs_finder *finder, struct qs_span record, uint32_t number)
{
    size_t first = finder->storage.size;
    if (finder->reader.rules.has_plain_records)
        read_as_told(finder, record);
    else
        find_in_record(finder, record);
    for (; first < finder->storage.size; first += sizeof(struct qs_match))
        match_at(finder, first)->record = number;
}

/* One search serves all the records that stand before what it finds. */
struct byte_search {
    const char *searched; /* no member lies before this */
    const char *limit;    /* the end of the records, if they are next to each other; else NULL */
};

/* A `set` of NULL stands for the unusual_bytes. */
QS_INLINE bool holds_member(const struct qs_finder *finder, struct qs_span record, const struct qs_set *set,
                            struct byte_search *search)
{
    const struct qs_kernels *kernels = finder->rules.kernels;
    if (search->searched <= record.data) {
        const struct qs_span ahead = qs_between(record.data, search->limit ? search->limit : qs_end(record));
        search->searched =
            record.data + (set ? kernels->find(ahead, set) : kernels->find_sparse(ahead, &unusual_bytes));
    }
    return search->searched < qs_end(record);
}

/* A list is mostly records that lack the bytes which every other format needs. Those need no reader. */
static void read_list(struct qs_finder *finder, const struct qs_span *records, size_t count)
{
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += records[i].size + 2;
    const char *end = qs_end(records[count - 1]);
    struct byte_search unusual = {records[0].data, records[0].data + bytes >= end ? end : NULL};
    struct byte_search not_query = unusual;
    for (uint32_t i = 0; i < count; i++) {
        const struct qs_span record = records[i];
        const bool is_url = qs_starts_like_web_url(record) && !holds_member(finder, record, NULL, &unusual);
        if (!is_url && (!qs_is_alphanumeric(record.data[0]) ||
                        holds_member(finder, record, &finder->not_query, &not_query))) {
            read_any(finder, record, i);
            continue;
        }
        struct qs_match *match = qs_add_match(&finder->storage);
        if (!match)
            return;
        if (is_url)
            qs_set_url(match, record, record.data + finder->rules.kernels->find_byte(record, '?'),
                       qs_end(record));
        else
            qs_set_query(match, record);
        match->record = i;
        match->doubts = QS_DOUBT_BLANK | QS_DOUBT_COMMA;
    }
}

enum qs_status qs_find_queries(struct qs_finder *finder, const struct qs_span *records, size_t count)
{
    const struct qs_find_rules *rules = &finder->rules;
    finder->found = &finder->storage;
    finder->storage.size = 0;
    qs_arena_release(&finder->reader.layers.arena, (struct qs_arena_mark){0});
    if (count > 0 && rules->from == QS_FROM_AUTO && !finder->reader.context->is_document &&
        !rules->is_operand && rules->line_end == '\n') {
        read_list(finder, records, count);
    } else {
        const bool may_be_log = (rules->from == QS_FROM_AUTO || rules->from == QS_FROM_LOG) &&
                                rules->name_count == 0 && !(rules->facts && rules->every_query) &&
                                !rules->is_operand && rules->line_end == '\n' &&
                                !finder->reader.context->table.delimiter && !finder->reader.context->is_xml;
        for (uint32_t i = 0, misses = 0; i < count; i++) {
            if (may_be_log && misses < 4 + i / 2 && add_request(finder, records[i], i))
                continue;
            misses++;
            read_any(finder, records[i], i);
        }
    }
    finder->matches = (struct qs_match *)(void *)finder->storage.data;
    finder->match_count = finder->storage.size / sizeof *finder->matches;
    return finder->storage.failed || qs_field_reader_failed(&finder->reader) ? QS_NO_MEMORY : QS_OK;
}

enum qs_status qs_find_in_value(struct qs_finder *finder, struct qs_text value, struct qs_buffer *matches)
{
    struct scope scope = {.format = QS_PROSE_FORMAT, .is_beside_request = true};
    const bool is_url = qs_is_list_item(value.span, QS_IN_LIST, false);
    finder->found = matches;
    finder->reader.count = 0;
    visit_value(
        finder, &scope,
        (struct qs_field){QS_NO_NAME, value.span, 0, is_url ? QS_URL_FIELD : QS_LINES_FIELD, QS_PLAIN, 0},
        value.view);
    finder->reader.is_too_deep = false;
    return matches->failed || qs_field_reader_failed(&finder->reader) ? QS_NO_MEMORY : QS_OK;
}
