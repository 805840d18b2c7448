/* Stands in for the unit tests where configure found no Check, or a linker with no --wrap. */
#include <stdio.h>

enum { AUTOMAKE_SKIP = 77 };

int main(void)
{
    puts("The unit tests were skipped: they need Check (Debian: check), and a linker that has --wrap.");
    return AUTOMAKE_SKIP;
}
