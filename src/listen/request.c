#include "listen/request.h"

enum { TLS_HANDSHAKE = 0x16 };

const struct decision over_budget = {REPLY_UNAVAILABLE,
                                     "bodies and unwritten records are at the limit of 256 MiB"};
const struct decision no_memory = {REPLY_UNAVAILABLE, "out of memory"};

static const struct decision long_url = {REPLY_URL_TOO_LONG, "the URL is over the limit of 64 KiB"};
static const struct decision large_head = {REPLY_HEAD_TOO_LARGE, "the head is over the limit of 64 KiB"};
static const struct decision large_body = {REPLY_BODY_TOO_LARGE, "the body is over the limit of 16 MiB"};
static const struct decision uses_tls = {REPLY_BAD_REQUEST, "this is TLS; use http://, not https://"};
static const struct decision wrong_version = {REPLY_BAD_REQUEST, "only HTTP/1.0 and HTTP/1.1 are supported"};

static int fail(struct request *request, struct decision failure)
{
    request->failure = failure;
    request->event = REQUEST_FAILED;
    return -1;
}

static int pause_at(struct request *request, enum request_event event)
{
    request->event = event;
    return HPE_PAUSED;
}

/* What it would use of the memory budget, with `more` bytes. */
static size_t budget_used(const struct request *request, size_t more)
{
    return excess_over(REQUEST_ALLOWANCE, request->text.size + more);
}

bool request_fits_budget(const struct request *request, size_t size)
{
    return budget_used(request, size) == 0 ||
           budget_allows(request->budget, budget_used(request, size) - budget_used(request, 0));
}

/* Bytes count as they arrive, so that a client cannot use up the budget by only announcing them. */
static int store(struct request *request, struct qs_span piece)
{
    struct qs_buffer *text = &request->text;
    if (!request_fits_budget(request, piece.size))
        return fail(request, over_budget);
    char *at = qs_reserve(text, piece.size + 1);
    if (!at)
        return fail(request, no_memory);
    request->budget->requests += budget_used(request, piece.size) - budget_used(request, 0);
    qs_commit(text, qs_put(at, piece));
    text->data[text->size] = '\0';
    return 0;
}

static int on_url(llhttp_t *parser, const char *at, size_t size)
{
    return store(parser->data, (struct qs_span){at, size});
}

static int on_url_complete(llhttp_t *parser)
{
    struct request *request = parser->data;
    request->url_size = request->text.size;
    if (store(request, QS_LITERAL("\0")) != 0)
        return -1;
    request->phase = IN_HEADERS;
    return 0;
}

/* Trailers, which come after the body, are ignored. */
static int store_in_headers(struct request *request, struct qs_span piece)
{
    return request->phase == IN_HEADERS ? store(request, piece) : 0;
}

static int on_header_name(llhttp_t *parser, const char *at, size_t size)
{
    struct request *request = parser->data;
    struct qs_buffer *text = &request->text;
    size_t start = text->size;
    int result = store_in_headers(request, (struct qs_span){at, size});
    for (char *byte = text->data + start, *end = text->data + text->size; byte < end; byte++)
        *byte = qs_to_lower(*byte);
    return result;
}

static int on_header_value(llhttp_t *parser, const char *at, size_t size)
{
    return store_in_headers(parser->data, (struct qs_span){at, size});
}

/* llhttp allows no NUL in a name or value, so one can end each. */
static int on_name_or_value_complete(llhttp_t *parser)
{
    return store_in_headers(parser->data, QS_LITERAL("\0"));
}

/* The size of the whole body, or of its next chunk, has been read. */
static int on_size(llhttp_t *parser)
{
    struct request *request = parser->data;
    if (parser->content_length > request->budget->max_body - request->body_size)
        return fail(request, large_body);
    request->body_size += (size_t)parser->content_length;
    return 0;
}

static int on_head_complete(llhttp_t *parser)
{
    struct request *request = parser->data;
    request->phase = IN_BODY;
    request->body_start = request->text.size;
    request->headers = headers_summarize(request_headers(request));
    request->is_last = !llhttp_should_keep_alive(parser);
    if (parser->http_major != 1)
        return fail(request, wrong_version);
    return on_size(parser) == 0 ? pause_at(request, REQUEST_HEAD_IS_READ) : -1;
}

static int on_body(llhttp_t *parser, const char *at, size_t size)
{
    struct request *request = parser->data;
    return request->keeps_body ? store(request, (struct qs_span){at, size}) : 0;
}

/* The next request gets a fresh parser, so llhttp never acts on an Upgrade header. */
static int on_request_complete(llhttp_t *parser)
{
    return pause_at(parser->data, REQUEST_IS_READ);
}

void request_init(struct request *request, struct memory_budget *budget)
{
    static const llhttp_settings_t callbacks = {
        .on_url = on_url,
        .on_url_complete = on_url_complete,
        .on_header_field = on_header_name,
        .on_header_field_complete = on_name_or_value_complete,
        .on_header_value = on_header_value,
        .on_header_value_complete = on_name_or_value_complete,
        .on_headers_complete = on_head_complete,
        .on_chunk_header = on_size,
        .on_body = on_body,
        .on_message_complete = on_request_complete,
    };
    *request = (struct request){.budget = budget};
    llhttp_init(&request->parser, HTTP_REQUEST, &callbacks);
    request->parser.data = request;
}

void request_reset(struct request *request)
{
    request->budget->requests -= budget_used(request, 0);
    qs_buffer_free(&request->text);
    request_init(request, request->budget);
}

/* Returns how many bytes llhttp took. */
static size_t parse(struct request *request, struct qs_span piece)
{
    llhttp_t *parser = &request->parser;
    llhttp_errno_t error = llhttp_execute(parser, piece.data, piece.size);
    if (error == HPE_PAUSED) {
        llhttp_resume(parser);
        return (size_t)(llhttp_get_error_pos(parser) - piece.data);
    }
    if (error == HPE_PAUSED_H2_UPGRADE)
        fail(request, wrong_version);
    else if (error != HPE_OK && request->event != REQUEST_FAILED)
        fail(request, (struct decision){REPLY_BAD_REQUEST, llhttp_get_error_reason(parser)});
    return piece.size;
}

/* llhttp refuses a URL with bytes that are not ASCII, but curl sends them as they were typed. So
 * llhttp is shown a ~ for each, which a request line may have only inside its URL. */
static size_t parse_request_line(struct request *request, struct qs_span text)
{
    size_t plain = 0;
    while (plain < text.size && (uint8_t)text.data[plain] < 0x80)
        if (text.data[plain++] == '\n')
            break;
    if (plain > 0)
        return parse(request, qs_first(text, plain));

    size_t place = request->text.size;
    parse(request, QS_LITERAL("~"));
    if (request->phase == IN_URL && request->text.size > place)
        request->text.data[place] = text.data[0];
    return 1;
}

static size_t parse_head(struct request *request, struct qs_span text)
{
    text.size = qs_min(text.size, request->budget->max_head - request->head_size);
    size_t taken = 0;
    if (text.size == 0)
        fail(request, request->phase == IN_URL ? long_url : large_head);
    else if (request->head_size == 0 && text.data[0] == TLS_HANDSHAKE)
        fail(request, uses_tls);
    else
        taken = request->phase == IN_URL ? parse_request_line(request, text) : parse(request, text);
    request->head_size += taken;
    return taken;
}

enum request_event request_read(struct request *request, struct qs_span *input)
{
    request->event = REQUEST_NEEDS_BYTES;
    if (request->phase == IN_BODY) {
        *input = qs_skip(*input, parse(request, *input));
        return request->event;
    }
    while (request->phase == NOT_STARTED && input->size > 0) {
        if (input->data[0] == '\r' || input->data[0] == '\n')
            *input = qs_skip(*input, 1);
        else
            request->phase = IN_URL;
    }
    while (request->event == REQUEST_NEEDS_BYTES && input->size > 0)
        *input = qs_skip(*input, parse_head(request, *input));
    return request->event;
}

struct qs_span request_method(const struct request *request)
{
    return qs_string(llhttp_method_name((llhttp_method_t)request->parser.method));
}

struct qs_span request_url(const struct request *request)
{
    return qs_first(qs_contents(&request->text), request->url_size);
}

struct qs_span request_headers(const struct request *request)
{
    return qs_skip(qs_first(qs_contents(&request->text), request->body_start), request->url_size + 1);
}

struct qs_span request_body(const struct request *request)
{
    return qs_skip(qs_contents(&request->text), request->body_start);
}

bool request_declares_form(const struct request *request)
{
    const struct header_summary *headers = &request->headers;
    return headers->has_form_type && !headers->has_other_type && !headers->has_content_encoding;
}

struct qs_span request_path(const struct request *request)
{
    static const char root[1 + QS_PADDING] = "/";
    struct qs_span path = request_url(request);
    path.size = qs_min(qs_find_byte(path, '?'), qs_find_byte(path, '#'));
    if (qs_starts_with(path, QS_LITERAL("/")) || !qs_holds(path, QS_LITERAL("://")))
        return path;
    /* A request to a proxy has the scheme and the host too. */
    path = qs_skip(path, qs_find(path, QS_LITERAL("://")) + 3);
    path = qs_skip(path, qs_find_byte(path, '/'));
    return path.size > 0 ? path : qs_string(root);
}
