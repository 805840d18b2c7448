/* The suites that main.c runs. */
#ifndef TESTS_SUITES_H
#define TESTS_SUITES_H

#include <check.h>

#define COUNT(list) (sizeof(list) / sizeof *(list))

Suite *examples_suite(void);
Suite *layers_suite(void);
Suite *properties_suite(void);

#endif
