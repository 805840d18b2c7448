AM_CPPFLAGS = -I$(srcdir)/src -D_GNU_SOURCE
AM_CFLAGS = -std=c11 $(QS_CFLAGS)
AM_LDFLAGS = $(QS_LDFLAGS)
ARFLAGS = cr
EXTRA_DIST = bootstrap README.md NEWS LICENSE docs
CLEANFILES =
EXTRA_PROGRAMS =

# The codec: a static core that does no I/O.
noinst_LIBRARIES = libcodec.a
libcodec_a_SOURCES = \
	src/codec/base/ascii.h \
	src/codec/base/buffer.c src/codec/base/buffer.h \
	src/codec/base/pairs.h \
	src/codec/base/set.c src/codec/base/set.h \
	src/codec/base/span.h \
	src/codec/base/word.h \
	src/codec/charset.c src/codec/charset.h \
	src/codec/edit.c src/codec/edit.h \
	src/codec/encoding.c src/codec/encoding.h \
	src/codec/locate.c src/codec/locate.h \
	src/codec/mend.c src/codec/mend.h \
	src/codec/pattern.c src/codec/pattern.h \
	src/codec/quote.c src/codec/quote.h \
	src/codec/shape/lines.c src/codec/shape/lines.h \
	src/codec/shape/path.h \
	src/codec/shape/pen.h \
	src/codec/shape/repeats.c src/codec/shape/repeats.h \
	src/codec/shape/shaper.c src/codec/shape/shaper.h \
	src/codec/shape/shell.c src/codec/shape/shell.h \
	src/codec/shape/tree.c src/codec/shape/tree.h \
	src/codec/sieve.c src/codec/sieve.h \
	src/codec/simd/algorithms.h \
	src/codec/simd/byte_flags.h \
	src/codec/simd/kernels.c src/codec/simd/kernels.h \
	src/codec/simd/lane.h \
	src/codec/simd/percent.h \
	src/codec/simd/portable.c \
	src/codec/simd/scan.h \
	src/codec/simd/shuffles.h \
	src/codec/simd/split.h \
	src/codec/splitter.c src/codec/splitter.h \
	src/codec/status.c src/codec/status.h \
	src/codec/stringify/draft.c src/codec/stringify/draft.h \
	src/codec/stringify/json_record.c src/codec/stringify/json_record.h \
	src/codec/stringify/json_stream.c src/codec/stringify/json_stream.h \
	src/codec/stringify/json_tokens.c src/codec/stringify/json_tokens.h \
	src/codec/stringify/line_reader.c src/codec/stringify/line_reader.h \
	src/codec/table.c src/codec/table.h \
	src/codec/url.c src/codec/url.h \
	src/codec/utf8.c src/codec/utf8.h
libcodec_a_LIBADD =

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

bin_PROGRAMS = qs
qs_SOURCES = src/main.c $(command_sources)
command_sources = \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/catalog.c src/cli/catalog.h \
	src/cli/conflicts.c src/cli/conflicts.h \
	src/cli/help.c src/cli/help.h \
	src/cli/hints.c src/cli/hints.h \
	src/cli/input.c src/cli/input.h \
	src/cli/mistakes.c src/cli/mistakes.h \
	src/cli/output.c src/cli/output.h \
	src/cli/queries.c src/cli/queries.h \
	src/cli/records.c src/cli/records.h \
	src/cli/report.c src/cli/report.h \
	src/cli/result.c src/cli/result.h \
	src/cli/settings.c src/cli/settings.h \
	src/cli/stream.c src/cli/stream.h \
	src/cli/write.c src/cli/write.h \
	src/commands/commands.h \
	src/commands/edit.c \
	src/commands/escape.c \
	src/commands/get.c \
	src/commands/parse.c \
	src/commands/stringify.c \
	src/commands/unescape.c
qs_LDADD = libcodec.a

# Each Python test is a unittest script that runs the program named by $QS.
check_PROGRAMS =
TESTS =
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -B
AM_TESTS_ENVIRONMENT = export QS=$(abs_builddir)/qs PYTHONPATH=$(abs_srcdir)/tests;
EXTRA_DIST += tests/harness.py

include src/listen/local.mk
include src/tools/local.mk
include tests/support/local.mk
include tests/unit/local.mk
include tests/cli/local.mk
include tests/faults/local.mk
include tests/listen/local.mk
include tests/fuzz/local.mk
include bench/local.mk
