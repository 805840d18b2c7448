/* The finder, the editor and the splicer, on any text. */
#include "fuzz/stages.h"
#include "support/json_check.h"

enum operation { FIND, MATCH_NOTHING, DROP, DROP_ALL, SET, OPERATIONS };

static void require_matches_in_order(const struct search *search)
{
    const char *last_end = search->text.data;
    for (size_t i = 0; i < search->finder.match_count; i++) {
        const struct qs_match *match = &search->finder.matches[i];
        REQUIRE(match->record < search->record_count);
        const struct qs_span record = search->records[match->record];
        REQUIRE(last_end <= match->start && record.data <= match->start);
        REQUIRE(match->start <= match->query.data - match->opener_size && match->query.size <= record.size);
        REQUIRE(qs_end(match->query) <= match->end && match->end <= qs_end(record));
        last_end = match->end;
    }
}

static void list_matches(const struct search *search, struct qs_buffer *out)
{
    for (size_t i = 0; i < search->finder.match_count; i++) {
        const struct qs_match *match = &search->finder.matches[i];
        const char *text = search->text.data;
        const ptrdiff_t numbers[] = {match->start - text, match->query.data - text,
                                     qs_end(match->query) - text, match->end - text, match->has_escapes};
        qs_append(out, (struct qs_span){(const char *)numbers, sizeof numbers});
    }
}

static bool is_subsequence(struct qs_span part, struct qs_span whole)
{
    for (size_t i = 0; i < whole.size && part.size > 0; i++)
        part = qs_skip(part, whole.data[i] == part.data[0]);
    return part.size == 0;
}

/* Each patch lies in a query or a fragment, and only deletes. An emptied column becomes a dash. */
static void require_deletions(const struct search *search, const struct qs_patches *patches)
{
    const struct qs_patch *list = (const struct qs_patch *)(void *)patches->list.data;
    const struct qs_match *match = search->finder.matches;
    size_t new_start = 0;
    for (size_t i = 0; i < qs_patch_count(patches); new_start = list[i++].new_end) {
        const struct qs_span old = list[i].old;
        const struct qs_span new =
            qs_skip(qs_first(qs_contents(&patches->bytes), list[i].new_end), new_start);
        while (match->end < qs_end(old))
            REQUIRE(++match < search->finder.matches + search->finder.match_count);
        REQUIRE(match->query.data - match->opener_size <= old.data);
        REQUIRE(i == 0 || qs_end(list[i - 1].old) <= old.data);
        REQUIRE(is_subsequence(new, old) || (match->carrier == QS_COLUMN && qs_equal(new, QS_LITERAL("-"))));
    }
}

static void edit(struct search *search, enum operation operation, bool is_deep, struct qs_buffer *out)
{
    const struct qs_new_pair new_pair = {PADDED("a"), {PADDED("a=1"), PADDED("a=1")}};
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
    if (operation != SET)
        require_deletions(search, &patches);
    qs_splice(&patches, search->text, out);
    if (operation == MATCH_NOTHING)
        require_equal_texts(search->text, qs_contents(out));
    qs_patches_free(&patches);
    qs_key_list_free(keys);
}

static bool must_stay_json(const struct qs_find_rules *rules, struct qs_span text)
{
    return (rules->from == QS_FROM_AUTO || rules->from == QS_FROM_TEXT) &&
           qs_starts_with(text, QS_LITERAL("{")) && is_json(text);
}

static void find_and_edit(struct input input, struct qs_buffer *out)
{
    struct qs_find_rules rules = choose_find_rules(&input);
    const enum operation operation = (enum operation)choose(&input, OPERATIONS);
    const bool is_deep = choose(&input, 2);
    rules.every_query = choose(&input, 2);
    rules.stops_short = operation != FIND;
    rules.reaches_far = operation == FIND && choose(&input, 2);
    rules.bare_urls |= is_deep;

    struct search search;
    start_search(&search, &rules, input.text);
    require_matches_in_order(&search);
    if (operation == FIND) {
        list_matches(&search, out);
    } else {
        edit(&search, operation, is_deep, out);
        if (input.kernels == qs_kernels_at(0) && must_stay_json(&rules, input.text))
            REQUIRE(is_json(qs_contents(out)));
    }
    end_search(&search);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = read_input(data, size);
    struct qs_buffer json = {0};
    if (choose(&input, 3) == 1) { /* far more texts are a valid string than a valid object */
        qs_append(&json, QS_LITERAL("{\"u\":\""));
        qs_append(&json, input.text);
        qs_append(&json, QS_LITERAL("\",\"n\":[1]}\n"));
        input.text = qs_contents(&json);
    }
    require_paths_agree(find_and_edit, input);
    qs_buffer_free(&json);
    return 0;
}
