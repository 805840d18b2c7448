#include "cli/report.h"
#include "commands/commands.h"

void run_count(const struct arguments *arguments)
{
    (void)arguments;
    quit(EXIT_USAGE, "count is not built yet");
}
