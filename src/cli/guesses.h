/* Command lines that a newcomer guesses, and that would run but do something else than was meant. */
#ifndef QS_GUESSES_H
#define QS_GUESSES_H

#include "cli/arguments.h"

/* For words that name no command. Ends the program if they hold a filter of jq, such as .q. */
void refuse_jq_filter(int count, char **words);

/* Says so if an operand looks like a key, a pair or a command. If the command was only implied, that ends
 * the program. */
void check_operands(const struct arguments *arguments, bool is_implied);

#endif
