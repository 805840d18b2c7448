/* Unpacks a raw deflate stream, such as SAML's, with what reads gzip files. */
#ifndef QS_INFLATE_H
#define QS_INFLATE_H

#include "codec/base/span.h"

/* A qs_inflater. There is no checksum, so the caller judges whether the result is whole. */
char *inflate_raw(struct qs_span packed, char *at, const char *end);

#endif
