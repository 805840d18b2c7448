fault_scripts = \
	tests/faults/test_allocations.py \
	tests/faults/test_descriptors.py \
	tests/faults/test_early_end.py \
	tests/faults/test_folders.py \
	tests/faults/test_gzip.py \
	tests/faults/test_in_place.py \
	tests/faults/test_progress.py \
	tests/faults/test_reads.py \
	tests/faults/test_threads.py \
	tests/faults/test_unpackers.py
TESTS += tests/faults/test_limits.py
EXTRA_DIST += $(fault_scripts) tests/faults/test_limits.py tests/faults/scenarios.py

# qs itself, with shim.c between it and the C library. Unlike LD_PRELOAD, this works under a sanitizer.
if HAVE_LD_WRAP
TESTS += $(fault_scripts)
check_PROGRAMS += tests/faults/qs
endif
tests_faults_qs_SOURCES = $(qs_SOURCES) tests/faults/shim.c
tests_faults_qs_LDFLAGS = $(AM_LDFLAGS) \
	-Wl,--wrap=read,--wrap=write,--wrap=close,--wrap=fsync,--wrap=rename,--wrap=pthread_create \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=aligned_alloc,--wrap=realloc \
	-Wl,--wrap=clock_gettime,--wrap=fopen
tests_faults_qs_LDADD = $(qs_LDADD)
