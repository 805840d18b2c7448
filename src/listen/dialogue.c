#include "listen/dialogue.h"
#include "cli/messages.h"

void service_init(struct service *service, const struct recording *recording, struct qs_span path,
                  size_t count)
{
    *service = (struct service){
        .room = {.most_head = MOST_HEAD, .most_body = MOST_BODY},
        .path = path,
        .records_left = count > 0 ? count : SIZE_MAX,
    };
    recorder_init(&service->recorder, recording);
}

void service_free(struct service *service)
{
    recorder_free(&service->recorder);
    qs_buffer_free(&service->decoded_path);
    qs_buffer_free(&service->records);
    qs_buffer_free(&service->notes.text);
}

void dialogue_init(struct dialogue *dialogue, struct service *service)
{
    *dialogue = (struct dialogue){.service = service};
    request_init(&dialogue->request, &service->room);
}

void dialogue_free(struct dialogue *dialogue)
{
    request_reset(&dialogue->request);
    qs_buffer_free(&dialogue->owed);
}

/* Why a head that llhttp took is no good, or NULL. */
static const char *flaw_in_head(const struct request *request)
{
    const struct headers *headers = &request->headers;
    bool is_old = request->parser.http_minor == 0;
    if (request->parser.method == HTTP_CONNECT)
        return "this is not a proxy";
    if (headers->hosts == 0 && !is_old)
        return "the Host header is missing";
    if (headers->hosts > 1)
        return "the Host header is repeated";
    if (headers->has_other_transfer_encoding || (headers->is_chunked && is_old))
        return "the only Transfer-Encoding is chunked, in HTTP/1.1";
    return NULL;
}

static bool takes_path(struct service *service, struct qs_span path)
{
    if (service->path.size == 0 || qs_equal(path, service->path))
        return true;
    const struct qs_kernels *kernels = service->recorder.rules.kernels;
    char *at = qs_reserve(&service->decoded_path, path.size);
    return at && qs_equal(qs_between(at, kernels->decode(path, (struct qs_decoding){.percent = true}, at)),
                          service->path);
}

/* REPLY_OK means that it should give a record. */
static struct verdict judge(struct service *service, const struct request *request, bool has_body)
{
    const struct headers *headers = &request->headers;
    struct qs_span path = request_path(request);
    if (request->parser.method == HTTP_HEAD || request->parser.method == HTTP_OPTIONS ||
        qs_equal(path, QS_LITERAL("/favicon.ico")))
        return (struct verdict){REPLY_NO_CONTENT, NULL};
    if (!takes_path(service, path))
        return (struct verdict){REPLY_NOT_FOUND, "this is not the --path"};
    if (has_body && (!headers->has_form_type || headers->has_other_type))
        return (struct verdict){REPLY_WRONG_TYPE, "the body is not application/x-www-form-urlencoded"};
    if (has_body && headers->has_content_encoding)
        return (struct verdict){REPLY_WRONG_TYPE, "the body has a Content-Encoding"};
    return (struct verdict){REPLY_OK, NULL};
}

/* Only indenting makes a record this much larger than its request. Its storage goes too. */
static struct verdict take_back_vast_record(struct qs_buffer *records, size_t start)
{
    struct qs_buffer earlier = {0};
    records->size = start;
    qs_append(&earlier, qs_contents(records));
    if (!earlier.failed) {
        qs_buffer_free(records);
        *records = earlier;
    }
    return (struct verdict){REPLY_BODY_TOO_LARGE, "its record would be over 256 MiB"};
}

static struct verdict record(struct service *service, const struct request *request)
{
    /* A body already has its room, which passes to its record. */
    if (service->room.backlog > BACKLOG_ALLOWANCE && !room_has(&service->room, 0))
        return no_room;
    size_t start = service->records.size;
    enum qs_status status = recorder_append(&service->recorder, request, &service->records);
    if (status == QS_NO_MEMORY)
        return no_memory;
    if (status != QS_OK)
        return (struct verdict){REPLY_BAD_REQUEST, status_message(status)};
    if (service->records.size - start > MOST_HELD)
        return take_back_vast_record(&service->records, start);
    service->room.backlog += service->records.size - start;
    service->records_left--;
    return (struct verdict){REPLY_OK, NULL};
}

static void owe(struct dialogue *dialogue, enum reply reply, bool is_last)
{
    qs_append_byte(&dialogue->owed, reply_code(reply, is_last));
    dialogue->is_over = is_last || dialogue->owed.failed;
}

static void answer(struct dialogue *dialogue, struct verdict verdict, bool is_last)
{
    if (verdict.reason)
        notes_add_refusal(&dialogue->service->notes, &dialogue->request, verdict);
    owe(dialogue, verdict.reply, is_last);
    dialogue->answered++;
    request_reset(&dialogue->request);
}

/* An unwanted body is read and thrown away, which keeps the connection, unless the client waits to
 * hear whether to send it. */
static void consider_head(struct dialogue *dialogue)
{
    struct request *request = &dialogue->request;
    const struct headers *headers = &request->headers;
    const char *flaw = flaw_in_head(request);
    if (flaw) {
        answer(dialogue, (struct verdict){REPLY_BAD_REQUEST, flaw}, true);
    } else if (headers->expects_other) {
        answer(dialogue, (struct verdict){REPLY_WRONG_EXPECTATION, "the only Expect is 100-continue"}, true);
    } else if (request->body_size > 0 || headers->is_chunked) {
        struct verdict verdict = judge(dialogue->service, request, true);
        bool client_waits = headers->expects_continue && request->parser.http_minor > 0;
        request->keeps_body = verdict.reply == REPLY_OK;
        if (request->keeps_body && !request_has_room(request, request->body_size))
            answer(dialogue, no_room, true);
        else if (client_waits && request->keeps_body)
            owe(dialogue, REPLY_CONTINUE, false);
        else if (client_waits)
            answer(dialogue, verdict, true);
    }
}

static void consider_request(struct dialogue *dialogue, bool more_came)
{
    struct service *service = dialogue->service;
    const struct request *request = &dialogue->request;
    struct verdict verdict = judge(service, request, request->body_size > 0);
    if (verdict.reply == REPLY_OK)
        verdict = record(service, request);
    dialogue->client_is_done = request->is_last && !more_came;
    answer(dialogue, verdict, request->is_last || service->records_left == 0);
}

void dialogue_read(struct dialogue *dialogue, struct qs_span input)
{
    while (!dialogue->is_over && dialogue->service->records_left > 0) {
        switch (request_read(&dialogue->request, &input)) {
        case REQUEST_NEEDS_BYTES:
            return;
        case REQUEST_HEAD_IS_READ:
            consider_head(dialogue);
            break;
        case REQUEST_IS_READ:
            consider_request(dialogue, input.size > 0);
            break;
        case REQUEST_IS_BROKEN:
            answer(dialogue, dialogue->request.fault, true);
            break;
        }
    }
}

void dialogue_end(struct dialogue *dialogue, struct verdict verdict)
{
    if (dialogue->request.phase != NOT_BEGUN)
        answer(dialogue, verdict, true);
    dialogue->is_over = true;
}
