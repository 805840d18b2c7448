#include "listen/envelope.h"

enum member { METHOD, PATH, QUERY, FORM, BODY, HEADERS, MEMBER_COUNT };

static struct qs_span name_of(enum member member)
{
    static const char names[MEMBER_COUNT][sizeof "headers" + QS_PADDING] = {"method", "path", "query",
                                                                            "form",   "body", "headers"};
    return qs_string(names[member]);
}

void envelope_init(struct envelope *envelope, const struct qs_kernels *kernels, bool shows_headers,
                   bool terminal)
{
    *envelope = (struct envelope){.shows_headers = shows_headers};
    /* These texts are not decoded, so --charset and --invalid do not apply. A bad byte becomes %HH. */
    qs_repairer_init(&envelope->repairer, kernels,
                     (struct qs_repair_rules){.json = true, .terminal = terminal});
}

void envelope_free(struct envelope *envelope)
{
    qs_repairer_free(&envelope->repairer);
    qs_buffer_free(&envelope->text);
    qs_buffer_free(&envelope->header_pairs);
}

static struct qs_extent add_plain(struct envelope *envelope, struct qs_span text)
{
    struct qs_extent field = {(uint32_t)envelope->text.size, (uint32_t)text.size};
    qs_append(&envelope->text, text);
    return field;
}

/* `text` is padded. */
static struct qs_extent add_escaped(struct envelope *envelope, struct qs_span text)
{
    if (envelope->status == QS_OK)
        envelope->status = qs_repair(&envelope->repairer, &text);
    return add_plain(envelope, text);
}

/* The caller sets the result's `text`, once that has stopped growing. */
static struct qs_pairs add_headers(struct envelope *envelope, struct qs_span list)
{
    struct qs_pairs pairs = {0};
    for (struct header header; headers_next(&list, &header); pairs.count++) {
        pairs.items = qs_reserve_array(&envelope->header_pairs, pairs.count + 1, sizeof *pairs.items);
        if (!pairs.items)
            break;
        struct qs_pair *pair = &pairs.items[pairs.count];
        pair->key = add_escaped(envelope, header.name);
        pair->value = add_escaped(envelope, header.value);
        pairs.bytes += pair->key.size + pair->value.size;
    }
    return pairs;
}

enum qs_status envelope_append(struct envelope *envelope, struct qs_formatter *formatter,
                               const struct request *request, struct qs_pairs query, struct qs_pairs form,
                               struct qs_buffer *out)
{
    envelope->text.size = 0;
    envelope->status = QS_OK;
    bool shows_body = request_has_other_body(request);
    struct qs_extent method = add_plain(envelope, request_method(request));
    struct qs_extent path = add_escaped(envelope, request_path(request));
    struct qs_extent body = shows_body ? add_escaped(envelope, request_body(request)) : (struct qs_extent){0};
    struct qs_pairs headers = {0};
    if (envelope->shows_headers)
        headers = add_headers(envelope, request_headers(request));
    if (envelope->text.failed || envelope->header_pairs.failed)
        return QS_NO_MEMORY;
    if (envelope->status != QS_OK)
        return envelope->status;

    const char *text = headers.text = envelope->text.data;
    struct qs_member members[MEMBER_COUNT] = {
        {name_of(METHOD), .text = qs_extent_in(text, method)},
        {name_of(PATH), .text = qs_extent_in(text, path)},
        {name_of(QUERY), .pairs = &query},
        {name_of(FORM), .pairs = &form},
    };
    size_t count = FORM + 1;
    if (shows_body)
        members[count++] = (struct qs_member){name_of(BODY), .text = qs_extent_in(text, body)};
    if (envelope->shows_headers)
        members[count++] = (struct qs_member){name_of(HEADERS), .pairs = &headers, .is_plain = true};
    return qs_format_members(formatter, members, count, out);
}
