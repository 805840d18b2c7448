/* Runs the unit tests. CK_RUN_SUITE=NAME picks one suite, and CK_FORK=no suits a debugger. */
#include "codec/simd/kernels.h"
#include "unit/suites.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    for (size_t rank = 0; qs_kernels_at(rank); rank++)
        printf("Code path: %s\n", qs_kernels_at(rank)->name);

    SRunner *runner = srunner_create(examples_suite());
    srunner_add_suite(runner, layers_suite());
    srunner_add_suite(runner, properties_suite());
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
