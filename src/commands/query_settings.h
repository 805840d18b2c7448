/* The configuration that parse, get, count, grep and edit share. */
#ifndef QS_QUERY_SETTINGS_H
#define QS_QUERY_SETTINGS_H

#include "cli/arguments.h"
#include "codec/find/finder.h"
#include "codec/find/key_filter.h"
#include "codec/split/splitter.h"
#include "pipeline/command.h"

/* What a command needs of a line that passes its filter. Keyed pairs are those with one of the filter's keys.
 */
enum needed_pairs { ALL_PAIRS, KEYED_PAIRS, KEYED_AND_EMPTY_PAIRS };

/* One use of --where. */
struct field_test {
    enum qs_fact fact;
    struct qs_pattern pattern;
    bool is_negated;
};

/* It must be the first member of a command's configuration, and must not be moved. */
struct query_config {
    struct qs_find_rules finding;
    struct qs_splitting splitting;
    struct qs_read_rules reading;
    struct qs_key_list only;
    struct qs_span *names; /* of the fields that are wanted, without their dots */
    struct field_test *tests;
    size_t test_count;
    bool ignores_case;
    bool notes_no_query;
    bool reads_fragments;   /* a URL in text counts if only its fragment has pairs */
    bool joins_inner_pairs; /* to those of each query, for --deep */
    bool suggests_stringify;

    enum needed_pairs needed;
    struct qs_key_filter *filter; /* or NULL */
};

void configure_queries(struct query_config *config, const struct arguments *arguments,
                       struct qs_splitting splitting);
void free_query_config(struct query_config *config);

/* Has the finder gather the fact that `text` names, such as status or .user.id, and returns it. */
enum qs_fact want_fact(struct query_config *config, struct qs_span text);

/* For a command that has nothing to do for a line without some keys. It then adds those to the result, unless
 * that is NULL. */
struct qs_key_filter *start_filter(struct query_config *config, enum needed_pairs needed);

/* Adds the patterns of each use of `option`, with their commas read as lists, and finishes the list. */
void gather_key_patterns(const struct arguments *arguments, enum option_id option, bool ignores_case,
                         struct qs_key_list *list);

/* Runs `command`, whose configuration starts with a query_config, with the finder's context. One with no
 * `finish` gets the query reader's, which gives the last notes. */
void run_on_queries(const struct arguments *arguments, struct command command);

#endif
