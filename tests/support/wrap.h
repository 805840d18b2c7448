/* Stands in for a function. The program must be linked with -Wl,--wrap=NAME. */
#ifndef TESTS_WRAP_H
#define TESTS_WRAP_H

/* Starts the definition of the stand-in, which may call the true function as __real_NAME. */
#define WRAP(result, name, parameters) \
    result __real_##name parameters; \
    result __wrap_##name parameters; \
    result __wrap_##name parameters

#endif
