/* Logs in the W3C extended format, as IIS and CloudFront write them: a #Fields: line names the columns. */
#ifndef QS_W3C_H
#define QS_W3C_H

#include "codec/base/span.h"

#include <stdint.h>

#define QS_W3C_FIELDS QS_LITERAL("#Fields:")

enum qs_w3c_column {
    QS_W3C_QUERY,
    QS_W3C_PATH,
    QS_W3C_HOST,
    QS_W3C_REFERER,
    QS_W3C_CLIENT,
    QS_W3C_DATE,
    QS_W3C_TIME,
    QS_W3C_METHOD,
    QS_W3C_STATUS,
    QS_W3C_COOKIE,
    QS_W3C_COLUMNS,
};

struct qs_w3c_layout {
    uint16_t places[QS_W3C_COLUMNS]; /* from 1, or 0 if the log lacks the column */
    /* For blanks, as when it was copied from a web page. A bool would leave padding. */
    uint16_t has_no_break_spaces;
};

/* `line` starts with #Fields:. */
struct qs_w3c_layout qs_read_w3c_layout(struct qs_span line);

/* Returns false if the row has no such cell. A cell that is - is given as the empty span before that. */
bool qs_w3c_cell(const struct qs_w3c_layout *layout, struct qs_span row, enum qs_w3c_column column,
                 struct qs_span *cell);

#endif
