/* The size limits of a request, and the memory budget that all clients share. */
#ifndef QS_MEMORY_BUDGET_H
#define QS_MEMORY_BUDGET_H

#include <stdbool.h>
#include <stddef.h>

/* The messages for refused requests state these figures. */
enum { MAX_HEAD = 64 << 10, MAX_BODY = 16 << 20, MEMORY_BUDGET = 256 << 20 };

/* These do not count against the budget, so that large requests cannot shut out ordinary ones. */
enum { REQUEST_ALLOWANCE = 8 << 10, BACKLOG_ALLOWANCE = 1 << 20 };

struct memory_budget {
    size_t max_head, max_body; /* of one request */
    size_t requests;           /* bytes of the requests being read, less their allowances */
    size_t backlog;            /* bytes of records that are not yet on stdout */
};

static inline size_t excess_over(size_t allowance, size_t size)
{
    return size > allowance ? size - allowance : 0;
}

static inline bool budget_allows(const struct memory_budget *budget, size_t size)
{
    return budget->requests + excess_over(BACKLOG_ALLOWANCE, budget->backlog) + size <= MEMORY_BUDGET;
}

#endif
