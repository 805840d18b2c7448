#include "unit/examples.h"

#include "support/driver.h"
#include "unit/suites.h"

static const struct table {
    const char *name;
    const struct example *examples;
} tables[] = {
    {"coding", coding_examples},
    {"finding", finding_examples},
    {"formatting", formatting_examples},
    {"editing", editing_examples},
    {"stringifying", stringifying_examples},
};

/* A test gets only one number, so the examples are numbered through all the tables. */
static const struct example *example_numbered(int number)
{
    for (const struct table *table = tables;; table++)
        for (const struct example *example = table->examples; example->words; example++)
            if (number-- == 0)
                return example;
}

static void check_example(const struct example *example, const struct qs_kernels *kernels, size_t read_size)
{
    struct outcome outcome =
        run_call((struct call){example->words, example->input, .kernels = kernels, .read_size = read_size,
                               .to_terminal = example->to_terminal});
    struct qs_span output = qs_contents(&outcome.output);
    struct qs_span messages = qs_contents(&outcome.messages);
    bool has_right_end = example->refusal
                             ? outcome.status == 3 && qs_holds(messages, qs_string(example->refusal))
                             : outcome.status == 0 && messages.size == 0;
    ck_assert_msg(has_right_end && qs_equal(output, example->output),
                  "%s:%d: on the %s path, with a read size of %zu, qs %s ended with %d and wrote:\n%.*s%.*s",
                  example->file, example->line, kernels->name, read_size, example->words, outcome.status,
                  (int)output.size, output.data, (int)messages.size, messages.data);
    free_outcome(&outcome);
}

START_TEST(example_holds)
{
    for (size_t rank = 0; qs_kernels_at(rank); rank++)
        for (size_t read_size = 0; read_size <= 1; read_size++)
            check_example(example_numbered(_i), qs_kernels_at(rank), read_size);
}
END_TEST

Suite *examples_suite(void)
{
    Suite *suite = suite_create("examples");
    int count = 0;
    for (const struct table *table = tables; table < tables + COUNT(tables); table++) {
        int first = count;
        while (table->examples[count - first].words)
            count++;
        TCase *tests = tcase_create(table->name);
        tcase_set_timeout(tests, 120);
        tcase_add_loop_test(tests, example_holds, first, count);
        suite_add_tcase(suite, tests);
    }
    return suite;
}
