block_check = tests/driver/block_check.c tests/driver/block_check.h

if HAVE_LD_WRAP
check_PROGRAMS += tests/driver/threads
TESTS += tests/driver/threads
endif
tests_driver_threads_SOURCES = tests/driver/threads.c $(block_check)
tests_driver_threads_LDFLAGS = $(support_ldflags)
tests_driver_threads_LDADD = libsupport.a libcodec.a

EXTRA_PROGRAMS += tests/fuzz/blocks
tests_fuzz_blocks_SOURCES = tests/fuzz/blocks.c $(block_check) $(fuzz_support)
tests_fuzz_blocks_LDFLAGS = $(fuzz_ldflags)
tests_fuzz_blocks_LDADD = libsupport.a libcodec.a
