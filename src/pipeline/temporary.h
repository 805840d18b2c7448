/* The one temporary file of the process. It is removed if the process exits, or a signal ends it. */
#ifndef QS_TEMPORARY_H
#define QS_TEMPORARY_H

/* Makes it in the directory of the absolute `path`, for its owner only. Returns a descriptor, or -1 with
 * errno set. */
int create_temporary_beside(const char *path);

/* Returns 0 or an errno. */
int rename_temporary(const char *path);

/* Does nothing if there is none. */
void remove_temporary(void);

#endif
