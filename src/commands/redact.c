#include "cli/report.h"
#include "commands/commands.h"

void run_redact(const struct arguments *arguments)
{
    (void)arguments;
    quit(EXIT_USAGE, "redact is not built yet");
}
