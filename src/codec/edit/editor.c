#include "codec/edit/editor.h"

#include "codec/edit/query_writer.h"
#include "codec/edit/sites.h"
#include "codec/find/har.h"
#include "codec/percent/encoding.h"
#include "codec/read/url.h"

#include <stdlib.h>

struct qs_edit_level {
    size_t depth;
    struct qs_edit_level *inner;
    struct qs_operations_storage operations;
    struct qs_buffer texts, canonical;
    struct qs_query_writer writer;

    /* Only inner levels use these. */
    struct qs_splitter splitter;
    struct qs_buffer matches;
    struct qs_patches patches;
};

static bool any_holds(const struct qs_edits *edits, enum qs_placement placement, struct qs_span bytes)
{
    const struct qs_new_pairs *lists[] = {&edits->renames, &edits->replacements, &edits->sets,
                                          &edits->defaults, &edits->additions};
    for (size_t list = 0; list < sizeof lists / sizeof(struct qs_new_pairs *); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            if (qs_holds_any(lists[list]->items[i].encoded[placement], bytes))
                return true;
    return false;
}

void qs_editor_init(struct qs_editor *editor, const struct qs_edits *edits,
                    const struct qs_find_rules *finding, struct qs_splitting splitting)
{
    *editor = (struct qs_editor){
        .edits = edits,
        .finding = finding,
        .splitting = splitting,
        .changes_empty_queries = qs_edits_add_pairs(edits) || edits->is_canonical || edits->is_deep,
        .writes_hash = any_holds(edits, QS_IN_URL, QS_LITERAL("#")),
        .would_break_request = any_holds(edits, QS_IN_URL, QS_LITERAL(" \t\"")),
        .would_break_text = any_holds(edits, QS_IN_TEXT, QS_LITERAL("# \t\"'`<>()\\,;|")),
    };
    if (edits->unwraps)
        qs_opener_init(&editor->opener, finding->kernels, splitting.syntax);
    if (edits->is_canonical)
        editor->strict = qs_encoding_for(QS_STYLE_RFC3986, false, "", &splitting.syntax);
}

void qs_editor_free(struct qs_editor *editor)
{
    for (struct qs_edit_level *level; (level = editor->top); free(level)) {
        editor->top = level->inner;
        qs_operations_storage_free(&level->operations);
        qs_buffer_free(&level->texts);
        qs_buffer_free(&level->canonical);
        qs_splitter_free(&level->splitter);
        qs_buffer_free(&level->matches);
        qs_patches_free(&level->patches);
    }
    if (editor->inner_finder)
        qs_finder_free(editor->inner_finder);
    free(editor->inner_finder);
    qs_patches_free(&editor->list_patches);
    qs_buffer_free(&editor->list_query);
    qs_buffer_free(&editor->target);
    qs_buffer_free(&editor->kept);
    qs_opener_free(&editor->opener);
}

/* Returns false if memory ran out. */
static bool make_level(const struct qs_editor *editor, struct qs_edit_level **level, size_t depth)
{
    if (!*level && (*level = calloc(1, sizeof **level))) {
        (*level)->depth = depth;
        (*level)->writer.syntax = &editor->splitting.syntax;
        qs_splitter_init(&(*level)->splitter, editor->finding->kernels, editor->splitting);
    }
    return *level != NULL;
}

/* Escapes the decoded bytes afresh. They are not converted, so they stay in the query's charset. */
static bool encode_canonically(const struct qs_editor *editor, const struct qs_pairs *pairs,
                               struct qs_buffer *out, struct qs_span *texts)
{
    const struct qs_kernels *kernels = editor->finding->kernels;
    const struct qs_span eq = editor->splitting.syntax.eq;
    char *at = qs_reserve(out, 3 * pairs->bytes + pairs->count * eq.size);
    for (size_t i = 0; at && i < pairs->count; i++) {
        const char *start = at;
        at = qs_put_padded(kernels->encode(qs_key(pairs, i), NULL, &editor->strict, at), eq, 8);
        at = kernels->encode(qs_value(pairs, i), NULL, &editor->strict, at);
        texts[i] = qs_between(start, at);
    }
    return at != NULL;
}

static enum qs_placement placement_of(const struct qs_editor *editor)
{
    return editor->match->carrier == QS_ALONE || editor->match->carrier == QS_REQUEST ? QS_IN_URL
                                                                                      : QS_IN_TEXT;
}

/* Lists each pair that goes, is new, or has another key, value or place. */
static void list_changes(struct qs_editor *editor, const struct qs_pairs *pairs,
                         const struct qs_entries *entries)
{
    const char *place = qs_place_of(editor->match);
    bool *kept = qs_reserve_array(&editor->kept, pairs->count + 1, sizeof *kept);
    editor->changes->list.failed |= !kept;
    if (!kept)
        return;
    memset(kept, 0, pairs->count + 1);
    uint32_t latest = 0;
    for (const struct qs_entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        kept[entry->origin] =
            !entry->is_new && !entry->new_key && !entry->new_value && entry->origin > latest;
        latest = entry->origin > latest ? entry->origin : latest;
    }
    for (size_t i = 0; i < pairs->count; i++)
        if (!kept[i + 1])
            qs_add_change(editor->changes, place, qs_key(pairs, i));
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].origin == 0)
            qs_add_change(editor->changes, place, entries->items[i].key);
}

QS_INLINE enum qs_status list_entries(struct qs_editor *editor, struct qs_edit_level *level,
                                      const struct qs_edit_site *site, enum qs_scope scope,
                                      struct qs_entries *entries)
{
    struct qs_pairs pairs;
    qs_take_decoded(site->splitter, site->number, &pairs);
    const bool is_canonical = editor->edits->is_canonical && scope == QS_ALL_OPERATIONS;
    struct qs_span *texts = NULL;
    if (is_canonical || !site->splitter->is_in_place) {
        texts = qs_reserve_array(&level->texts, pairs.count, sizeof *texts);
        if (!texts || (is_canonical && !encode_canonically(editor, &pairs, &level->canonical, texts)))
            return QS_NO_MEMORY;
        if (!is_canonical)
            qs_take_raw(site->splitter, site->number, texts);
    }
    enum qs_status status = qs_repair_pairs(site->splitter, site->number, &pairs);
    if (status != QS_OK)
        return status;
    const struct qs_edited_query query = {&pairs,
                                          texts,
                                          scope,
                                          placement_of(editor),
                                          editor->url,
                                          editor->splitting.syntax.eq.data[0],
                                          !editor->edits->is_deep && !editor->changes &&
                                              editor->splitting.syntax.sep.size == 1};
    if (!qs_apply_edits(editor->edits, &query, &level->operations, entries))
        return QS_NO_MEMORY;
    if (QS_RARELY(editor->changes) && entries->is_changed)
        list_changes(editor, &pairs, entries);
    return QS_OK;
}

static enum qs_status edit_url(struct qs_editor *editor, struct qs_edit_level *level,
                               const struct qs_edit_site *site, enum qs_scope scope,
                               struct qs_patches *patches);

/* Edits a query that the caller has not split: one inside a value or a fragment. */
static enum qs_status edit_inner_url(struct qs_editor *editor, struct qs_edit_level *level,
                                     const struct qs_match *match, enum qs_scope scope,
                                     struct qs_patches *patches)
{
    /* The splitter wants no % or hex digit beside a query, so it gets a copy. Decoding reads past its end,
     * which must not be the view that is then being written. */
    struct qs_span query = match->query;
    char *copy = qs_arena_take(&editor->inner_finder->reader.layers.arena, query.size + QS_USUAL_VALUE);
    if (!copy)
        return QS_NO_MEMORY;
    *qs_put(copy, query) = '\0';
    query.data = copy;
    if (qs_split(&level->splitter, &query, 1) != QS_OK)
        return QS_NO_MEMORY;
    const struct qs_view view = {copy, match->query.data, .parent = match->view};
    const struct qs_edit_site site = {match, &level->splitter, 0, &view};
    return edit_url(editor, level, &site, scope <= QS_NAMED_KEYS ? scope : QS_NO_ADDITIONS, patches);
}

QS_INLINE struct qs_span url_for_trackers(const struct qs_editor *editor, const struct qs_match *match)
{
    const struct qs_span url = qs_between(match->start, match->end);
    return editor->edits->trackers.count > 0 && !qs_is_signed(url) ? url : (struct qs_span){0};
}

/* Leaves the patches for the URLs inside `value` in the level. */
static enum qs_status edit_value(struct qs_editor *editor, struct qs_edit_level *level, struct qs_text value,
                                 enum qs_scope scope)
{
    struct qs_layers *layers = &editor->inner_finder->reader.layers;
    const struct qs_arena_mark mark = layers->arena.top;
    level->matches.size = 0;
    /* In next=/s?q=1%26r=2 the query shows already, but its & does not. */
    if (qs_holds_query(value.span) && qs_holds(value.span, QS_LITERAL("%26")))
        value = qs_decode(layers, value, QS_PERCENT);
    enum qs_status status = qs_open_inner_url(layers, &value)
                                ? qs_find_in_value(editor->inner_finder, value, &level->matches)
                                : QS_OK;
    const struct qs_match *matches = (const struct qs_match *)(void *)level->matches.data;
    const struct qs_span outer = editor->url;
    for (size_t i = 0; status == QS_OK && i < level->matches.size / sizeof *matches; i++) {
        editor->url = outer.data ? url_for_trackers(editor, &matches[i]) : outer;
        status = edit_inner_url(editor, level, &matches[i], scope, &level->patches);
    }
    editor->url = outer;
    qs_arena_release(&layers->arena, mark);
    return layers->arena.failed ? QS_NO_MEMORY : status;
}

/* Writes the entries, with the URLs inside their values edited too if there is a level for that. */
static enum qs_status write_entries(struct qs_editor *editor, struct qs_edit_level *inner,
                                    enum qs_scope scope, struct qs_query_writer *writer,
                                    struct qs_entries *entries)
{
    const struct qs_span eq = editor->splitting.syntax.eq;
    enum qs_status status = QS_OK;

    for (size_t i = 0; i < entries->count && status == QS_OK; i++) {
        const struct qs_entry *entry = &entries->items[i];
        struct qs_patches *patches = NULL;
        if (QS_RARELY(inner) && !entry->is_new && !entry->new_value) {
            size_t key_size = qs_min(qs_find(entry->text, eq) + eq.size, entry->text.size);
            status = edit_value(editor, inner, (struct qs_text){qs_skip(entry->text, key_size), writer->view},
                                scope);
            patches = status == QS_OK && qs_patch_count(&inner->patches) > 0 ? &inner->patches : NULL;
            entries->is_changed |= patches != NULL;
            if (!patches)
                qs_keep_patches(&inner->patches, 0);
        }
        if (status == QS_OK)
            status = qs_write_entry(writer, entry, patches);
    }
    return status;
}

/* Whether a word after the first is a URL with a query, so that the later pairs may be its own. */
static bool holds_second_url(struct qs_span query)
{
    const struct qs_span later = qs_skip(query, qs_find_byte(query, ' '));
    for (size_t blank = 0; blank < later.size;) {
        struct qs_span word = qs_skip(later, blank + 1);
        word.size = qs_find_byte(word, ' ');
        if (qs_scheme_size(word) && qs_holds_query(word))
            return true;
        blank += word.size + 1;
    }
    return false;
}

static struct qs_span last_pair_of(struct qs_span query, struct qs_span sep)
{
    const char *at = memrchr(query.data, sep.data[0], query.size);
    const struct qs_span pair = at ? qs_rest(query, at) : query;
    return qs_skip(pair, at && qs_starts_with(pair, sep) ? sep.size : 0);
}

/* Where the end of a URL is in doubt, its last pair must stay last. So must a lone word, which may be a host
 * or a title. */
static enum qs_status check_end(const struct qs_editor *editor, const struct qs_query_writer *writer,
                                const struct qs_entries *entries)
{
    const struct qs_match *top = editor->match;
    const struct qs_syntax *syntax = &editor->splitting.syntax;
    const struct qs_span query = writer->query;
    const bool is_alone = top->carrier == QS_ALONE && editor->finding->from == QS_FROM_AUTO;
    if (!is_alone && !top->doubts)
        return QS_OK;
    const struct qs_span url = qs_raw_part(top->view, qs_between(top->start, top->end));
    if (is_alone && !editor->finding->is_operand && holds_second_url(query))
        return QS_SECOND_URL;
    if (qs_end(qs_raw_part(writer->view, query)) != qs_end(url))
        return QS_OK;
    const bool is_lone_word = is_alone && !top->opener && top->query.size > 0 &&
                              !qs_holds(top->query, syntax->eq) && !qs_holds(top->query, syntax->sep);
    if (is_lone_word && qs_holds_any(top->query, QS_LITERAL(".:")))
        return QS_HOST_OR_KEY;
    if (is_lone_word && !editor->context->knows_kind && !editor->finding->is_operand)
        return QS_TITLE_OR_KEY;
    const struct qs_entry *last = entries->count > 0 ? &entries->items[entries->count - 1] : NULL;
    if (last && !last->is_new && !last->new_value && qs_end(last->text) == qs_end(query))
        return QS_OK;
    if (top->doubts & QS_DOUBT_JOIN)
        return QS_JOINED_IN_SCRIPT;
    if (top->doubts & QS_DOUBT_ALWAYS)
        return QS_DOUBTFUL_END_IN_TEXT;
    const struct qs_span pair =
        query.size > 0 ? qs_raw_part(writer->view, last_pair_of(query, syntax->sep)) : url;
    if (top->doubts & QS_DOUBT_BLANK && qs_holds_any(pair, QS_LITERAL(" \t")))
        return is_alone ? QS_BLANK_IN_LAST_PAIR : QS_BLANK_IN_CELL;
    return top->doubts & QS_DOUBT_COMMA && qs_holds_byte(pair, ',') ? QS_COMMA_IN_LAST_PAIR : QS_OK;
}

static enum qs_status check_new_text(const struct qs_editor *editor, const struct qs_query_writer *writer)
{
    if (writer->has_new_text && (writer->placement == QS_IN_TEXT
                                     ? editor->would_break_text
                                     : editor->match->carrier == QS_REQUEST && editor->would_break_request))
        return QS_WOULD_BREAK_TEXT;
    return writer->has_new_text && editor->writes_hash && editor->match->opener == '?' ? QS_HASH_IN_URL
                                                                                       : QS_OK;
}

static ptrdiff_t count_of(struct qs_span text, const char *part)
{
    ptrdiff_t count = 0;
    for (size_t at; (at = qs_find(text, qs_string(part))) < text.size;
         text = qs_skip(text, at + strlen(part)))
        count++;
    return count;
}

/* A template's expression may go with its pair. A statement may not, nor an expression that is not closed. */
static bool cuts_template(struct qs_span old, struct qs_span new)
{
    static const char *const statements[] = {"{% ",    "{%-",     "{{#",  "{{/", "{{if ", "{{ if ",
                                             "{{end}", "{{ end ", "{{- ", "<% ", "<?php"};
    if (!qs_holds_any(old, QS_LITERAL("{<")))
        return false;
    for (size_t i = 0; i < sizeof statements / sizeof *statements; i++)
        if (count_of(old, statements[i]) > count_of(new, statements[i]))
            return true;
    return count_of(old, "{{") - count_of(new, "{{") > count_of(old, "}}") - count_of(new, "}}");
}

static enum qs_status edit_query(struct qs_editor *editor, struct qs_edit_level *level,
                                 struct qs_edit_level *inner, const struct qs_edit_site *site,
                                 enum qs_scope scope, struct qs_patches *patches)
{
    struct qs_entries entries;
    const size_t change_count = editor->changes ? qs_change_count(editor->changes) : 0;
    enum qs_status status = list_entries(editor, level, site, scope, &entries);
    if (status != QS_OK || (!entries.is_changed && !inner))
        return status;

    struct qs_query_writer *const writer = &level->writer;
    qs_start_query(writer, site, placement_of(editor), &patches->bytes);
    const size_t start = patches->bytes.size;
    status = write_entries(editor, inner, scope, writer, &entries);
    const struct qs_span old = qs_end_query(writer);
    if (status != QS_OK)
        return status;
    if (!entries.is_changed ||
        (writer->has_new_text && qs_equal(old, qs_skip(qs_contents(&patches->bytes), start)))) {
        patches->bytes.size = start;
        if (editor->changes)
            qs_keep_changes(editor->changes, change_count);
        return QS_OK;
    }
    qs_add_patch(patches, old);
    if (editor->match->carrier == QS_TEXT && cuts_template(old, qs_skip(qs_contents(&patches->bytes), start)))
        return QS_CUTS_TEMPLATE;
    status = check_new_text(editor, writer);
    return status == QS_OK ? check_end(editor, writer, &entries) : status;
}

/* Returns false if memory ran out. */
static bool make_inner_finder(struct qs_editor *editor)
{
    static const struct qs_context in_value = {.knows_kind = true, .knows_table = true, .is_document = true};
    struct qs_find_rules rules = *editor->finding;
    rules.from = QS_FROM_TEXT;
    rules.facts = 0;
    if (!editor->inner_finder && (editor->inner_finder = calloc(1, sizeof *editor->inner_finder))) {
        qs_finder_init(editor->inner_finder, &rules);
        qs_use_context(&editor->inner_finder->reader, &in_value);
    }
    if (editor->inner_finder)
        qs_arena_release(&editor->inner_finder->reader.layers.arena, (struct qs_arena_mark){0});
    return editor->inner_finder != NULL;
}

static enum qs_status edit_url(struct qs_editor *editor, struct qs_edit_level *level,
                               const struct qs_edit_site *site, enum qs_scope scope,
                               struct qs_patches *patches)
{
    const bool goes_deeper = editor->edits->is_deep && level->depth < QS_MAX_LEVELS;
    if (goes_deeper && !make_level(editor, &level->inner, level->depth + 1))
        return QS_NO_MEMORY;
    enum qs_status status =
        edit_query(editor, level, goes_deeper ? level->inner : NULL, site, scope, patches);
    if (status != QS_OK || !(goes_deeper || (editor->url.data && !editor->edits->is_deep)) ||
        qs_fragment_of(site->match).size == 0)
        return status;
    if (!goes_deeper && (!make_level(editor, &level->inner, level->depth + 1) || !make_inner_finder(editor)))
        return QS_NO_MEMORY;

    /* A fragment with no = is the name of a place. */
    const struct qs_syntax *syntax = &editor->splitting.syntax;
    struct qs_match fragment = {.view = site->match->view};
    qs_set_fragment(&fragment, qs_fragment_of(site->match), syntax);
    return qs_holds(fragment.query, syntax->eq)
               ? edit_inner_url(editor, level->inner, &fragment, goes_deeper ? scope : QS_ONLY_TRACKERS,
                                patches)
               : QS_OK;
}

/* Edits the list's query by itself, and writes the list again from that. Its changes are those of the entry's
 * URL. */
static enum qs_status edit_pair_list(struct qs_editor *editor, const struct qs_edit_site *site,
                                     struct qs_patches *patches)
{
    struct qs_changes *const changes = editor->changes;
    editor->changes = NULL;
    const enum qs_status status =
        edit_url(editor, editor->top, site, QS_ALL_OPERATIONS, &editor->list_patches);
    editor->changes = changes;
    if (status != QS_OK || qs_patch_count(&editor->list_patches) == 0) {
        qs_keep_patches(&editor->list_patches, 0);
        return editor->list_patches.list.failed ? QS_NO_MEMORY : status;
    }
    editor->list_query.size = 0;
    qs_splice(&editor->list_patches, site->match->query, &editor->list_query);
    qs_add_patch(patches,
                 qs_write_pair_list(site->match->list, qs_contents(&editor->list_query), &patches->bytes));
    return editor->list_query.failed ? QS_NO_MEMORY : QS_OK;
}

/* Writes the target in the escapes of the link's place, with each & as the link spells it. */
static void write_target(const struct qs_match *link, struct qs_span target, struct qs_buffer *out)
{
    const struct qs_span sep = qs_skip(link->query, qs_find_byte(link->query, '&'));
    for (size_t size; sep.size > 0 && (size = qs_find_byte(target, '&')) < target.size;
         target = qs_skip(target, size + 1)) {
        qs_append_in_view(out, link->view, qs_first(target, size));
        qs_append(out, qs_raw_part(link->view, qs_first(sep, 1)));
    }
    qs_append_in_view(out, link->view, target);
}

/* Leaves the edited `editor->target` in `editor->list_query`. */
static enum qs_status edit_target(struct qs_editor *editor, enum qs_scope scope)
{
    const struct qs_span url = qs_contents(&editor->target);
    const struct qs_match *const link = editor->match;
    struct qs_changes *const changes = editor->changes;
    struct qs_match match = qs_exact_url(url);
    match.carrier = link->carrier;
    const struct qs_edit_site site = {&match, &editor->top->splitter, 0, NULL};
    editor->match = &match;
    editor->changes = NULL;
    editor->url = url_for_trackers(editor, &match);
    enum qs_status status = editor->target.failed ? QS_NO_MEMORY : qs_split(site.splitter, &match.query, 1);
    if (status == QS_OK)
        status = edit_url(editor, editor->top, &site, scope, &editor->list_patches);
    editor->match = link;
    editor->changes = changes;
    editor->list_query.size = 0;
    if (status == QS_OK)
        qs_splice(&editor->list_patches, url, &editor->list_query);
    qs_keep_patches(&editor->list_patches, 0);
    return editor->list_query.failed ? QS_NO_MEMORY : status;
}

/* The link's own fragment stays, as in a browser, unless the target has one. */
static enum qs_status replace_link(struct qs_editor *editor, const struct qs_edit_site *site,
                                   enum qs_scope scope, struct qs_span target, struct qs_patches *patches)
{
    const struct qs_match *link = site->match;
    const struct qs_span fragment = qs_fragment_of(link);
    qs_start_query(&editor->top->writer, site, placement_of(editor), &patches->bytes);
    enum qs_status status = check_end(editor, &editor->top->writer, &(struct qs_entries){0});
    const bool has_fragment = qs_holds_byte(target, '#');
    if (status == QS_OK && has_fragment && qs_holds_byte(fragment, ' '))
        status = QS_BLANK_IN_LAST_PAIR;
    editor->target.size = 0;
    qs_append_target(&editor->target, target, link->carrier != QS_ALONE);
    qs_append(&editor->target, qs_first(fragment, has_fragment ? 0 : fragment.size));
    if (qs_reserve(&editor->target, 1))
        editor->target.data[editor->target.size] = '\0'; /* no hex digit may follow a query */
    if (status != QS_OK || (status = edit_target(editor, scope)) != QS_OK)
        return status;
    write_target(link, qs_contents(&editor->list_query), &patches->bytes);
    qs_add_patch(patches, qs_raw_part(link->view, qs_between(link->start, link->end)));
    return QS_OK;
}

/* Such as `?utm_source=a` in a text about links. An attribute, or a string that is a query, is not prose. */
static bool is_query_in_prose(const struct qs_editor *editor, const struct qs_match *match)
{
    if (match->carrier != QS_TEXT || match->is_beside_request || editor->edits->may_change_all_text ||
        (match->view && match->view->scheme == QS_ENTITIES))
        return false;
    return match->opener == '?'
               ? *match->start == '?'
               : !qs_is_quote(*qs_end(qs_raw_part(match->view, qs_between(match->start, match->end))));
}

enum qs_status qs_edit(struct qs_editor *editor, const struct qs_context *context,
                       const struct qs_edit_site *site, struct qs_patches *patches)
{
    const struct qs_match *match = site->match;
    if (match->carrier == QS_NOWHERE ||
        (match->query.size == 0 && !editor->changes_empty_queries &&
         (editor->edits->trackers.count == 0 || qs_fragment_of(match).size == 0)))
        return QS_OK;
    enum qs_scope scope = match->is_beside_request ? QS_NAMED_KEYS : QS_ALL_OPERATIONS;
    if (match->carrier == QS_TEXT && scope != QS_NAMED_KEYS && !editor->edits->may_change_all_text) {
        if (match->query.size > 0 && !qs_edits_name_all_keys(editor->edits))
            return QS_WHICH_URLS;
        scope = QS_NAMED_KEYS;
    }
    if (!make_level(editor, &editor->top, 0) || (editor->edits->is_deep && !make_inner_finder(editor)))
        return QS_NO_MEMORY;
    editor->context = context;
    editor->match = match;
    if (QS_RARELY(editor->edits->unwraps) && match->opener == '?') {
        struct qs_span target = qs_between(match->start, match->end);
        struct qs_span key;
        qs_opener_reset(&editor->opener);
        const bool is_link = qs_unwrap(&editor->opener, &target, &key);
        if (qs_opener_failed(&editor->opener))
            return QS_NO_MEMORY;
        if (is_link && editor->changes)
            qs_add_change(editor->changes, qs_place_of(match), key);
        if (is_link)
            return replace_link(editor, site, scope, target, patches);
    }
    editor->url = is_query_in_prose(editor, match) ? (struct qs_span){0} : url_for_trackers(editor, match);
    return QS_RARELY(match->list) ? edit_pair_list(editor, site, patches)
                                  : edit_url(editor, editor->top, site, scope, patches);
}
