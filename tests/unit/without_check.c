/* Stands in for the unit tests where configure found no Check. */
#include <stdio.h>

enum { AUTOMAKE_SKIP = 77 };

int main(void)
{
    puts("The unit tests were skipped: install Check (Debian: check), and run configure again.");
    return AUTOMAKE_SKIP;
}
