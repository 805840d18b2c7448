/* Standard input as a run of pieces, for work that needs no whole record and so no limit on one.
 *
 * Line ends are left in the text for the kernels to copy: each is one byte, and the last line gets one. */
#ifndef QS_STREAM_H
#define QS_STREAM_H

#include "cli/arguments.h"
#include "codec/base/buffer.h"

/* A piece is padded, is followed by no hex digit, and cuts no %HH in two. */
typedef void piece_handler(const void *context, struct qs_span piece, struct qs_buffer *out);

void each_piece(const struct arguments *arguments, piece_handler *handle, const void *context);

#endif
