listen_scripts = \
	tests/listen/test_bodies.py \
	tests/listen/test_curl.py \
	tests/listen/test_lifetime.py \
	tests/listen/test_pressure.py \
	tests/listen/test_protocol.py \
	tests/listen/test_records.py \
	tests/listen/test_replies.py \
	tests/listen/test_timeouts.py
EXTRA_DIST += $(listen_scripts) tests/listen/fixtures.py

if HAVE_LISTEN
TESTS += $(listen_scripts)
if HAVE_CHECK
check_PROGRAMS += tests/listen/timers
TESTS += tests/listen/timers
endif
endif

tests_listen_timers_SOURCES = tests/listen/timers.c
tests_listen_timers_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_listen_timers_LDADD = liblisten.a $(CHECK_LIBS)
