/* The finder, the editor and the splicer, on any text.
 * Parts: edits short_cut */
#include "fuzz/stages.h"
#include "support/json_check.h"

enum operation { FIND, MATCH_NOTHING, DROP, DROP_ALL, SET, OPERATIONS };

static void require_matches_in_order(const struct search *search)
{
    const char *last_end = search->text.data;
    for (size_t i = 0; i < search->finder.match_count; i++) {
        const struct qs_match *match = &search->finder.matches[i];
        REQUIRE(match->record < search->record_count);
        REQUIRE(match->start <= match->query.data - match->opener_size && qs_end(match->query) <= match->end);
        const struct qs_span record = search->records[match->record];
        const struct qs_span raw = match->list
                                       ? (struct qs_span){qs_place_of(match), 0}
                                       : qs_raw_part(match->view, qs_between(match->start, match->end));
        REQUIRE(record.data <= raw.data && raw.size <= record.size && qs_end(raw) <= qs_end(record));
        REQUIRE(last_end <= raw.data);
        last_end = qs_end(raw);
    }
}

static bool is_subsequence(struct qs_span part, struct qs_span whole)
{
    for (size_t i = 0; i < whole.size && part.size > 0; i++)
        part = qs_skip(part, whole.data[i] == part.data[0]);
    return part.size == 0;
}

/* Patches come in order. A drop only deletes, but an emptied column becomes a dash. */
static void check_patches(const struct search *search, const struct qs_patches *patches, bool only_deletes)
{
    const struct qs_patch *list = (const struct qs_patch *)(void *)patches->list.data;
    size_t new_start = 0;
    for (size_t i = 0; i < qs_patch_count(patches); new_start = list[i++].new_end) {
        const struct qs_span old = list[i].old;
        const struct qs_span new =
            qs_skip(qs_first(qs_contents(&patches->bytes), list[i].new_end), new_start);
        REQUIRE((i == 0 ? search->text.data : qs_end(list[i - 1].old)) <= old.data);
        REQUIRE(old.size <= search->text.size && qs_end(old) <= qs_end(search->text));
        REQUIRE(!only_deletes || is_subsequence(new, old) || qs_equal(new, QS_LITERAL("-")));
    }
}

static void edit(struct search *search, enum operation operation, bool is_deep, struct qs_buffer *out)
{
    const struct qs_new_pair new_pair = {PADDED("a"), {PADDED("a=1"), PADDED("a=1")}, false};
    const struct qs_span pattern = operation == DROP  ? PADDED("*a*")
                                   : operation == SET ? new_pair.key
                                                      : PADDED("*");
    struct qs_edits edits = {.is_deep = is_deep, .may_change_all_text = true};
    struct qs_key_list *keys = operation == SET             ? &edits.sets.keys
                               : operation == MATCH_NOTHING ? &edits.keeps
                                                            : &edits.drops;
    edits.sets.items = &new_pair;
    edits.sets.count = operation == SET;
    qs_key_list_add(keys, qs_pattern_with_stars(pattern), 0);
    REQUIRE(qs_key_list_finish(keys));

    struct qs_patches patches = {0};
    edit_matches(search, &edits, &patches);
    check_patches(search, &patches, operation != SET);
    qs_splice(&patches, search->text, out);
    if (operation == MATCH_NOTHING)
        require_equal_texts(search->text, qs_contents(out));
    qs_patches_free(&patches);
    qs_key_list_free(keys);
}

static bool must_stay_json(const struct qs_find_rules *rules, struct qs_span text)
{
    return (rules->from == QS_FROM_AUTO || rules->from == QS_FROM_TEXT || rules->from == QS_FROM_FIELD) &&
           qs_starts_with(text, QS_LITERAL("{")) && is_json(text);
}

static void find_and_edit(struct input input, struct qs_buffer *out)
{
    struct qs_find_rules rules = choose_find_rules(&input);
    const enum operation operation = (enum operation)choose(&input, OPERATIONS);
    const bool is_deep = choose(&input, 2);
    rules.every_query = choose(&input, 2);
    rules.every_copy = operation != FIND;
    rules.bare_urls |= is_deep;

    struct search search;
    start_search(&search, &rules, input.text);
    require_matches_in_order(&search);
    if (operation == FIND) {
        for (size_t i = 0; i < search.finder.match_count; i++)
            describe_match(&search, &search.finder.matches[i], out);
    } else {
        edit(&search, operation, is_deep, out);
        if (input.kernels == qs_kernels_at(0) && must_stay_json(&rules, input.text))
            REQUIRE(is_json(qs_contents(out)));
    }
    end_search(&search);
}

/* Lines of a list are mostly found with no reader. Records that end in NUL never are, and they differ from
 * lines only if they hold a CR or an LF. */
static void find_in_list(struct input input, char line_end, struct qs_buffer *out)
{
    static const char *const separators[][2] = {
        {"&", "="}, {"&", "="}, {";", ":"}, {"&amp;", "=>"}, {"&", "-"}};
    const char *const *syntax = CHOOSE(&input, separators);
    struct qs_find_rules rules = {input.kernels, QS_FROM_AUTO, .syntax = padded_syntax(syntax[0], syntax[1]),
                                  .line_end = line_end};
    rules.bare_urls = choose(&input, 2);
    rules.is_verbatim = choose(&input, 2);
    struct search search;
    prepare_search(&search, &rules, input.text);
    search.context = (struct qs_context){.knows_kind = true, .knows_table = true};
    for (struct qs_span rest = input.text; rest.size > 0;) {
        search.records[search.record_count] = qs_first_line(rest, '\n');
        rest = qs_after_line(rest, search.records[search.record_count++]);
    }
    find_queries(&search);
    for (size_t i = 0; i < search.finder.match_count; i++)
        if (!qs_holds_byte(search.records[search.finder.matches[i].record], '\r'))
            describe_match(&search, &search.finder.matches[i], out);
    end_search(&search);
}

static void find_by_short_cut(struct input input, struct qs_buffer *out)
{
    find_in_list(input, '\n', out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = read_input(data, size);
    if (runs_part("short_cut")) {
        struct qs_buffer wanted = {0};
        find_in_list(input, '\0', &wanted);
        require_result(find_by_short_cut, input, &wanted);
    }
    if (runs_part("edits"))
        require_paths_agree(find_and_edit, choose_frame(input));
    return 0;
}
