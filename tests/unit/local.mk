if HAVE_CHECK
if HAVE_LD_WRAP
unit_tests = tests/unit/codec
else
unit_tests = tests/unit/skipped
endif
else
unit_tests = tests/unit/skipped
endif
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)

tests_unit_skipped_SOURCES = tests/unit/skipped.c

tests_unit_codec_SOURCES = \
	tests/unit/coding.c \
	tests/unit/stringifying.c \
	tests/unit/editing.c \
	tests/unit/examples.c tests/unit/examples.h \
	tests/unit/finding.c \
	tests/unit/layers.c \
	tests/unit/main.c \
	tests/unit/properties.c \
	tests/unit/samples.c tests/unit/samples.h \
	tests/unit/formatting.c \
	tests/unit/suites.h
tests_unit_codec_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS)
tests_unit_codec_LDFLAGS = $(support_ldflags)
tests_unit_codec_LDADD = libsupport.a libcodec.a $(CHECK_LIBS)
