/* Reads HTTP requests from bytes, with llhttp, within the limits. It does no I/O, and how the bytes
 * are split makes no difference. */
#ifndef QS_REQUEST_H
#define QS_REQUEST_H

#include "listen/headers.h"
#include "listen/memory_budget.h"
#include "listen/replies.h"

#include <llhttp.h>

enum request_phase { NOT_STARTED, IN_URL, IN_HEADERS, IN_BODY };

enum request_event {
    REQUEST_NEEDS_BYTES,
    REQUEST_HEAD_IS_READ,
    REQUEST_IS_READ,
    REQUEST_FAILED, /* `failure` says why. Nothing more can be read */
};

struct request {
    llhttp_t parser;
    struct memory_budget *budget;
    enum request_phase phase;
    enum request_event event;
    struct decision failure;

    struct qs_buffer text; /* the URL, a NUL, the list of headers, and the body. One more NUL follows */
    size_t url_size;
    size_t body_start;
    struct header_summary headers; /* known from IN_BODY on */
    size_t head_size;
    size_t body_size; /* as announced so far, whether it is kept or not */
    bool is_last;     /* the client will send no other */
    bool keeps_body;  /* the caller's choice, once the head is read */
};

void request_init(struct request *request, struct memory_budget *budget);

/* Frees all that the request holds, and prepares it for the next one. */
void request_reset(struct request *request);

/* Takes bytes off the front of `input`, up to the next event. An event may need no bytes. */
enum request_event request_read(struct request *request, struct qs_span *input);

/* Whether the memory budget now allows `size` more bytes of it. */
bool request_fits_budget(const struct request *request, size_t size);

extern const struct decision over_budget, no_memory;

/* These are known from IN_HEADERS on. All but the method are padded, and still encoded. */
struct qs_span request_method(const struct request *request);
struct qs_span request_url(const struct request *request);
struct qs_span request_path(const struct request *request);

/* These are known from IN_BODY on, and are padded. Header names are in lower case. */
struct qs_span request_headers(const struct request *request);
struct qs_span request_body(const struct request *request);

/* Whether the headers say that a body is a form, with no Content-Encoding. */
bool request_declares_form(const struct request *request);

static inline bool request_has_other_body(const struct request *request)
{
    return request->body_size > 0 && !request_declares_form(request);
}

#endif
