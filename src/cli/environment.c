#include "cli/environment.h"

#include "cli/report.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

bool wants_colour(const struct arguments *arguments)
{
    const char *no_colour = getenv("NO_COLOR");
    return arguments->to_terminal && !(no_colour && *no_colour);
}

struct qs_seed random_seed(void)
{
    struct qs_seed seed;
    if (getentropy(&seed, sizeof seed) != 0)
        quit(EXIT_FAILED, "cannot get random bytes: %s", strerror(errno));
    return seed;
}
