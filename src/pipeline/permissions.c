#include "pipeline/permissions.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>

/* The kernel's limit on a list of names, and on a value. */
enum { MOST_ATTRIBUTE_BYTES = 64 << 10 };

static int copy_attribute(int from, int to, const char *name, char *value)
{
    const ssize_t size = fgetxattr(from, name, value, MOST_ATTRIBUTE_BYTES);
    return size >= 0 && fsetxattr(to, name, value, (size_t)size, 0) == 0 ? 0 : errno;
}

/* The access control list must be the same, or the new file could be open to other users than the old. The
 * rest are copied where that is allowed. They come first, since they need leave to write, which the list or
 * the umask may take away. */
static int copy_attributes(int from, int to)
{
    static const char access_list[] = "system.posix_acl_access";
    (void)fremovexattr(to, access_list); /* one that came from the directory */
    (void)fchmod(to, S_IRUSR | S_IWUSR);

    char *names = malloc((size_t)2 * MOST_ATTRIBUTE_BYTES);
    if (!names)
        return ENOMEM;
    char *value = names + MOST_ATTRIBUTE_BYTES;
    ssize_t names_size = flistxattr(from, names, MOST_ATTRIBUTE_BYTES);
    int error = names_size < 0 && errno != ENOTSUP ? errno : 0;
    bool has_access_list = false;
    for (const char *name = names; name - names < names_size; name += strlen(name) + 1)
        if (strcmp(name, access_list) == 0)
            has_access_list = true;
        else
            (void)copy_attribute(from, to, name, value);
    if (has_access_list)
        error = copy_attribute(from, to, access_list, value);
    free(names);
    return error;
}
#elif defined HAVE_FCOPYFILE
#include <copyfile.h>

static int copy_attributes(int from, int to)
{
    (void)fchmod(to, S_IRUSR | S_IWUSR);
    (void)fcopyfile(from, to, NULL, COPYFILE_XATTR);
    return fcopyfile(from, to, NULL, COPYFILE_ACL) == 0 || errno == ENOTSUP ? 0 : errno;
}
#else
static int copy_attributes(int from, int to)
{
    (void)from, (void)to;
    return 0;
}
#endif

/* The mode comes last, because a change of owner clears its set-user-ID bit. */
int copy_permissions(int from, const struct stat *status, int to)
{
    struct stat made;
    if (fstat(to, &made) != 0)
        return errno;
    if ((made.st_uid != status->st_uid || made.st_gid != status->st_gid) &&
        fchown(to, status->st_uid, status->st_gid) != 0)
        return errno;
    int error = copy_attributes(from, to);
    if (error)
        return error;
    return fchmod(to, status->st_mode & ~(mode_t)S_IFMT) == 0 ? 0 : errno;
}
