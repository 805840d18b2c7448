#include "codec/edit/editor.h"

#include "codec/edit/query_writer.h"
#include "codec/find/har.h"
#include "codec/percent/encoding.h"
#include "codec/read/url.h"

#include <stdlib.h>

enum { MOST_LEVELS = 8 };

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
    qs_buffer_free(&editor->kept);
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
        kept[entry->origin] = !entry->is_new && !entry->new_key && entry->origin > latest;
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
    /* The splitter wants no % or hex digit beside a query, so it gets a copy. */
    struct qs_span query = match->query;
    char *copy = qs_arena_take(&editor->inner_finder->reader.layers.arena, query.size + 1);
    if (!copy)
        return QS_NO_MEMORY;
    *qs_put(copy, query) = '\0';
    query.data = copy;
    if (qs_split(&level->splitter, &query, 1) != QS_OK)
        return QS_NO_MEMORY;
    const struct qs_view view = {copy, match->query.data, .parent = match->view};
    const struct qs_edit_site site = {match, &level->splitter, 0, &view};
    return edit_url(editor, level, &site, scope == QS_NAMED_KEYS ? scope : QS_NO_ADDITIONS, patches);
}

/* Leaves the patches for the URLs inside `value` in the level. */
static enum qs_status edit_value(struct qs_editor *editor, struct qs_edit_level *level, struct qs_text value,
                                 enum qs_scope scope)
{
    struct qs_layers *layers = &editor->inner_finder->reader.layers;
    const struct qs_arena_mark mark = layers->arena.top;
    level->matches.size = 0;
    enum qs_status status = qs_open_inner_url(layers, &value)
                                ? qs_find_in_value(editor->inner_finder, value, &level->matches)
                                : QS_OK;
    const struct qs_match *matches = (const struct qs_match *)(void *)level->matches.data;
    for (size_t i = 0; status == QS_OK && i < level->matches.size / sizeof *matches; i++)
        status = edit_inner_url(editor, level, &matches[i], scope, &level->patches);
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
        if (QS_RARELY(inner) && !entry->is_new) {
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
    if (qs_end(qs_raw_part(writer->view, query)) != qs_end(url))
        return QS_OK;
    const bool is_lone_word = is_alone && !top->opener && top->query.size > 0 &&
                              !qs_holds(top->query, syntax->eq) && !qs_holds(top->query, syntax->sep);
    if (is_lone_word && qs_holds_any(top->query, QS_LITERAL(".:")))
        return QS_HOST_OR_KEY;
    if (is_lone_word && !editor->context->knows_kind && !editor->finding->is_operand)
        return QS_TITLE_OR_KEY;
    const struct qs_entry *last = entries->count > 0 ? &entries->items[entries->count - 1] : NULL;
    if (last && !last->is_new && qs_end(last->text) == qs_end(query))
        return QS_OK;
    if (top->doubts & QS_DOUBT_ALWAYS)
        return QS_DOUBTFUL_END_IN_TEXT;
    const char *sep = memrchr(query.data, syntax->sep.data[0], query.size);
    struct qs_span pair = sep ? qs_rest(query, sep) : query;
    pair = qs_skip(pair, sep && qs_starts_with(pair, syntax->sep) ? syntax->sep.size : 0);
    pair = query.size > 0 ? qs_raw_part(writer->view, pair) : url;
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
    status = check_new_text(editor, writer);
    return status == QS_OK ? check_end(editor, writer, &entries) : status;
}

static enum qs_status edit_url(struct qs_editor *editor, struct qs_edit_level *level,
                               const struct qs_edit_site *site, enum qs_scope scope,
                               struct qs_patches *patches)
{
    const bool goes_deeper = editor->edits->is_deep && level->depth < MOST_LEVELS;
    if (goes_deeper && !make_level(editor, &level->inner, level->depth + 1))
        return QS_NO_MEMORY;
    enum qs_status status =
        edit_query(editor, level, goes_deeper ? level->inner : NULL, site, scope, patches);
    if (status != QS_OK || !goes_deeper || qs_fragment_of(site->match).size == 0)
        return status;

    /* A fragment with no = is the name of a place. */
    const struct qs_syntax *syntax = &editor->splitting.syntax;
    struct qs_match fragment = {.view = site->match->view};
    qs_set_fragment(&fragment, qs_fragment_of(site->match), syntax);
    return qs_holds(fragment.query, syntax->eq)
               ? edit_inner_url(editor, level->inner, &fragment, scope, patches)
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

enum qs_status qs_edit(struct qs_editor *editor, const struct qs_context *context,
                       const struct qs_edit_site *site, struct qs_patches *patches)
{
    const struct qs_match *match = site->match;
    if (match->carrier == QS_NOWHERE || (match->query.size == 0 && !editor->changes_empty_queries))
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
    return QS_RARELY(match->list) ? edit_pair_list(editor, site, patches)
                                  : edit_url(editor, editor->top, site, scope, patches);
}
