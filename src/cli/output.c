#include "cli/output.h"
#include "cli/messages.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

struct qs_buffer output;

void output_flush(void)
{
    int error = write_all(STDOUT_FILENO, qs_contents(&output));
    if (error)
        quit_write_failed(error);
    output.size = 0;
}

void output_refuse(enum qs_status status, struct origin origin)
{
    if (status == QS_NO_MEMORY) {
        output_flush();
        quit_out_of_memory();
    }
    if (count_refusal()) {
        output_flush();
        note("%s %zu: %s", origin.unit, origin.number, status_message(status));
    }
}
