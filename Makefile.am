AM_CPPFLAGS = -I$(srcdir)/src -D_GNU_SOURCE
AM_CFLAGS = -std=c11 $(QS_CFLAGS)
AM_LDFLAGS = $(QS_LDFLAGS)
ARFLAGS = cr
EXTRA_DIST = bootstrap README.md NEWS LICENSE docs
CLEANFILES =
EXTRA_PROGRAMS =

# The codec: a static core that does no I/O.
noinst_LIBRARIES = libcodec.a
libcodec_a_SOURCES =
libcodec_a_LIBADD =

bin_PROGRAMS = qs
qs_SOURCES = src/main.c $(command_sources)
command_sources =
qs_LDADD = libcodec.a

# Each Python test is a unittest script that runs the program named by $QS.
check_PROGRAMS =
TESTS =
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -B
AM_TESTS_ENVIRONMENT = export QS=$(abs_builddir)/qs PYTHONPATH=$(abs_srcdir)/tests;
EXTRA_DIST += tests/harness.py tests/emulation

include src/codec/base/local.mk
include src/codec/simd/local.mk
include src/codec/text/local.mk
include src/codec/percent/local.mk
include src/codec/split/local.mk
include src/codec/layers/local.mk
include src/codec/read/local.mk
include src/codec/find/local.mk
include src/codec/inner/local.mk
include src/codec/edit/local.mk
include src/codec/output/local.mk
include src/codec/explain/local.mk
include src/codec/stringify/local.mk
include src/codec/redact/local.mk
include src/codec/count/local.mk
include src/codec/rows/local.mk
include src/cli/local.mk
include src/pipeline/local.mk
include src/commands/local.mk
include src/listen/local.mk
include src/tools/local.mk
include tests/support/local.mk
include tests/unit/local.mk
include tests/driver/local.mk
include tests/cli/local.mk
include tests/redact/local.mk
include tests/faults/local.mk
include tests/listen/local.mk
include tests/fuzz/local.mk
include bench/local.mk
