/* Usage errors for mistyped words. Each names the word and the nearest right one, and ends the program. */
#ifndef QS_USAGE_ERRORS_H
#define QS_USAGE_ERRORS_H

#include "cli/options.h"
#include "codec/base/ascii.h"

_Noreturn void quit_wrong_command(const char *word);

/* `word` is the whole argument. If it is a run of short options, `letter` is the wrong one. */
_Noreturn void quit_wrong_option(enum command_id command, const char *word, int letter);
_Noreturn void quit_wrong_choice(enum option_id option, const char *word);
_Noreturn void quit_missing_argument(enum option_id option);

/* It is asked for as a field, but is a choice of --from. */
static inline bool names_referer(struct qs_span word)
{
    return qs_is_one_of(word, "referer referrer ");
}

/* "a, b or c". Good until the next call. */
const char *listed(const char *const *words);

#endif
