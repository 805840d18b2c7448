#include "pipeline/resources.h"

#include "codec/base/span.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Each is several times what a thread needs, which leaves most of a limit to long records and to counts. */
enum { MEMORY_FOR_A_THREAD = 32 << 20, DESCRIPTORS_FOR_A_THREAD = 8 };

#ifdef __linux__
/* Reads up to two numbers. What is not one, such as "max" or -1, gives 0. */
static void read_numbers(const char *mount, const char *group, const char *name, size_t *numbers,
                         size_t count)
{
    char text[PATH_MAX];
    FILE *file = snprintf(text, sizeof text, "%s%s/%s", mount, group, name) < (int)sizeof text
                     ? fopen(text, "re")
                     : NULL;
    if (!file)
        return;
    char *at = fgets(text, sizeof text, file);
    for (size_t i = 0; at && i < count; i++) {
        const long number = strtol(at, &at, 10);
        numbers[i] = number > 0 ? (size_t)number : 0;
    }
    (void)fclose(file);
}

/* The least quota of a control group and its parents, in whole CPUs. This cuts `group` short. */
static size_t quota_of(char *group, bool is_version_2)
{
    size_t cpus = SIZE_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        size_t times[2] = {0}; /* so much CPU time in so much real time */
        *end = '\0';
        if (is_version_2) {
            read_numbers("/sys/fs/cgroup", group, "cpu.max", times, 2);
        } else {
            read_numbers("/sys/fs/cgroup/cpu", group, "cpu.cfs_quota_us", &times[0], 1);
            read_numbers("/sys/fs/cgroup/cpu", group, "cpu.cfs_period_us", &times[1], 1);
        }
        if (times[0] > 0 && times[1] > 0)
            cpus = qs_min(cpus, (times[0] - 1) / times[1] + 1);
    }
    return cpus;
}

/* A line is "NUMBER:CONTROLLERS:GROUP", with no controllers in version 2. */
static size_t cpu_quota(void)
{
    size_t cpus = SIZE_MAX;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return cpus;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(controllers + 1, ':') : NULL;
        if (!group)
            continue;
        const bool is_version_2 = group == controllers + 1;
        *controllers = *group = ',';
        if (is_version_2 || qs_holds(qs_between(controllers, group + 1), QS_LITERAL(",cpu,")))
            cpus = qs_min(cpus, quota_of(group + 1, is_version_2));
    }
    (void)fclose(groups);
    return cpus;
}
#else
static size_t cpu_quota(void)
{
    return SIZE_MAX;
}
#endif

static size_t allowed_cpus(void)
{
#if defined __linux__ && defined CPU_COUNT
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
        return (size_t)CPU_COUNT(&cpus);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

size_t usable_cpus(void)
{
    return qs_min(allowed_cpus(), cpu_quota());
}

/* SIZE_MAX if there is none. The type of a resource is an int to POSIX, and unsigned to glibc. */
static size_t limit_on(uint8_t resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? (size_t)limit.rlim_cur
                                                                               : SIZE_MAX;
}

size_t make_room_for_threads(size_t wanted)
{
    const size_t memory = qs_min(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA));
#ifdef M_ARENA_MAX
    if (memory < SIZE_MAX)
        (void)mallopt(M_ARENA_MAX, 1); /* or glibc reserves 64 MiB of addresses for each thread */
#endif
    const size_t most =
        qs_min(memory / MEMORY_FOR_A_THREAD, limit_on(RLIMIT_NOFILE) / DESCRIPTORS_FOR_A_THREAD);
    return most > 0 ? qs_min(wanted, most) : 1;
}
