#include "listen/exchange.h"

static const char other_body[] = "the body is not application/x-www-form-urlencoded, so the record has only "
                                 "the query; --envelope shows it";
static const char encoded_body[] = "the body has a Content-Encoding, so the record has only the query";

void service_init(struct service *service, const struct recorder_config *recorder_config, struct qs_span path,
                  size_t count)
{
    *service = (struct service){
        .budget = {.max_head = MAX_HEAD, .max_body = MAX_BODY},
        .path = path,
        .records_left = count > 0 ? count : SIZE_MAX,
    };
    recorder_init(&service->recorder, recorder_config);
}

void service_free(struct service *service)
{
    recorder_free(&service->recorder);
    qs_buffer_free(&service->decoded_path);
    qs_buffer_free(&service->records);
    qs_buffer_free(&service->notes.text);
}

void exchange_init(struct exchange *exchange, struct service *service)
{
    *exchange = (struct exchange){.service = service};
    request_init(&exchange->request, &service->budget);
}

void exchange_free(struct exchange *exchange)
{
    request_reset(&exchange->request);
    qs_buffer_free(&exchange->unsent);
}

/* Why a head that llhttp accepted is invalid, or NULL. */
static const char *error_in_head(const struct request *request)
{
    const struct header_summary *headers = &request->headers;
    bool is_http_1_0 = request->parser.http_minor == 0;
    if (request->parser.method == HTTP_CONNECT)
        return "this is not a proxy";
    if (headers->hosts == 0 && !is_http_1_0)
        return "the Host header is missing";
    if (headers->hosts > 1)
        return "the Host header is repeated";
    if (headers->has_invalid_host)
        return "the Host header is not a host and port";
    if (headers->has_other_transfer_encoding || (headers->is_chunked && is_http_1_0))
        return "the only Transfer-Encoding is chunked, in HTTP/1.1";
    return NULL;
}

static bool accepts_path(struct service *service, struct qs_span path)
{
    if (service->path.size == 0 || qs_equal(path, service->path))
        return true;
    const struct qs_kernels *kernels = service->recorder.config.kernels;
    char *at = qs_reserve(&service->decoded_path, path.size);
    return at && qs_equal(qs_between(at, kernels->decode(path, (struct qs_decoding){.percent = true}, at)),
                          service->path);
}

/* REPLY_RECORDED means that a record should be made. */
static struct decision decide(struct service *service, const struct request *request)
{
    struct qs_span path = request_path(request);
    if (request->parser.method == HTTP_OPTIONS)
        return (struct decision){REPLY_OPTIONS, NULL};
    if (request->parser.method == HTTP_HEAD || qs_equal(path, QS_LITERAL("/favicon.ico")))
        return (struct decision){REPLY_NO_CONTENT, NULL};
    if (!accepts_path(service, path))
        return (struct decision){REPLY_NOT_FOUND, "this is not the --path"};
    return (struct decision){REPLY_RECORDED, NULL};
}

static struct decision record(struct service *service, const struct request *request)
{
    /* The body already counts against the budget, and its record takes its place. */
    if (service->budget.backlog > BACKLOG_ALLOWANCE && !budget_allows(&service->budget, 0))
        return over_budget;
    size_t start = service->records.size;
    struct decision decision = recorder_append(&service->recorder, request, &service->records);
    if (decision.reply != REPLY_RECORDED)
        return decision;
    service->budget.backlog += service->records.size - start;
    service->records_left--;
    if (request_has_other_body(request) && !request->keeps_body)
        notes_add_about(&service->notes, request,
                        request->headers.has_content_encoding ? encoded_body : other_body);
    return decision;
}

static void queue_reply(struct exchange *exchange, enum reply reply, bool is_last)
{
    qs_append_byte(&exchange->unsent, reply_code(reply, is_last));
    exchange->is_finished = is_last || exchange->unsent.failed;
}

static void answer(struct exchange *exchange, struct decision decision, bool is_last)
{
    if (decision.reason)
        notes_add_refusal(&exchange->service->notes, &exchange->request, decision);
    queue_reply(exchange, decision.reply, is_last);
    exchange->answered++;
    request_reset(&exchange->request);
}

/* The body of a refused request is read and discarded, so that the connection stays usable. A client
 * that waits for 100 Continue gets the refusal at once instead. */
static void handle_head(struct exchange *exchange)
{
    struct request *request = &exchange->request;
    const struct header_summary *headers = &request->headers;
    const char *error = error_in_head(request);
    if (error) {
        answer(exchange, (struct decision){REPLY_BAD_REQUEST, error}, true);
    } else if (headers->expects_other) {
        answer(exchange, (struct decision){REPLY_WRONG_EXPECTATION, "the only Expect is 100-continue"}, true);
    } else if (request->body_size > 0 || headers->is_chunked) {
        struct decision decision = decide(exchange->service, request);
        bool client_waits = headers->expects_continue && request->parser.http_minor > 0;
        bool is_accepted = decision.reply == REPLY_RECORDED;
        request->keeps_body =
            is_accepted && (request_declares_form(request) || exchange->service->recorder.config.envelope);
        if (request->keeps_body && !request_fits_budget(request, request->body_size))
            answer(exchange, over_budget, true);
        else if (client_waits && is_accepted)
            queue_reply(exchange, REPLY_CONTINUE, false);
        else if (client_waits)
            answer(exchange, decision, true);
    }
}

static void handle_request(struct exchange *exchange, bool has_more_input)
{
    struct service *service = exchange->service;
    const struct request *request = &exchange->request;
    struct decision decision = decide(service, request);
    if (decision.reply == REPLY_RECORDED)
        decision = record(service, request);
    exchange->client_is_done = request->is_last && !has_more_input;
    answer(exchange, decision, request->is_last || service->records_left == 0);
}

void exchange_read(struct exchange *exchange, struct qs_span input)
{
    while (!exchange->is_finished && exchange->service->records_left > 0) {
        switch (request_read(&exchange->request, &input)) {
        case REQUEST_NEEDS_BYTES:
            return;
        case REQUEST_HEAD_IS_READ:
            handle_head(exchange);
            break;
        case REQUEST_IS_READ:
            handle_request(exchange, input.size > 0);
            break;
        case REQUEST_FAILED:
            answer(exchange, exchange->request.failure, true);
            break;
        }
    }
}

void exchange_end(struct exchange *exchange, struct decision decision)
{
    if (exchange->request.phase != NOT_STARTED)
        answer(exchange, decision, true);
    exchange->is_finished = true;
}
