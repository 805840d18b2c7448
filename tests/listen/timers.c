/* Holds the timers to a naive model, an array of expiry times, under a fake clock. */
#include "listen/timers.h"

#include <check.h>
#include <stdlib.h>

enum { SEEDS = 200, STEPS = 2000, TIMER_COUNT = 40, NO_LIST = MAX_TIMER_LISTS };

static struct timer_queue queue;
static struct timer_list lists[MAX_TIMER_LISTS];
static struct timer timers[TIMER_COUNT];

static struct {
    size_t list;
    uint64_t expiry;
} model[TIMER_COUNT];

static uint64_t now, random_state;
static size_t expiries;

static size_t random_below(size_t limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random_state >> 33) % limit;
}

static uint64_t first_expiry_in_model(void)
{
    uint64_t first = NEVER;
    for (size_t i = 0; i < TIMER_COUNT; i++)
        if (model[i].expiry < first)
            first = model[i].expiry;
    return first;
}

static void stop_in_model(size_t timer)
{
    model[timer].list = NO_LIST;
    model[timer].expiry = NEVER;
}

/* Stops a timer, runs it, or does both, which restarts it. */
static void change_a_timer(void)
{
    size_t timer = random_below(TIMER_COUNT);
    size_t list = random_below(NO_LIST + 1);
    if (random_below(2)) {
        timer_stop(&timers[timer]);
        stop_in_model(timer);
    }
    timer_run(&timers[timer], list == NO_LIST ? NULL : &lists[list], now);
    if (list == NO_LIST || lists[list].duration == 0) {
        stop_in_model(timer);
    } else if (model[timer].list != list) {
        model[timer].list = list;
        model[timer].expiry = now + lists[list].duration;
    }
}

static void on_expiry(struct timer *timer)
{
    size_t number = (size_t)(timer - timers);
    ck_assert(model[number].expiry <= now && model[number].expiry == first_expiry_in_model());
    stop_in_model(number);
    expiries++;
    if (random_below(2))
        change_a_timer();
}

static void reset(int seed)
{
    random_state = (uint64_t)seed;
    now = random_below(1000);
    expiries = 0;
    queue = (struct timer_queue){0};
    /* Some durations are 0, and some are equal. */
    for (size_t i = 0; i < MAX_TIMER_LISTS; i++)
        timer_list_init(&lists[i], &queue, random_below(i % 2 ? 8 : 300), on_expiry);
    for (size_t i = 0; i < TIMER_COUNT; i++) {
        timer_init(&timers[i]);
        stop_in_model(i);
    }
}

static void let_time_pass(uint64_t until)
{
    now = until;
    timers_expire(&queue, now);
    ck_assert(first_expiry_in_model() > now && timers_due(&queue) > now);
}

START_TEST(expire_as_the_model_does)
{
    reset(_i);
    for (size_t step = 0; step < STEPS; step++) {
        if (random_below(4))
            change_a_timer();
        else
            let_time_pass(now + random_below(random_below(20) ? 6 : 400));
        if (timers_due(&queue) > first_expiry_in_model())
            ck_abort_msg("the wakeup would be late at step %zu", step);
    }
    while (timers_due(&queue) != NEVER)
        let_time_pass(timers_due(&queue));
    ck_assert(first_expiry_in_model() == NEVER && expiries > 0);
}
END_TEST

START_TEST(restarting_leaves_the_queue_alone)
{
    reset(0);
    timer_list_init(&lists[0], &queue, 100, on_expiry);
    for (uint64_t time = 0; time < 100; time++) {
        timer_stop(&timers[0]);
        timer_run(&timers[0], &lists[0], time);
    }
    ck_assert_uint_eq(timers_due(&queue), 100);
    timers_expire(&queue, 100);
    ck_assert_uint_eq(timers_due(&queue), 199);
}
END_TEST

int main(void)
{
    TCase *cases = tcase_create("timers");
    tcase_set_timeout(cases, 60);
    tcase_add_loop_test(cases, expire_as_the_model_does, 0, SEEDS);
    tcase_add_test(cases, restarting_leaves_the_queue_alone);
    Suite *suite = suite_create("listen");
    suite_add_tcase(suite, cases);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
