/* The rows that get writes and count counts: for each query, the values of some keys, and some facts. */
#ifndef QS_ROWS_H
#define QS_ROWS_H

#include "codec/rows/row_writer.h"
#include "commands/query_reader.h"

struct column {
    struct qs_span name;
    bool is_fact;
    enum qs_fact fact;
    struct qs_pattern key;
};

struct rows_config {
    struct query_config queries;
    struct qs_row_rules rules;
    struct column *columns;
    size_t column_count, key_count;
    bool takes_all, takes_last;
    bool has_default;
    struct qs_span default_text; /* empty if there is none */
    bool refuses_nul;            /* a result would end at it */
    bool quotes_only_lists;      /* the one value of one operand needs no quotes */
    struct qs_buffer column_storage;
};

void configure_rows(struct rows_config *config, const struct arguments *arguments);
void free_rows_config(struct rows_config *config);

/* Ends the program if JSON would have two members of one name. `first` comes before the columns, or is NULL.
 */
void check_column_names(const struct rows_config *config, const char *first);

/* Appends the header row of CSV, after what `out` holds. */
void append_header(const struct rows_config *config, struct qs_buffer *out);

struct row_maker {
    struct query_reader reader;
    const struct rows_config *config;
    struct qs_row_writer writer;

    /* Of the match whose rows are being made. */
    size_t match;
    struct qs_pairs pairs;
    size_t next_pair; /* SIZE_MAX once there are no more rows */
    size_t size;      /* of its rows so far */
    enum qs_status status;
};

void row_maker_init(struct row_maker *maker, const struct rows_config *config);
void row_maker_free(struct row_maker *maker);

QS_INLINE void start_rows(struct row_maker *maker, size_t match)
{
    maker->match = match;
    maker->size = 0;
    maker->status = take_pairs(&maker->reader, match, &maker->pairs);
    bool may_have_row = maker->pairs.count > 0 || maker->config->has_default || maker->config->key_count == 0;
    maker->next_pair = maker->status == QS_OK && may_have_row ? 0 : SIZE_MAX;
}

bool append_next_row(struct row_maker *maker, struct qs_buffer *out);

/* Appends the cells of the match's next row. Returns false if there is none, or if maker->status refuses it.
 */
static inline bool next_row(struct row_maker *maker, struct qs_buffer *out)
{
    return maker->next_pair != SIZE_MAX && append_next_row(maker, out);
}

#endif
