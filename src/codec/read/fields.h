/* A record is a tree of fields. This is what the reader of each format gives, and what every command walks.
 *
 *   context       what earlier lines say: a document, or a table's header
 *   records       where a record ends
 *   fields        which format a record is in, and how a value is read in its turn
 *   formats.h     the readers: list, access_log, table, json, logfmt, settings, command, markup and prose
 *   url, url_end  the form of a URL, and where one ends in prose
 *   names         what the name of a field means
 *
 * A reader goes forward once, and does not decode: each field has the scheme of its escapes. */
#ifndef QS_FIELDS_H
#define QS_FIELDS_H

#include "codec/base/status.h"
#include "codec/layers/layers.h"
#include "codec/read/hits.h"
#include "codec/read/names.h"
#include "codec/read/records.h"

enum qs_format_id {
    QS_LIST_FORMAT,
    QS_ACCESS_LOG_FORMAT,
    QS_W3C_FORMAT,
    QS_JSON_FORMAT,
    QS_LOGFMT_FORMAT,
    QS_TABLE_FORMAT,
    QS_SETTINGS_FORMAT,
    QS_MARKUP_FORMAT,
    QS_COMMAND_FORMAT,
    QS_PROSE_FORMAT,
};

enum qs_field_kind {
    /* Containers. Their fields follow them. */
    QS_OBJECT_FIELD,
    QS_ARRAY_FIELD,
    QS_TUPLE_FIELD,
    QS_TAG_FIELD, /* of HTML or XML, with its attributes */
    /* Values, which may hold another format. */
    QS_STRING_FIELD, /* it has exact ends, so it may be one URL */
    QS_CELL_FIELD,   /* the same, even if it holds blanks */
    QS_LINES_FIELD,  /* records of any format */
    QS_PROSE_FIELD,
    QS_MEMBERS_FIELD, /* more of a container's fields: see qs_fold_fields */
    /* Values that hold no other field, but for the pairs of a query. */
    QS_URL_FIELD,
    QS_QUERY_FIELD,
    QS_SCALAR_FIELD, /* a number or a word such as null; or a fact, which another field covers too */
};

enum {
    QS_IS_QUOTED = 1,
    QS_HAS_QUOTED_NAME = 2, /* the name is a string, which no other field covers */
    QS_IS_PAIR = 4,         /* the name is a key of a query or a form */
    QS_IS_DOUBTFUL = 8,     /* a URL in prose whose last value may be a list of several */
    QS_IS_FACT = 16,
    QS_IS_JOINED = 32, /* a string that a script adds more to */
};

struct qs_field {
    struct qs_span name; /* padded, and still encoded. It may be empty */
    struct qs_span value;
    uint32_t end; /* the number of the next field that is not inside this one */
    uint8_t kind;
    uint8_t scheme;
    uint8_t flags;
};

/* A name that is not in the text, with enough padding to be looked up. */
#define QS_FIELD_NAME(text) \
    ((struct qs_span){text "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", \
                      sizeof(text) - 1})
#define QS_NO_NAME QS_FIELD_NAME("")

/* A value inside this many others is not read. */
enum { QS_MOST_NESTED_VALUES = 32 };

struct qs_field_reader {
    struct qs_read_rules rules;
    struct qs_layers layers;
    struct qs_buffer storage;
    struct qs_field *fields; /* they move as they grow */
    uint32_t count;
    bool is_too_deep; /* a record nests past QS_MAX_DEPTH. The caller clears it */

    /* The caller may set these for a record. The tags, and the objects in an array, that touch none are then
     * folded, unread.
     */
    struct qs_hits hits;

    const struct qs_context *context;
    struct qs_buffer columns; /* the names in its header */
    struct qs_name_cache rows;

    struct qs_set prose_marks, url_marks, json_bytes;
};

void qs_field_reader_init(struct qs_field_reader *reader, const struct qs_read_rules *rules);
void qs_field_reader_free(struct qs_field_reader *reader);

static inline bool qs_field_reader_failed(const struct qs_field_reader *reader)
{
    return reader->storage.failed || reader->columns.failed || reader->layers.arena.failed;
}

/* Comes before the first record, and again whenever the context has changed. */
void qs_use_context(struct qs_field_reader *reader, const struct qs_context *context);

/* Each of these three adds fields. The caller takes them off by setting `count` back. */

/* A padded record of the input. */
enum qs_format_id qs_read_record(struct qs_field_reader *reader, struct qs_span record);

/* A record that stands in a value: see qs_take_record. */
enum qs_format_id qs_read_inner_record(struct qs_field_reader *reader, struct qs_span record);

/* The decoded value of a field of prose or of members. */
void qs_read_part(struct qs_field_reader *reader, enum qs_field_kind kind, struct qs_span value);

/* What the decoded value of a string or a cell is: a URL, a query, or else lines. */
enum qs_field_kind qs_kind_of_value(struct qs_field_reader *reader, const struct qs_field *field,
                                    struct qs_span value);

static inline bool qs_is_container(const struct qs_field *field)
{
    return field->kind <= QS_TAG_FIELD;
}

QS_INLINE enum qs_role qs_role_of(struct qs_field_reader *reader, struct qs_span name)
{
    return qs_names[qs_row_of(&reader->rows, name)].role;
}

QS_INLINE struct qs_text qs_value_of(struct qs_field_reader *reader, const struct qs_field *field,
                                     const struct qs_view *view)
{
    const struct qs_text text = {field->value, view};
    return field->scheme == QS_PLAIN ? text : qs_decode(&reader->layers, text, field->scheme);
}

/* An object may be one name and its value, as in {"name":"Referer","value":"/"} and <input name value>. Gives
 * the numbers of those two fields, or returns false. */
bool qs_find_name_and_value(struct qs_field_reader *reader, uint32_t container, uint32_t *name,
                            uint32_t *value);

/* The rest is for the readers. */

/* Makes room for `count` more. */
bool qs_grow_fields(struct qs_field_reader *reader, size_t count);

/* Returns its number. If memory runs out, the reader fails, and no field is added. */
QS_INLINE uint32_t qs_add_field(struct qs_field_reader *reader, enum qs_field_kind kind, struct qs_span name,
                                struct qs_span value, enum qs_scheme scheme, unsigned flags)
{
    if (QS_RARELY((reader->count + 1) * sizeof *reader->fields >= reader->storage.capacity) &&
        !qs_grow_fields(reader, 1))
        return reader->count;
    struct qs_field *field = &reader->fields[reader->count++];
    field->name = name;
    field->value = value;
    field->end = reader->count;
    field->kind = (uint8_t)kind;
    field->scheme = (uint8_t)scheme;
    field->flags = (uint8_t)flags;
    return reader->count - 1;
}

/* Text that no other field covers. */
static inline void qs_add_prose(struct qs_field_reader *reader, struct qs_span text, enum qs_scheme scheme)
{
    if (text.size > 0)
        qs_add_field(reader, QS_PROSE_FIELD, QS_NO_NAME, text, scheme, 0);
}

/* Ends a container, which holds the fields that were added after it. */
QS_INLINE void qs_close_field(struct qs_field_reader *reader, uint32_t number, const char *end)
{
    if (number < reader->count) {
        reader->fields[number].end = reader->count;
        reader->fields[number].value.size = (size_t)(end - reader->fields[number].value.data);
    }
}

/* The fields of a long line would take many times its size. So once there are very many, each run of them is
 * replaced by one field, whose text is read again when it is wanted. */
struct qs_fold {
    const char *start;
    uint32_t first;
};

enum { QS_MANY_FIELDS = 1 << 17, QS_FOLDED_FIELDS = 1 << 12 };

/* `at` is between two fields of the run. */
QS_INLINE void qs_fold_fields(struct qs_field_reader *reader, struct qs_fold *fold, enum qs_field_kind kind,
                              const char *at)
{
    if (!QS_RARELY(reader->count > fold->first + QS_FOLDED_FIELDS))
        return;
    if (reader->count > QS_MANY_FIELDS) {
        reader->count = fold->first;
        qs_add_field(reader, kind, QS_NO_NAME, qs_between(fold->start, at), QS_PLAIN, 0);
    }
    *fold = (struct qs_fold){at, reader->count};
}

#endif
