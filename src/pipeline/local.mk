command_sources += \
	src/pipeline/channel.c src/pipeline/channel.h \
	src/pipeline/clock.h \
	src/pipeline/command.h \
	src/pipeline/cutter.c src/pipeline/cutter.h \
	src/pipeline/diagnostics.c src/pipeline/diagnostics.h \
	src/pipeline/file_list.c src/pipeline/file_list.h \
	src/pipeline/gzip.h \
	src/pipeline/job.c src/pipeline/job.h \
	src/pipeline/permissions.c src/pipeline/permissions.h \
	src/pipeline/pipeline.c src/pipeline/pipeline.h \
	src/pipeline/problem.h \
	src/pipeline/progress.c src/pipeline/progress.h \
	src/pipeline/queue.c src/pipeline/queue.h \
	src/pipeline/reader.c src/pipeline/reader.h \
	src/pipeline/replacement.c src/pipeline/replacement.h \
	src/pipeline/resources.c src/pipeline/resources.h \
	src/pipeline/scheduler.c src/pipeline/scheduler.h \
	src/pipeline/signature.c src/pipeline/signature.h \
	src/pipeline/sink.c src/pipeline/sink.h \
	src/pipeline/source_code.c src/pipeline/source_code.h \
	src/pipeline/stop.c src/pipeline/stop.h \
	src/pipeline/temporary.c src/pipeline/temporary.h \
	src/pipeline/turns.c src/pipeline/turns.h \
	src/pipeline/unpacker.c src/pipeline/unpacker.h \
	src/pipeline/worker.c src/pipeline/worker.h \
	src/pipeline/write.c src/pipeline/write.h

if HAVE_ISAL
command_sources += src/pipeline/gzip.c
else
command_sources += src/pipeline/gzip_absent.c
endif
