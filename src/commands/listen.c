#include "cli/messages.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "commands/commands.h"
#include "listen/server.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* Names are not looked up: the address to listen on should not depend on the network. */
static const char *host_of(const struct arguments *arguments)
{
    const char *host = arguments->texts[OPTION_HOST].data;
    return strcmp(host, "localhost") == 0 ? "127.0.0.1" : host;
}

static struct sockaddr_storage address_of(const struct arguments *arguments)
{
    struct sockaddr_storage address = {0};
    int port = (int)whole_number(arguments, OPTION_PORT, UINT16_MAX);
    if (uv_ip4_addr(host_of(arguments), port, (struct sockaddr_in *)&address) != 0 &&
        uv_ip6_addr(host_of(arguments), port, (struct sockaddr_in6 *)&address) != 0)
        quit(EXIT_USAGE, "--host takes an IPv4 or IPv6 address, or localhost, not %s",
             quoted(arguments->texts[OPTION_HOST]));
    return address;
}

static struct server_config server_config_of(const struct arguments *arguments)
{
    struct qs_span path = arguments->texts[OPTION_PATH];
    if (arguments->operand_count > 0)
        quit(EXIT_USAGE, "listen takes no operand, such as %s; the port is given with --port",
             quoted(arguments->operands[0]));
    if (given(arguments, OPTION_PATH) && !qs_starts_with(path, QS_LITERAL("/")))
        quit(EXIT_USAGE, "--path must start with /, and %s does not", quoted(path));
    return (struct server_config){
        .address = address_of(arguments),
        .recorder_config = {arguments->kernels, splitting_of(arguments), format_rules_of(arguments),
                            given(arguments, OPTION_ENVELOPE), status_message},
        .path = path,
        .reply = arguments->texts[OPTION_REPLY],
        .count = whole_number(arguments, OPTION_COUNT, SIZE_MAX),
        .lifetime = milliseconds(arguments, OPTION_TIMEOUT),
        .timeouts.keep_alive = milliseconds(arguments, OPTION_KEEP_ALIVE_TIMEOUT),
        .timeouts.headers = milliseconds(arguments, OPTION_HEADERS_TIMEOUT),
        .timeouts.request = milliseconds(arguments, OPTION_REQUEST_TIMEOUT),
        .write_all = write_all,
    };
}

/* A socket must not get the number of a closed one, and so be sent records or notes. */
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
    struct server_config config = server_config_of(arguments);
    const char *host = host_of(arguments);
    fill_standard_descriptors();
    int error = server_open(&server, &config);
    if (error)
        quit(EXIT_FAILED, "cannot listen on %s port %s: %s", host, arguments->texts[OPTION_PORT].data,
             uv_strerror(error));
    if (config.address.ss_family == AF_INET6)
        note("listening on http://[%s]:%u/", host, server_port(&server));
    else
        note("listening on http://%s:%u/", host, server_port(&server));
    report_outcome(server_run(&server), config.count > 0);
}
