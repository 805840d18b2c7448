/* The keys whose values are secret. This file depends on nothing, so that the manual is made from it too. */
#ifndef QS_SECRET_KEYS_H
#define QS_SECRET_KEYS_H

/* Each list ends in NULL. The first two hold patterns for a key in lower case, with only its letters and
 * digits; * is any run of them. */
extern const char *const qs_keys_secret_anywhere[];
extern const char *const qs_keys_secret_in_queries[];

/* A name in capitals that ends in one of these is secret anywhere, as STRIPE_KEY is. */
extern const char *const qs_secret_variable_endings[];

#endif
