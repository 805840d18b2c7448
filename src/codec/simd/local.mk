libcodec_a_SOURCES += \
	src/codec/simd/algorithms.h \
	src/codec/simd/byte_flags.h \
	src/codec/simd/cursor.h \
	src/codec/simd/kernels.c src/codec/simd/kernels.h \
	src/codec/simd/line_ends.h \
	src/codec/simd/percent.h \
	src/codec/simd/portable.c \
	src/codec/simd/primitives.h \
	src/codec/simd/tag.h src/codec/simd/windows.h \
	src/codec/simd/scan.h \
	src/codec/simd/shuffles.h \
	src/codec/simd/split.h \
	src/codec/simd/structure.h

# An archive for each instruction set that needs flags of its own, folded into the codec.
EXTRA_LIBRARIES = libavx2.a libavx512.a
libavx2_a_SOURCES = src/codec/simd/avx2.c
libavx2_a_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS)
libavx512_a_SOURCES = src/codec/simd/avx512.c
libavx512_a_CFLAGS = $(AM_CFLAGS) $(AVX512_CFLAGS)
if HAVE_AVX2
libcodec_a_LIBADD += $(libavx2_a_OBJECTS)
endif
if HAVE_AVX512
libcodec_a_LIBADD += $(libavx512_a_OBJECTS)
endif
if HAVE_NEON
libcodec_a_SOURCES += src/codec/simd/neon.c
endif
