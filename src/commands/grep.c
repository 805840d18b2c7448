#include "cli/report.h"
#include "commands/commands.h"

void run_grep(const struct arguments *arguments)
{
    (void)arguments;
    quit(EXIT_USAGE, "grep is not built yet");
}
