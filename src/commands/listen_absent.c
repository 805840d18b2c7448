/* Stands in for listen.c in a build without libuv and llhttp. */
#include "cli/report.h"
#include "commands/commands.h"

void run_listen(const struct arguments *arguments)
{
    (void)arguments;
    quit(EXIT_USAGE,
         "this qs was built without listen; install libuv and llhttp, and configure with --enable-listen");
}
