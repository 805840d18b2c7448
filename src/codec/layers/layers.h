/* Encoded layers: the schemes by which one text is written inside another, as a URL is in a JSON string that
 * is in an HTML attribute. Decoding gives a view, which knows where each of its bytes came from. So a command
 * reads plain text, and an edit keeps every byte that it does not change. */
#ifndef QS_LAYERS_H
#define QS_LAYERS_H

#include "codec/base/arena.h"
#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

enum qs_scheme {
    QS_PLAIN,
    QS_BACKSLASHES,   /* \u0026, \x22, \n and \": JSON, source code and servers' logs */
    QS_ENTITIES,      /* &amp;, &eacute; and &#38; */
    QS_TEXT_ESCAPES,  /* both of those, for text whose format is not known */
    QS_CSV_QUOTES,    /* "" */
    QS_SINGLE_QUOTES, /* '' and folded lines: YAML and SQL */
    QS_YAML_QUOTES,   /* backslashes and folded lines */
    QS_SHELL_QUOTES,  /* '\'' and '"'"' */
    QS_CARETS,        /* ^& and ^%^: Windows' cmd */
    QS_HAPROXY,       /* #22 */
    QS_CLOUDFRONT,    /* %25 */
    QS_PERCENT,       /* %3F */
    QS_FORM,          /* that, and + for a space */
    QS_COOKIE,        /* blanks after a ; */
    QS_MAILTO,        /* a + that means itself, which becomes %2B */
    QS_NOT_ENCODED,   /* so do & and %, in a value that curl will encode */
    QS_DISPLAY,       /* a terminal's colours, which become nothing, and no-break spaces */
    QS_SCHEMES
};

/* From offset `decoded` on, a view's text comes from offset `source` on. An escape ends at both. */
struct qs_shift {
    uint32_t decoded;
    uint32_t source : 30;
    uint32_t starts_run : 1; /* of escapes up to the next shift, each of which is two bytes for one */
    uint32_t is_empty : 1;   /* the escape stands for nothing */
};

/* NULL stands for the view of a text as it was given. */
struct qs_view {
    const char *text;
    const char *source; /* what it was decoded from, in the text of `parent` */
    const struct qs_view *parent;
    const struct qs_shift *shifts;
    uint32_t shift_count;
    uint8_t scheme;
};

/* A padded part of a view's text. */
struct qs_text {
    struct qs_span span;
    const struct qs_view *view;
};

/* Set `kernels`, and zero the rest. Views last until the arena is released. */
struct qs_layers {
    const struct qs_kernels *kernels;
    struct qs_arena arena;
    uint32_t known_starts; /* a bit for each of `starts` that has been made */
    struct qs_set starts[QS_SCHEMES];
};

/* Undoes one layer of escapes. If there are none, the span stays. If memory runs out, the arena fails and the
 * result is empty. */
struct qs_text qs_decode(struct qs_layers *layers, struct qs_text text, enum qs_scheme scheme);

/* The size of the escape that `text` starts with, or 0. Its first byte is one that starts those of the
 * scheme. */
size_t qs_escape_size(struct qs_span text, enum qs_scheme scheme);

/* For a short text that needs no view. Writes at most text.size bytes, and returns their end. */
char *qs_put_percent_decoded(char *at, struct qs_span text);

/* Undoes the escapes that a URL keeps when it is copied out of HTML, JSON or a shell: it is taken to have
 * them if it spells & or ? as one. */
struct qs_text qs_decode_pasted(struct qs_layers *layers, struct qs_text url);

/* Where `part` of the view's text came from, in the text of its parent. */
struct qs_span qs_source_of(const struct qs_view *view, struct qs_span part);

/* What `part` of the view's text was given as. */
QS_INLINE struct qs_span qs_raw_part(const struct qs_view *view, struct qs_span part)
{
    for (; view; view = view->parent) {
        if (view->shift_count == 0)
            part.data = view->source + (part.data - view->text);
        else
            part = qs_source_of(view, part);
    }
    return part;
}

/* How many of the view's layers are percent escapes. */
unsigned qs_percent_depth(const struct qs_view *view);

/* Appends `text` with the escapes that make it read back as itself through `view`. */
void qs_append_in_view(struct qs_buffer *out, const struct qs_view *view, struct qs_span text);

/* For filters, which search text that is still encoded. Every escape that stands for a letter, a digit, _ or
 * % holds one of these marks, or is a percent escape of that byte, perhaps with %25 for its %. Each is a set
 * of bytes for each place, and is rarest at its second and third. NULL stands for any byte. */
enum { QS_MARK_PLACES = 7, QS_LETTER_MARKS = 6 };
extern const char *const qs_letter_marks[QS_LETTER_MARKS][QS_MARK_PLACES];

#endif
