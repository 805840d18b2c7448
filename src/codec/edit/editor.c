#include "codec/edit/editor.h"

#include "codec/edit/query_writer.h"
#include "codec/find/alone.h"
#include "codec/find/url.h"
#include "codec/percent/encoding.h"

#include <stdlib.h>

enum { MOST_DECODINGS = 3, MOST_LEVELS = 8 };

struct qs_edit_level {
    size_t depth;
    struct qs_edit_level *inner;
    struct qs_operations_storage operations;
    struct qs_buffer texts, canonical;
    struct qs_query_writer writer;

    /* Only inner levels use these. */
    struct qs_view_storage unescaped;
    struct qs_splitter splitter;
    struct qs_view_storage decoded[MOST_DECODINGS];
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
    if (edits->is_canonical || edits->is_deep)
        editor->strict = qs_encoding_for(QS_STYLE_RFC3986, false, "", &splitting.syntax);
    if (edits->is_deep)
        qs_text_finder_init(&editor->text_finder, finding);
}

void qs_editor_free(struct qs_editor *editor)
{
    for (struct qs_edit_level *level; (level = editor->top); free(level)) {
        editor->top = level->inner;
        qs_operations_storage_free(&level->operations);
        qs_buffer_free(&level->texts);
        qs_buffer_free(&level->canonical);
        qs_view_storage_free(&level->unescaped);
        qs_splitter_free(&level->splitter);
        for (size_t i = 0; i < MOST_DECODINGS; i++)
            qs_view_storage_free(&level->decoded[i]);
        qs_buffer_free(&level->matches);
        qs_patches_free(&level->patches);
    }
}

/* Returns false if memory ran out. */
static bool make_level(const struct qs_editor *editor, struct qs_edit_level **level, size_t depth)
{
    if (!*level && (*level = calloc(1, sizeof **level))) {
        (*level)->depth = depth;
        (*level)->writer = (struct qs_query_writer){.kernels = editor->finding->kernels,
                                                    .syntax = &editor->splitting.syntax,
                                                    .strict = &editor->strict};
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
    return editor->match->carrier == QS_TEXT || editor->match->carrier == QS_COLUMN ? QS_IN_TEXT : QS_IN_URL;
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
                                          !editor->edits->is_deep && editor->splitting.syntax.sep.size == 1};
    return qs_apply_edits(editor->edits, &query, &level->operations, entries) ? QS_OK : QS_NO_MEMORY;
}

static enum qs_status edit_url(struct qs_editor *editor, struct qs_edit_level *level,
                               const struct qs_edit_site *site, enum qs_scope scope,
                               struct qs_patches *patches);

/* Edits a query that the caller has not split: one inside a value or a fragment. */
static enum qs_status edit_inner_url(struct qs_editor *editor, struct qs_edit_level *level,
                                     const struct qs_view *view, const struct qs_match *match,
                                     enum qs_scope scope, struct qs_patches *patches)
{
    struct qs_span query = match->query;
    const struct qs_view *query_view =
        match->has_escapes
            ? qs_decode_view(editor->finding->kernels, view, &query, QS_TEXT_ESCAPES, &level->unescaped)
            : view;
    if ((match->has_escapes && !query_view) || qs_split(&level->splitter, &query, 1) != QS_OK)
        return QS_NO_MEMORY;
    const struct qs_edit_site site = {match, view, &level->splitter, 0, query_view};
    return edit_url(editor, level, &site, scope == QS_NAMED_KEYS ? scope : QS_NO_ADDITIONS, patches);
}

static bool holds_inner_pairs(struct qs_span value)
{
    size_t hash = qs_find_byte(value, '#');
    return qs_holds_query(value) || (hash < value.size && qs_key_and_eq_size(qs_skip(value, hash + 1)));
}

/* Whether decoding could bring out a ? or a #, or a key after one that is there. */
static bool may_encode_url(struct qs_span value)
{
    const struct qs_span first = qs_skip(value, qs_find_byte(value, '%'));
    for (struct qs_span rest = first; rest.size > 2;
         rest = qs_skip(rest, 1 + qs_find_byte(qs_skip(rest, 1), '%'))) {
        const int byte = 16 * qs_hex_value(rest.data[1]) + qs_hex_value(rest.data[2]);
        if (byte == '?' || byte == '#' || byte == '%')
            return true;
    }
    return first.size > 0 && qs_holds_any(value, QS_LITERAL("?#"));
}

/* Leaves the patches for the URLs inside `value` in the level. */
static enum qs_status edit_value(struct qs_editor *editor, struct qs_edit_level *level,
                                 const struct qs_view *view, struct qs_span value, enum qs_scope scope)
{
    while (!holds_inner_pairs(value)) {
        const unsigned decodings = qs_decodings_of(view);
        if (decodings == MOST_DECODINGS || !may_encode_url(value))
            return QS_OK;
        view = qs_decode_view(editor->finding->kernels, view, &value, QS_PERCENT_ESCAPES,
                              &level->decoded[decodings]);
        if (!view)
            return QS_NO_MEMORY;
    }
    level->matches.size = 0;
    if (qs_looks_like_text(value, true))
        qs_find_in_text(&editor->text_finder, value, value, value, 0, &level->matches);
    else
        qs_add_match(&level->matches, qs_read_url(value, qs_holds_escaped_ampersand(value)));

    const struct qs_match *matches = (const struct qs_match *)(void *)level->matches.data;
    enum qs_status status = level->matches.failed ? QS_NO_MEMORY : QS_OK;
    for (size_t i = 0; status == QS_OK && i < level->matches.size / sizeof *matches; i++)
        status = edit_inner_url(editor, level, view, &matches[i], scope, &level->patches);
    return status;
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
            status = edit_value(editor, inner, writer->view, qs_skip(entry->text, key_size), scope);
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

/* Nothing marks the end of a URL that is the whole line, so a comma or a blank in its last pair may be where
 * it ends. That pair must then stay last. So must a lone word, which may be a host or a title. */
static enum qs_status check_end(const struct qs_editor *editor, const struct qs_query_writer *writer,
                                const struct qs_entries *entries)
{
    const struct qs_match *top = editor->match;
    const struct qs_syntax *syntax = &editor->splitting.syntax;
    const struct qs_span query = writer->query;
    if (top->carrier != QS_ALONE || editor->finding->from != QS_FROM_AUTO ||
        qs_end(qs_raw_part(writer->view, query)) != top->end)
        return QS_OK;
    const bool is_lone_word = !top->opener && top->query.size > 0 && !qs_holds(top->query, syntax->eq) &&
                              !qs_holds(top->query, syntax->sep);
    if (is_lone_word && qs_holds_any(top->query, QS_LITERAL(".:")))
        return QS_HOST_OR_KEY;
    if (is_lone_word && !editor->context->knows_kind && !editor->finding->is_operand)
        return QS_TITLE_OR_KEY;
    const struct qs_entry *last = entries->count > 0 ? &entries->items[entries->count - 1] : NULL;
    if ((last && !last->is_new && qs_end(last->text) == qs_end(query)) ||
        (editor->finding->is_operand && !top->opener))
        return QS_OK;

    const char *sep = memrchr(query.data, syntax->sep.data[0], query.size);
    struct qs_span pair = sep ? qs_between(sep, qs_end(query)) : query;
    pair = qs_skip(pair, sep && qs_starts_with(pair, syntax->sep) ? syntax->sep.size : 0);
    pair = query.size > 0 ? qs_raw_part(writer->view, pair) : qs_between(top->start, top->end);
    return qs_holds_any(pair, editor->finding->is_operand ? QS_LITERAL(" \t") : QS_LITERAL(" \t,"))
               ? QS_AMBIGUOUS_END
               : QS_OK;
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
    enum qs_status status = list_entries(editor, level, site, scope, &entries);
    if (status != QS_OK || (!entries.is_changed && !inner))
        return status;

    struct qs_query_writer *const writer = &level->writer;
    qs_start_query(writer, editor->record, site, placement_of(editor), &patches->bytes);
    writer->is_in_xml = editor->context->is_xml;
    const size_t start = patches->bytes.size;
    status = write_entries(editor, inner, scope, writer, &entries);
    const struct qs_span old = qs_end_query(writer);
    if (status != QS_OK)
        return status;
    if (!entries.is_changed ||
        (writer->has_new_text && qs_equal(old, qs_skip(qs_contents(&patches->bytes), start)))) {
        patches->bytes.size = start;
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
    const struct qs_match fragment =
        qs_read_fragment(qs_fragment_of(site->match), syntax, site->match->has_escapes);
    if (!qs_holds(fragment.query, syntax->eq) && !qs_key_and_eq_size(fragment.query))
        return QS_OK;
    return edit_inner_url(editor, level->inner, site->match_view, &fragment, scope, patches);
}

enum qs_status qs_edit(struct qs_editor *editor, const struct qs_context *context, struct qs_span record,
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
    if (!make_level(editor, &editor->top, 0))
        return QS_NO_MEMORY;
    editor->context = context;
    editor->record = record;
    editor->match = match;
    return edit_url(editor, editor->top, site, scope, patches);
}
