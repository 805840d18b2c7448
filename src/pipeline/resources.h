/* How many threads the machine, and the limits on this process, have room for. */
#ifndef QS_RESOURCES_H
#define QS_RESOURCES_H

#include <stddef.h>

/* Those that the process may run on, or fewer if its container has a quota. */
size_t usable_cpus(void);

/* Returns how many of the `wanted` threads fit the limits on memory and descriptors, and prepares for them.
 */
size_t make_room_for_threads(size_t wanted);

#endif
