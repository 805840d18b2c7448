fault_scripts = \
	tests/faults/test_allocations.py \
	tests/faults/test_descriptors.py \
	tests/faults/test_limits.py \
	tests/faults/test_reads.py
TESTS += $(fault_scripts)
EXTRA_DIST += $(fault_scripts) tests/faults/scenarios.py

# qs itself, with shim.c between it and the C library. Unlike LD_PRELOAD, this works under a sanitizer.
check_PROGRAMS += tests/faults/qs
tests_faults_qs_SOURCES = $(qs_SOURCES) tests/faults/shim.c
tests_faults_qs_LDFLAGS = $(AM_LDFLAGS) \
	-Wl,--wrap=read,--wrap=write,--wrap=close,--wrap=malloc,--wrap=calloc,--wrap=realloc
tests_faults_qs_LDADD = $(qs_LDADD)
