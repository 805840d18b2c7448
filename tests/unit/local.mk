if HAVE_CHECK
unit_tests = tests/unit/codec
else
unit_tests = tests/unit/install-Check-to-run-these
endif
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)

tests_unit_install_Check_to_run_these_SOURCES = tests/unit/without_check.c

tests_unit_codec_SOURCES = \
	tests/unit/coding.c \
	tests/unit/stringifying.c \
	tests/unit/editing.c \
	tests/unit/examples.c tests/unit/examples.h \
	tests/unit/finding.c \
	tests/unit/main.c \
	tests/unit/properties.c \
	tests/unit/samples.c tests/unit/samples.h \
	tests/unit/formatting.c \
	tests/unit/suites.h
tests_unit_codec_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS)
tests_unit_codec_LDFLAGS = $(support_ldflags)
tests_unit_codec_LDADD = libsupport.a libcodec.a $(CHECK_LIBS)
