/* What the name of an encoding stands for. */
#ifndef QS_CHARSET_LABELS_H
#define QS_CHARSET_LABELS_H

#include "codec/text/charset/corrections.h"

#include <stdbool.h>

/* How bytes make up characters. */
enum qs_charset_scheme {
    QS_SCHEME_ICONV, /* known to iconv only */
    QS_SCHEME_SINGLE_BYTE,
    QS_SCHEME_UTF8,
    QS_SCHEME_UTF16LE,
    QS_SCHEME_UTF16BE,
    QS_SCHEME_SHIFT_JIS,
    QS_SCHEME_EUC_JP,
    QS_SCHEME_ISO_2022_JP,
    QS_SCHEME_EUC_KR,
    QS_SCHEME_BIG5,
    QS_SCHEME_GBK,
    QS_SCHEME_GB18030,
};

struct qs_definition {
    enum qs_charset_scheme scheme;
    const char *iconv_name;                  /* of the nearest set that iconv has; NULL if none is needed */
    const struct qs_correction *corrections; /* to that set, or NULL */
    bool is_standard;                        /* the Encoding Standard defines it */
};

/* A name that is no label of the Encoding Standard becomes the `iconv_name`. */
struct qs_definition qs_definition_of(const char *name);

#endif
