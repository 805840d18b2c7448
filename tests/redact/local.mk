redact_scripts = tests/redact/test_planted.py tests/redact/test_summary.py
TESTS += $(redact_scripts)
EXTRA_DIST += $(redact_scripts)

EXTRA_PROGRAMS += tests/fuzz/redact
tests_fuzz_redact_SOURCES = tests/fuzz/redact.c
tests_fuzz_redact_LDFLAGS = -fsanitize=fuzzer $(AM_LDFLAGS)
tests_fuzz_redact_LDADD = libcodec.a
