/* Where the Encoding Standard's indexes differ from the nearest sets of glibc's and musl's iconv. */
#ifndef QS_CHARSET_CORRECTIONS_H
#define QS_CHARSET_CORRECTIONS_H

#include <stdint.h>

/* `count` consecutive sequences stand for consecutive code points, or for nothing if `code` is 0.
 * A sequence is its bytes as a big-endian number, except that one of GB18030's four bytes is 0x10000 plus
 * its place among those. A list ends with a count of 0. */
struct qs_correction {
    uint32_t sequence;
    uint32_t code;
    uint32_t count;
};

extern const struct qs_correction qs_windows_874_corrections[], qs_windows_1255_corrections[],
    qs_koi8_u_corrections[], qs_macintosh_corrections[], qs_mac_cyrillic_corrections[],
    qs_user_defined_corrections[], qs_gb18030_corrections[], qs_big5_corrections[],
    qs_shift_jis_corrections[], qs_jis_x_0208_corrections[];

#endif
