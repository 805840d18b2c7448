/* The codec's stages, joined in the plainest way: a whole text is one batch. */
#ifndef TESTS_FUZZ_STAGES_H
#define TESTS_FUZZ_STAGES_H

#include "codec/edit/editor.h"
#include "codec/find/finder.h"
#include "codec/output/formatter.h"
#include "fuzz/input.h"

#define PADDED(literal) \
    ((struct qs_span){(const char[sizeof(literal) + QS_PADDING]){literal}, sizeof(literal) - 1})

extern const struct qs_splitting usual_splitting;

/* Good until this is next called. */
struct qs_syntax padded_syntax(const char *sep, const char *eq);

/* The models skip a byte order mark, as the commands do before they call the codec. */
struct input without_byte_order_mark(struct input input);

/* The records of a text, and their queries. It must not be moved. */
struct search {
    struct qs_span text;
    struct qs_finder finder;
    struct qs_context context; /* what the whole text says, as if a copy had come before it */
    struct qs_span *records;
    size_t record_count;
    struct qs_buffer record_storage, query;
    struct qs_span query_span;
};

/* The kind of record, and the options that readers have. */
struct qs_find_rules choose_find_rules(struct input *input);

/* Puts a log line's, a JSON string's or another format's frame around some texts, since few are one. */
struct input choose_frame(struct input input);

void start_search(struct search *search, const struct qs_find_rules *rules, struct qs_span text);
void end_search(struct search *search);

/* The steps of start_search. Between them, a caller may change the context or the records. */
void prepare_search(struct search *search, const struct qs_find_rules *rules, struct qs_span text);
void cut_records(struct search *search);
void find_queries(struct search *search);

/* Appends all that a command could learn of a match, facts aside. */
void describe_match(const struct search *search, const struct qs_match *match, struct qs_buffer *out);

/* Makes the match's query the only one in the splitter's batch. */
struct qs_view split_match(struct search *search, const struct qs_match *match, struct qs_splitter *splitter);

/* Adds the patches for every match. Those of a refused record, or of a URL in doubt, are taken back. */
void edit_matches(struct search *search, const struct qs_edits *edits, struct qs_patches *patches);

/* Takes each line for a query, and appends it in the format. Returns how many it refused. */
size_t parse_lines(struct input input, struct qs_splitting splitting, struct qs_format_rules rules,
                   struct qs_buffer *out);

#endif
