#include "pipeline/file_list.h"

#include "pipeline/worker.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void add_file(const struct pipeline *pipeline, struct file_list *list, struct listed_file file)
{
    struct listed_file *added = qs_add_item(&list->storage, sizeof *added);
    if (!added)
        fail_for_memory(pipeline);
    *added = file;
    list->files = added - list->count++;
}

static void free_name(const struct listed_file *file)
{
    if (file->was_found)
        free((char *)file->name);
}

static char *path_in(const struct pipeline *pipeline, const char *directory, const char *name)
{
    const size_t size = strlen(directory) + strlen(name) + sizeof "/";
    char *path = malloc(size);
    if (!path)
        fail_for_memory(pipeline);
    (void)snprintf(path, size, qs_ends_with(qs_string(directory), QS_LITERAL("/")) ? "%s%s" : "%s/%s",
                   directory, name);
    return path;
}

static int is_wanted(const struct dirent *entry)
{
    static const char *const unwanted[] = {".", "..", ".git", ".hg", ".svn"};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        if (strcmp(entry->d_name, unwanted[i]) == 0)
            return false;
    return true;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Returns 0 or an errno. No descriptor stays open, so a deep tree needs only one. */
static int add_directory(const struct pipeline *pipeline, struct file_list *list, const char *directory)
{
    struct dirent **entries;
    const int count = scandir(directory, &entries, is_wanted, compare_names);
    if (count < 0)
        return errno;
    for (int i = 0; i < count; i++) {
        struct listed_file file = {path_in(pipeline, directory, entries[i]->d_name), .was_found = true};
        struct stat status;
        if (lstat(file.name, &status) != 0)
            file.error = errno;
        else if (S_ISDIR(status.st_mode))
            file.error = add_directory(pipeline, list, file.name);
        if (file.error || S_ISREG(status.st_mode))
            add_file(pipeline, list, file);
        else
            free_name(&file);
        free(entries[i]);
    }
    free(entries);
    return 0;
}

struct identity {
    dev_t device;
    ino_t inode;
    struct listed_file *file;
};

static int compare_identities(const void *left, const void *right)
{
    const struct identity *a = left;
    const struct identity *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    return (a->file > b->file) - (a->file < b->file);
}

/* This comes before any change, since a replaced file has a new inode. Hard links are each refused by name.
 */
static void drop_repeats(const struct pipeline *pipeline, struct file_list *list)
{
    struct identity *identities = allocate(pipeline, list->count * sizeof *identities);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        struct stat status;
        if (list->files[i].name && stat(list->files[i].name, &status) == 0 && status.st_nlink == 1)
            identities[count++] = (struct identity){status.st_dev, status.st_ino, &list->files[i]};
    }
    qsort(identities, count, sizeof *identities, compare_identities);
    for (const struct identity *each = identities + 1; each < identities + count; each++)
        if (each->device == each[-1].device && each->inode == each[-1].inode)
            each->file->error = EEXIST;
    free(identities);

    count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->files[i].error == EEXIST)
            free_name(&list->files[i]);
        else
            list->files[count++] = list->files[i];
    list->count = count;
}

struct file_list list_files(const struct pipeline *pipeline)
{
    struct file_list list = {0};
    for (size_t i = 0; i < pipeline->operand_count; i++) {
        const char *name = pipeline->operands[i].data;
        struct listed_file file = {.name = strcmp(name, "-") == 0 ? NULL : name};
        struct stat status;
        const bool is_walked =
            pipeline->is_recursive && file.name && stat(name, &status) == 0 && S_ISDIR(status.st_mode);
        if (is_walked)
            file.error = add_directory(pipeline, &list, name);
        if (!is_walked || file.error)
            add_file(pipeline, &list, file);
    }
    if (pipeline->in_place && list.count > 1)
        drop_repeats(pipeline, &list);
    return list;
}

void free_file_list(struct file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free_name(&list->files[i]);
    qs_buffer_free(&list->storage);
}
