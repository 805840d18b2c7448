/* The reader of each format. One that returns false has added no field: the text is not in its format. */
#ifndef QS_FORMATS_H
#define QS_FORMATS_H

#include "codec/read/fields.h"
#include "codec/read/url.h"

/* list.c: a record that is one URL or query. */

enum qs_place { QS_IN_OPERAND, QS_IN_LIST, QS_IN_DOCUMENT };

/* For a record that has no blanks around it, and is in no other format. In a document, it must also end where
 * a URL in prose would. */
bool qs_is_list_item(struct qs_span record, enum qs_place place, bool reads_secrets);

/* Whether such a record is a URL or a fragment, and not a query by itself. */
bool qs_has_address(struct qs_span record, const struct qs_syntax *syntax);

/* access_log.c: a line with a request, such as "GET /s?q=1 HTTP/1.1". */

struct qs_request {
    struct qs_span method;
    struct qs_span target;   /* it may hold blanks. Empty if the request is junk, such as "-" */
    const char *start, *end; /* with the quotes */
    enum qs_scheme scheme;
    bool is_plain; /* the target is known to be a path or a web URL with no # ; or \, so with no fragment and
                      no escapes */
};

bool qs_find_request(const struct qs_kernels *kernels, struct qs_span line, struct qs_request *request);

/* Each is empty if the line lacks it. */
struct qs_request_facts {
    struct qs_span client, time, status;
};

struct qs_request_facts qs_facts_of_request(struct qs_span line, const struct qs_request *request,
                                            bool wants_client);
bool qs_read_access_log(struct qs_field_reader *reader, struct qs_span line);

/* table.c: CSV, TSV and W3C logs. */

#define QS_W3C_FIELDS QS_LITERAL("#Fields:")

/* Each sets `table` if the line is what it looks for. */
bool qs_read_w3c_header(struct qs_table_header *table, struct qs_span line);
bool qs_read_header(const struct qs_read_rules *rules, struct qs_table_header *table, struct qs_span line);
bool qs_assume_cloudfront(struct qs_table_header *table, struct qs_span line);

/* Appends a span for the name of each column. */
void qs_list_columns(const struct qs_table_header *table, struct qs_buffer *columns);

bool qs_fits_header(const struct qs_table_header *table, struct qs_span row);

/* The size of the row that `text` starts with, without its line end. It is more than a line if a quoted cell
 * is. Returns text.size if that cell is not closed. */
size_t qs_row_size(const struct qs_table_header *table, struct qs_span text);

bool qs_read_row(struct qs_field_reader *reader, struct qs_span row);

/* json.c: JSON, and what Python, Ruby, Go, PHP and Node print for their values. */

bool qs_starts_container(struct qs_span text);

/* Reads the value that `text` starts with, and returns where it ended or broke off. */
const char *qs_read_json_value(struct qs_field_reader *reader, struct qs_span name, unsigned flags,
                               struct qs_span text);

/* Reads all of `text` as the inside of a container, and what follows a break as prose. */
void qs_read_json_members(struct qs_field_reader *reader, struct qs_span text);

/* A quoted string. */
struct qs_quoted {
    struct qs_span text;
    const char *end; /* after its closing quote, or NULL if it has none */
    enum qs_scheme scheme;
};

/* The size of the + that `text`, which follows a string, starts with; or 0. */
static inline size_t qs_join_size(struct qs_span text)
{
    const size_t blank = qs_byte_at(text, 0) == ' ';
    return qs_byte_at(text, blank) == '+' ? blank + 1 : 0;
}

/* As in men's. */
static inline bool qs_is_apostrophe(struct qs_span text, size_t at)
{
    return text.data[at] == '\'' && at > 0 && qs_is_alphanumeric(text.data[at - 1]) &&
           qs_is_alphanumeric(qs_byte_at(text, at + 1));
}

/* As in Python's b'1'. */
static inline bool qs_is_string_prefix(char byte)
{
    return qs_holds_byte(QS_LITERAL("bfru"), byte);
}

/* `text` starts with the quote. Inside, a quote may be escaped or doubled; a ' between letters needs neither.
 */
struct qs_quoted qs_read_quoted(struct qs_span text, bool spans_lines);

/* logfmt.c: key=value words, perhaps after a prefix. */

bool qs_is_logfmt(struct qs_span line);
void qs_read_logfmt(struct qs_field_reader *reader, struct qs_span line);

/* settings.c: YAML, INI, .env, HTTP headers and the parts of a multipart body. */

struct qs_setting {
    struct qs_span name;
    struct qs_span value; /* the rest of the line */
    size_t column;        /* where the name starts */
    char separator;
};

bool qs_split_setting(const struct qs_read_rules *rules, struct qs_span line, struct qs_setting *setting);

/* The name that a Content-Disposition header gives its part, or else an empty span. */
struct qs_span qs_part_name(const struct qs_setting *setting);

/* The name of the secret option that a line of a YAML list is, as `- --password` is; or else an empty span.
 */
struct qs_span qs_secret_option_item(const struct qs_read_rules *rules, struct qs_span line);

bool qs_read_settings(struct qs_field_reader *reader, struct qs_span record);

/* command.c: a line of a curl command. */

bool qs_read_command(struct qs_field_reader *reader, struct qs_span line);

/* markup.c: the tags and links that prose may hold. Each returns where it ended, or `text.data` if it is
 * none. */

/* The name of the tag that `text` starts with, or else an empty span. For a closing tag it starts with /. */
struct qs_span qs_tag_name(struct qs_span text);

/* Of a tag or an attribute, without a prefix such as wsse: or @. */
struct qs_span qs_local_name(struct qs_span name);

/* The offset of the tag that closes `name`, or text.size. */
size_t qs_find_closing_tag(struct qs_span text, struct qs_span name);

/* <token>S</token>, <entry key="token">S</entry>, or the second of <name>token</name><value>S</value>. */
struct qs_secret_element {
    struct qs_span tag;  /* its name. Empty if the text ends before it */
    struct qs_span name; /* that makes it secret. Empty if there is no such element */
};

/* The one that the tag at the start of `text` opens or names. */
struct qs_secret_element qs_secret_element_at(const struct qs_read_rules *rules, struct qs_span text);

/* How far the searches of one text have come, so that none is made twice. It starts as zeros. */
struct qs_markup_scan {
    bool lacks_closing_tag, lacks_link_end;
    struct qs_secret_element secret; /* the last that was met */
};

/* Reads a tag, and the text after it. */
const char *qs_read_tag(struct qs_field_reader *reader, struct qs_markup_scan *scan, struct qs_span text);

/* `text` starts with the ( of [title](URL). */
const char *qs_read_link(struct qs_field_reader *reader, struct qs_markup_scan *scan, struct qs_span text);

/* prose.c: any other text. It gives the URLs, strings, containers, tags and secrets there. */

void qs_prose_marks_init(struct qs_set *marks, const struct qs_read_rules *rules);
void qs_read_prose(struct qs_field_reader *reader, struct qs_span text);

/* assignment.c: a name and its value in prose, such as token=S and --password S. */

/* What may be in a name that is not quoted. */
static inline bool qs_is_name_byte(char byte)
{
    return qs_is_key_byte(byte) || (uint8_t)byte >= 0x80 || byte == '+';
}

/* The name that ends at `at`, or before blanks there. It may be quoted. It does not start before `floor`. */
struct qs_span qs_name_before(const char *floor, const char *at);

/* The name of the value that starts at `at`, or else an empty span. Gives the field's flags too. */
struct qs_span qs_name_of_value(const char *floor, const char *at, unsigned *flags);

/* `at` is an =, a : or a -- in `text`. Adds the value there if its name is secret, and returns where to go
 * on. */
const char *qs_read_assignment(struct qs_field_reader *reader, struct qs_span text, const char *at);

/* The size of the scheme of HTTP authentication, such as Bearer, and the blanks that `text` starts with, or
 * 0. */
size_t qs_auth_scheme_size(struct qs_span text);

/* Whether `text`, which follows a colon, is a pseudo-class of CSS, as in .cookie:hover. */
bool qs_starts_pseudo_class(struct qs_span text);

/* Such as --password, but not --no-password or --password-stdin. */
bool qs_is_option_with_value(struct qs_span name);

/* The label of the -----BEGIN LABEL----- that `text` starts with, or else an empty span. */
struct qs_span qs_pem_label(struct qs_span text);

#endif
