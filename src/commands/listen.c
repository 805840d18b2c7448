#include "cli/format_settings.h"
#include "cli/messages.h"
#include "cli/report.h"
#include "commands/commands.h"
#include "listen/server.h"
#include "pipeline/write.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* Names are not looked up: the address to listen on should not depend on the network. */
static bool is_localhost(const struct arguments *arguments)
{
    return qs_equal(arguments->texts[OPTION_HOST], QS_LITERAL("localhost"));
}

static const char *host_of(const struct arguments *arguments)
{
    return is_localhost(arguments) ? "127.0.0.1" : arguments->texts[OPTION_HOST].data;
}

static struct listen_address address_of(const struct arguments *arguments)
{
    struct listen_address address = {.also_ipv6_loopback = is_localhost(arguments)};
    int port = (int)whole_number(arguments, OPTION_PORT, UINT16_MAX);
    if (uv_ip4_addr(host_of(arguments), port, &address.socket.ipv4) != 0 &&
        uv_ip6_addr(host_of(arguments), port, &address.socket.ipv6) != 0)
        quit(EXIT_USAGE, "--host takes an IPv4 or IPv6 address, or localhost, not %s",
             quoted(arguments->texts[OPTION_HOST]));
    return address;
}

static struct header reply_header_of(struct qs_span line)
{
    struct header header;
    if (!header_parse(line, &header))
        quit(EXIT_USAGE,
             "--reply-header takes 'NAME: VALUE', with no blank in NAME and no line end or other control, "
             "not %s",
             quoted(line));
    if (reply_reserves_header(header))
        quit(EXIT_USAGE, "--reply-header cannot set %s, which qs writes itself", quoted(header.name));
    return header;
}

/* `storage` holds the array of headers. */
static struct reply_config reply_config_of(const struct arguments *arguments, struct qs_buffer *storage)
{
    struct reply_config reply = {
        .status = (unsigned)whole_number(arguments, OPTION_REPLY_STATUS, 599),
        .body = arguments->texts[OPTION_REPLY],
    };
    if (reply.status < 200)
        quit(EXIT_USAGE, "--reply-status takes a final status, from 200 to 599");
    if (given(arguments, OPTION_REPLY) && reply.body.size > 0 && !status_allows_body(reply.status))
        quit(EXIT_USAGE, "--reply-status %u allows no body, so it contradicts --reply", reply.status);

    struct header *headers = qs_reserve_array(storage, arguments->use_count, sizeof *headers);
    if (!headers)
        quit_out_of_memory();
    for (size_t i = 0; i < arguments->use_count; i++)
        if (arguments->uses[i].option == OPTION_REPLY_HEADER)
            headers[reply.header_count++] = reply_header_of(arguments->uses[i].text);
    reply.headers = headers;
    return reply;
}

static struct recorder_config recorder_config_of(const struct arguments *arguments)
{
    struct qs_format_rules formatting = parse_format_rules_of(arguments);
    bool shows_headers = given(arguments, OPTION_SHOW_HEADERS);
    if (shows_headers && !qs_is_json_format(formatting.format))
        quit(EXIT_USAGE, "--show-headers needs -o json, pretty or pairs");
    return (struct recorder_config){
        .kernels = arguments->kernels,
        .splitting = parse_splitting_of(arguments),
        .formatting = formatting,
        .envelope = shows_headers || given(arguments, OPTION_ENVELOPE),
        .shows_headers = shows_headers,
        .status_message = status_message,
    };
}

static struct server_config server_config_of(const struct arguments *arguments, struct qs_buffer *storage)
{
    struct qs_span path = arguments->texts[OPTION_PATH];
    if (arguments->operand_count > 0)
        quit(EXIT_USAGE, "listen takes no operand, such as %s; the port is given with --port",
             quoted(arguments->operands[0]));
    if (given(arguments, OPTION_PATH) && !qs_starts_with(path, QS_LITERAL("/")))
        quit(EXIT_USAGE, "--path must start with /, and %s does not", quoted(path));
    return (struct server_config){
        .address = address_of(arguments),
        .recorder = recorder_config_of(arguments),
        .path = path,
        .reply = reply_config_of(arguments, storage),
        .count = whole_number(arguments, OPTION_COUNT, SIZE_MAX),
        .lifetime = milliseconds(arguments, OPTION_TIMEOUT),
        .timeouts.keep_alive = milliseconds(arguments, OPTION_KEEP_ALIVE_TIMEOUT),
        .timeouts.headers = milliseconds(arguments, OPTION_HEADERS_TIMEOUT),
        .timeouts.request = milliseconds(arguments, OPTION_REQUEST_TIMEOUT),
        .write_all = write_all,
    };
}

/* Otherwise a socket could get the number of a closed one, and be sent records or notes. */
static void fill_standard_descriptors(void)
{
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
        quit_write_failed(errno);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) != descriptor)
            quit(EXIT_FAILED, "cannot open /dev/null: %s", strerror(errno));
}

/* A stderr that nobody reads must not keep the program from ending. */
static void note_without_blocking(const char *message)
{
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 1)
        note("%s", message);
}

static void report_outcome(struct outcome outcome, bool has_count)
{
    if (outcome.write_error)
        quit_write_failed(outcome.write_error);
    if (outcome.ran_out_of_memory) {
        note_without_blocking("out of memory");
        raise_status(EXIT_FAILED);
    }
    if (outcome.has_unwritten_records)
        note_without_blocking("stdout did not take the last records, so their requests got no reply");
    if (outcome.timed_out && has_count && !outcome.reached_count) {
        note_without_blocking("timed out before --count was reached");
        raise_status(EXIT_NOT_FOUND);
    }
    if (outcome.is_stuck_in_write)
        _Exit((int)final_status());
}

void run_listen(const struct arguments *arguments)
{
    static struct server server;
    struct qs_buffer storage = {0};
    struct server_config config = server_config_of(arguments, &storage);
    const char *host = host_of(arguments);
    fill_standard_descriptors();
    int error = server_open(&server, &config);
    qs_buffer_free(&storage);
    if (error)
        quit(EXIT_FAILED, "cannot listen on %s port %s: %s", arguments->texts[OPTION_HOST].data,
             arguments->texts[OPTION_PORT].data, uv_strerror(error));
    if (config.address.socket.any.sa_family == AF_INET6)
        note("listening on http://[%s]:%u/", host, server.listeners.port);
    else
        note("listening on http://%s:%u/", host, server.listeners.port);
    report_outcome(server_run(&server), config.count > 0);
}
