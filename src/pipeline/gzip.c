#include "pipeline/gzip.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

enum gzip_part { BETWEEN_MEMBERS, IN_HEADER, IN_BODY };

struct gzip {
    enum gzip_part part;
    struct isal_gzip_header header;
    struct inflate_state state;
};

struct gzip *gzip_new(void)
{
    struct gzip *gzip = calloc(1, sizeof *gzip);
    if (gzip)
        isal_inflate_init(&gzip->state);
    return gzip;
}

static enum gzip_status inflate_members(struct gzip *gzip)
{
    struct inflate_state *state = &gzip->state;
    for (;;) {
        if (gzip->part == BETWEEN_MEMBERS) {
            /* Tapes and some archivers pad a stream with zeros. */
            for (; state->avail_in > 0 && *state->next_in == 0; state->avail_in--)
                state->next_in++;
            if (state->avail_in == 0)
                return GZIP_MAY_END;
            if (*state->next_in != 0x1F)
                return GZIP_DAMAGED;
            isal_inflate_reset(state);
            isal_gzip_header_init(&gzip->header);
            gzip->part = IN_HEADER;
        }
        /* isal_inflate can read a header too, but forgets it between calls. */
        if (gzip->part == IN_HEADER) {
            int status = isal_read_gzip_header(state, &gzip->header);
            if (status != ISAL_DECOMP_OK)
                return status == ISAL_END_INPUT ? GZIP_NEEDS_INPUT : GZIP_DAMAGED;
            state->crc_flag = ISAL_GZIP_NO_HDR_VER;
            gzip->part = IN_BODY;
        }
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return GZIP_DAMAGED;
        if (state->block_state == ISAL_BLOCK_FINISH)
            gzip->part = BETWEEN_MEMBERS;
        else if (state->avail_out == 0)
            return GZIP_OUTPUT_FULL;
        else if (state->avail_in == 0)
            return GZIP_NEEDS_INPUT;
    }
}

enum gzip_status gzip_inflate(struct gzip *gzip, struct qs_span *input, char **at, const char *end)
{
    struct inflate_state *state = &gzip->state;
    state->next_in = (uint8_t *)input->data;
    state->avail_in = (uint32_t)input->size;
    state->next_out = (uint8_t *)*at;
    state->avail_out = (uint32_t)(end - *at);
    enum gzip_status status = inflate_members(gzip);
    *input = qs_skip(*input, input->size - state->avail_in);
    *at = (char *)state->next_out;
    return status;
}
