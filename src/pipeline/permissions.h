/* Gives a new file the owner, mode and extended attributes of the one that it is to replace. */
#ifndef QS_PERMISSIONS_H
#define QS_PERMISSIONS_H

#include <sys/stat.h>

/* `status` is that of `from`. Returns 0 or an errno. */
int copy_permissions(int from, const struct stat *status, int to);

#endif
