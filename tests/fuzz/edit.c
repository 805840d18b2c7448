/* Patterns and sorting, against the models. The first line is the pattern, and each other is a query. */
#include "fuzz/stages.h"
#include "support/model.h"

enum { LONGEST_PATTERN = 24 };
enum operation { DROP, KEEP, SORT, OPERATIONS };

static struct qs_span take_pattern(struct input *input)
{
    const struct qs_span line = qs_first(input->text, qs_find_byte(input->text, '\n'));
    input->text = qs_skip(input->text, qs_min(line.size + 1, input->text.size));
    *input = without_byte_order_mark(*input);
    return qs_first(line, qs_min(line.size, LONGEST_PATTERN));
}

static void edit_queries(struct input input, struct qs_buffer *out)
{
    const struct qs_find_rules rules = {input.kernels, QS_FROM_QUERY, .syntax = usual_splitting.syntax,
                                        .line_end = '\n'};
    const struct qs_span pattern = take_pattern(&input);
    const enum operation operation = (enum operation)choose(&input, OPERATIONS);
    struct qs_edits edits = {.sorts = operation == SORT};
    struct qs_key_list *keys = operation == KEEP ? &edits.keeps : &edits.drops;
    if (operation != SORT)
        qs_key_list_add(keys, qs_pattern_with_stars(pattern), 0);
    REQUIRE(qs_key_list_finish(keys));

    struct search search;
    struct qs_patches patches = {0};
    start_search(&search, &rules, input.text);
    edit_matches(&search, &edits, &patches);
    qs_splice(&patches, input.text, out);
    if (input.text.size > 0 && !qs_ends_with(input.text, QS_LITERAL("\n")))
        qs_append_byte(out, '\n');
    qs_patches_free(&patches);
    end_search(&search);
    qs_key_list_free(keys);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = read_input(data, size);
    struct input rest = input;
    const struct qs_span pattern = take_pattern(&rest);
    const enum operation operation = (enum operation)choose(&rest, OPERATIONS);
    struct qs_buffer wanted = {0};
    if (operation == SORT)
        model_sort(&wanted, rest.text);
    else
        model_filter(&wanted, rest.text, pattern, operation == KEEP);
    require_result(edit_queries, input, &wanted);
    return 0;
}
