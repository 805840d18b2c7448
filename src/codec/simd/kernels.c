/* Which instruction sets this machine has. */
#include "codec/simd/kernels.h"

extern const struct qs_kernels qs_avx512, qs_avx2, qs_neon, qs_portable;

#ifdef HAVE_AVX2
#include <cpuid.h>

/* Before version 19, clang's __builtin_cpu_supports does not know it. */
static bool has_lzcnt(void)
{
    unsigned registers[4];
    __cpuid(0x80000001, registers[0], registers[1], registers[2], registers[3]);
    return registers[2] & bit_LZCNT;
}
#endif

const struct qs_kernels *qs_kernels_at(size_t rank)
{
    const struct qs_kernels *paths[QS_MOST_PATHS];
    size_t count = 0;
#ifdef HAVE_AVX2
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") && has_lzcnt();
#endif
#ifdef HAVE_AVX512
    if (has_avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vbmi2"))
        paths[count++] = &qs_avx512;
#endif
#ifdef HAVE_AVX2
    if (has_avx2)
        paths[count++] = &qs_avx2;
#endif
#ifdef HAVE_NEON
    paths[count++] = &qs_neon;
#endif
    paths[count++] = &qs_portable;
    return rank < count ? paths[rank] : NULL;
}
