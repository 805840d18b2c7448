# What the unit tests and the fuzzers share: the commands, a way to run them in memory, and the invariants.
AM_CPPFLAGS += -I$(srcdir)/tests
EXTRA_LIBRARIES += libsupport.a
CLEANFILES += libsupport.a
libsupport_a_SOURCES = $(command_sources) \
	tests/support/driver.c tests/support/driver.h \
	tests/support/json_check.c tests/support/json_check.h \
	tests/support/invariants.c tests/support/invariants.h \
	tests/support/option_sets.c tests/support/option_sets.h \
	tests/support/model.c tests/support/model.h \
	tests/support/tight_buffers.c \
	tests/support/wrap.h
support_ldflags = $(AM_LDFLAGS) -Wl,--wrap=read,--wrap=write,--wrap=isatty,--wrap=qs_buffer_grow
