/* Messages on stderr, and the exit status. */
#ifndef QS_REPORT_H
#define QS_REPORT_H

#include "codec/base/span.h"

#define PRINTF_LIKE(index) __attribute__((format(printf, (index), (index) + 1)))

enum exit_status { EXIT_DONE, EXIT_NOT_FOUND, EXIT_USAGE, EXIT_REFUSED, EXIT_FAILED };

/* The user's text in quotes, shortened, and harmless on a terminal. Good for two calls on a thread. */
const char *quoted(struct qs_span text);

/* Shows a line of ASCII on the terminal, until the next call or message. An empty one takes it away. */
void show_status_line(const char *text);

void note(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void quit(enum exit_status status, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void quit_out_of_memory(void);

/* Ends the program after a failed write: quietly, if the reader of a pipe has gone. */
_Noreturn void quit_write_failed(int error);

/* Ends the program as the signal does by default. */
_Noreturn void quit_by_signal(int number);

/* Refused records set the status, and those that were not described are summed up at the end. */
void count_refusals(size_t count);

/* The highest status wins. */
void raise_status(enum exit_status status);

/* Reports the refusals that were only counted, and starts the count afresh. */
enum exit_status final_status(void);

#endif
