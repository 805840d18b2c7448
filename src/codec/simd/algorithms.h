/* The kernels, written once over the primitives that primitives.h lists. kernels.h says what each does. */
#ifndef QS_ALGORITHMS_H
#define QS_ALGORITHMS_H

#include "codec/simd/line_ends.h"
#include "codec/simd/percent.h"
#include "codec/simd/scan.h"
#include "codec/simd/split.h"
#include "codec/simd/structure.h"
#include "codec/simd/windows.h"

#define KERNELS(path_name) \
    { \
        .name = (path_name), .find = find, .find_byte = find_byte, .find_sparse = find_sparse, \
        .find_after = find_after, .skip_plain = skip_plain, .list_stops = list_stops, \
        .line_around = line_around, .match = match, .match_keys = match_keys, .mark = mark, \
        .count = count_byte, .list = list, .crlf_to_lf = crlf_to_lf, .decode = decode, .encode = encode, \
        .split = split, .split_in_place = split_in_place, .list_windows = list_windows, \
        .drop_cached_tags = drop_cached_tags, .has_pair = has_pair, .survey_lines = survey_lines, \
        .list_string_marks = list_string_marks, .pass_containers = pass_containers, .pass_tags = pass_tags, \
    }

#endif
