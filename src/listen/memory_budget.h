/* The limits on size, and the memory that all clients share. */
#ifndef QS_MEMORY_BUDGET_H
#define QS_MEMORY_BUDGET_H

#include <stdbool.h>
#include <stddef.h>

/* The reasons given for a refusal name these figures. */
enum { MAX_HEAD = 64 << 10, MAX_BODY = 16 << 20, MEMORY_BUDGET = 256 << 20 };

/* These are outside the shared total, so that large requests cannot shut out ordinary ones. */
enum { REQUEST_ALLOWANCE = 4 << 10, BACKLOG_ALLOWANCE = 1 << 20 };

struct memory_budget {
    size_t max_head, max_body; /* of one request */
    size_t requests;           /* the URLs and bodies being read, less their allowances */
    size_t backlog;            /* the records that stdout has yet to take */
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
