#include "listen/headers.h"

#include "codec/base/ascii.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <strings.h>
#include <sys/socket.h>

static struct qs_span take_string(struct qs_span *list)
{
    struct qs_span text = qs_first(*list, qs_find_byte(*list, '\0'));
    *list = qs_skip(*list, qs_min(text.size + 1, list->size));
    return text;
}

bool headers_next(struct qs_span *list, struct header *header)
{
    if (list->size == 0)
        return false;
    header->name = take_string(list);
    header->value = qs_trim(take_string(list));
    return true;
}

static bool is_word(struct qs_span text, const char *word)
{
    return text.size == strlen(word) && strncasecmp(text.data, word, text.size) == 0;
}

bool header_is_named(struct header header, const char *lower_case_name)
{
    return is_word(header.name, lower_case_name);
}

static bool is_alphanumeric_or(char byte, struct qs_span punctuation)
{
    return qs_is_alphanumeric(byte) || qs_holds_byte(punctuation, byte);
}

/* RFC 9110, sections 5.1 and 5.5. */
bool header_parse(struct qs_span line, struct header *header)
{
    size_t colon = qs_find_byte(line, ':');
    if (colon == 0 || colon == line.size)
        return false;
    *header = (struct header){qs_first(line, colon), qs_trim(qs_skip(line, colon + 1))};
    for (size_t i = 0; i < colon; i++)
        if (!is_alphanumeric_or(line.data[i], QS_LITERAL("!#$%&'*+-.^_`|~")))
            return false;
    for (size_t i = colon; i < line.size; i++)
        if (((uint8_t)line.data[i] < ' ' && line.data[i] != '\t') || line.data[i] == '\x7F')
            return false;
    return true;
}

/* The size of the [IPv6 address] that `text` starts with, or 0 if it is not valid. */
static size_t ipv6_literal_size(struct qs_span text)
{
    char address[INET6_ADDRSTRLEN] = {0};
    size_t end = qs_find_byte(text, ']');
    if (end == text.size || end > sizeof address)
        return 0;
    memcpy(address, text.data + 1, end - 1);
    return inet_pton(AF_INET6, address, &(struct in6_addr){0}) == 1 ? end + 1 : 0;
}

/* The size of the host name or IPv4 address that `text` starts with. */
static size_t host_name_size(struct qs_span text)
{
    size_t size = 0;
    for (; size < text.size; size++) {
        const char *at = text.data + size;
        bool is_escape =
            *at == '%' && size + 2 < text.size && qs_hex_value(at[1]) >= 0 && qs_hex_value(at[2]) >= 0;
        if (!is_escape && !is_alphanumeric_or(*at, QS_LITERAL(".-_~!$&'()*+,;=")))
            break;
    }
    return size;
}

/* A host and an optional port, as in RFC 3986, section 3.2. Either may be empty. */
static bool is_valid_host(struct qs_span value)
{
    bool is_ipv6 = qs_starts_with(value, QS_LITERAL("["));
    struct qs_span port = qs_skip(value, is_ipv6 ? ipv6_literal_size(value) : host_name_size(value));
    for (size_t i = 0; i < port.size; i++)
        if (i == 0 ? port.data[i] != ':' : !qs_is_digit(port.data[i]))
            return false;
    return true;
}

static bool is_form_type(struct qs_span value)
{
    return is_word(qs_trim(qs_first(value, qs_find_byte(value, ';'))), "application/x-www-form-urlencoded");
}

struct header_summary headers_summarize(struct qs_span list)
{
    struct header_summary summary = {0};
    for (struct header header; headers_next(&list, &header);) {
        struct qs_span value = header.value;
        if (header_is_named(header, "host")) {
            summary.hosts++;
            summary.has_invalid_host |= !is_valid_host(value);
        } else if (header_is_named(header, "content-type")) {
            summary.has_form_type = is_form_type(value);
            summary.has_other_type |= !summary.has_form_type;
        } else if (header_is_named(header, "content-encoding")) {
            summary.has_content_encoding |= value.size > 0 && !is_word(value, "identity");
        } else if (header_is_named(header, "transfer-encoding")) {
            summary.has_other_transfer_encoding |= summary.is_chunked || !is_word(value, "chunked");
            summary.is_chunked = true;
        } else if (header_is_named(header, "expect")) {
            summary.expects_continue = is_word(value, "100-continue");
            summary.expects_other |= !summary.expects_continue;
        }
    }
    return summary;
}
