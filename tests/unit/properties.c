/* Tries each invariant on seeded samples. QS_TEST_SEED picks others, and QS_TEST_ROUNDS says how many. */
#include "support/invariants.h"
#include "support/option_sets.h"
#include "unit/samples.h"
#include "unit/suites.h"

#include <stdlib.h>

static unsigned long rounds_left;

static unsigned long setting(const char *name, unsigned long preset)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : preset;
}

static void start_rounds(void)
{
    seed_samples(setting("QS_TEST_SEED", 1));
    rounds_left = setting("QS_TEST_ROUNDS", 1500);
}

static bool another_round(void)
{
    return rounds_left-- > 0;
}

START_TEST(paths_and_read_sizes_agree)
{
    static const enum sample_kind kinds[JOB_TOTAL] = {
        [JOB_PERCENT] = SAMPLE_BYTES,  [JOB_SPLIT] = SAMPLE_QUERIES, [JOB_NESTED] = SAMPLE_NESTED,
        [JOB_JSON] = SAMPLE_JSON,      [JOB_LINES] = SAMPLE_LINES,   [JOB_EDIT] = SAMPLE_QUERIES,
        [JOB_EXPAND] = SAMPLE_QUERIES, [JOB_REPORT] = SAMPLE_TEXT,   [JOB_EDIT_TEXT] = SAMPLE_TEXT,
    };
    while (another_round()) {
        struct qs_span input = random_sample(kinds[_i]);
        struct call call = choose_call((enum job)_i, random_number(), input);
        require_agreement(call, 0);
        require_agreement(call, 1 + input.size / 200 + random_number() % 20);
    }
}
END_TEST

/* For an invariant that takes a sample and a choice of options. */
static void try_with_choices(void (*invariant)(struct qs_span, uint32_t), enum sample_kind kind)
{
    while (another_round()) {
        struct qs_span input = random_sample(kind);
        invariant(input, random_number());
    }
}

START_TEST(percent_coding_matches_the_model)
{
    try_with_choices(require_model_coding, SAMPLE_BYTES);
}
END_TEST

START_TEST(the_utf8_check_matches_the_model)
{
    while (another_round())
        require_model_utf8(random_sample(SAMPLE_UTF8));
}
END_TEST

START_TEST(splitting_matches_the_model)
{
    try_with_choices(require_model_pairs, SAMPLE_QUERIES);
}
END_TEST

START_TEST(get_matches_the_model)
{
    try_with_choices(require_model_values, SAMPLE_QUERIES);
}
END_TEST

START_TEST(blanks_before_a_record_change_nothing)
{
    try_with_choices(require_blanks_change_nothing, SAMPLE_QUERIES);
}
END_TEST

START_TEST(sorting_matches_the_model)
{
    while (another_round())
        require_model_order(random_sample((enum sample_kind)_i));
}
END_TEST

/* With few letters, patterns match often and nearly match more often. */
START_TEST(patterns_match_the_model)
{
    while (another_round()) {
        struct qs_buffer query = {0};
        for (size_t i = 0; i < 20; i++) {
            qs_append(&query, qs_string(random_word("aaab", 11)));
            qs_append(&query, qs_string(random_word("&&&\n=", 2)));
        }
        bool keep = random_number() % 2;
        const char *pattern = random_word("aaab*", 10);
        require_model_filter(qs_contents(&query), pattern, keep);
        qs_buffer_free(&query);
    }
}
END_TEST

START_TEST(dropping_keys_matches_the_model)
{
    static const char *const patterns[] = {"a", "a*", "*a", "k*y", "", " *", "A*", "*"};
    for (size_t turn = 0; another_round(); turn++)
        require_model_filter(random_sample(SAMPLE_QUERIES), patterns[turn % COUNT(patterns)], turn % 3 == 0);
}
END_TEST

/* Most keys are passed over before they are decoded. These can be spelled in many ways. */
START_TEST(a_key_is_found_however_it_is_spelled)
{
    static const char *const spellings[] = {"2", "%32", "%", "%25", "+", "%20",
                                            " ", "%2B", "&", "&",   "&", "\n"};
    while (another_round()) {
        struct qs_buffer query = {0};
        for (size_t i = 0; i < 200; i++)
            qs_append(&query, qs_string(spellings[random_number() % COUNT(spellings)]));
        require_model_filter(qs_contents(&query), random_word("22%+ *", 3), false);
        qs_buffer_free(&query);
    }
}
END_TEST

START_TEST(unescape_undoes_escape)
{
    try_with_choices(require_unescape_undoes_escape, SAMPLE_BYTES);
}
END_TEST

START_TEST(stringify_undoes_parse)
{
    while (another_round()) {
        struct qs_span input = random_sample((enum sample_kind)_i);
        require_stringify_undoes_lines(input);
        require_stringify_undoes_pairs(input);
    }
}
END_TEST

START_TEST(json_is_valid_and_loses_no_pair)
{
    try_with_choices(require_whole_json, (enum sample_kind)_i);
}
END_TEST

START_TEST(an_edit_that_matches_nothing_changes_nothing)
{
    try_with_choices(require_idle_edit, SAMPLE_QUERIES);
}
END_TEST

Suite *properties_suite(void)
{
    TCase *tests = tcase_create("invariants");
    tcase_set_timeout(tests, 0); /* an emulator, a sanitizer or QS_TEST_ROUNDS may make them long */
    tcase_add_checked_fixture(tests, start_rounds, NULL);
    tcase_add_loop_test(tests, paths_and_read_sizes_agree, 0, JOB_TOTAL);
    tcase_add_test(tests, percent_coding_matches_the_model);
    tcase_add_test(tests, the_utf8_check_matches_the_model);
    tcase_add_test(tests, splitting_matches_the_model);
    tcase_add_test(tests, get_matches_the_model);
    tcase_add_test(tests, blanks_before_a_record_change_nothing);
    tcase_add_loop_test(tests, sorting_matches_the_model, SAMPLE_QUERIES, SAMPLE_NESTED + 1);
    tcase_add_test(tests, patterns_match_the_model);
    tcase_add_test(tests, dropping_keys_matches_the_model);
    tcase_add_test(tests, a_key_is_found_however_it_is_spelled);
    tcase_add_test(tests, unescape_undoes_escape);
    tcase_add_loop_test(tests, stringify_undoes_parse, 0, SAMPLE_KINDS);
    tcase_add_loop_test(tests, json_is_valid_and_loses_no_pair, 0, SAMPLE_KINDS);
    tcase_add_test(tests, an_edit_that_matches_nothing_changes_nothing);

    Suite *suite = suite_create("properties");
    suite_add_tcase(suite, tests);
    return suite;
}
