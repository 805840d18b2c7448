listen_libraries = liblisten.a libcodec.a $(LIBUV_LIBS) $(LLHTTP_LIBS)
if HAVE_LISTEN
noinst_LIBRARIES += liblisten.a
qs_SOURCES += src/commands/listen.c
qs_LDADD += $(listen_libraries)
AM_CPPFLAGS += $(LIBUV_CFLAGS) $(LLHTTP_CFLAGS)
else
qs_SOURCES += src/commands/listen_absent.c
endif

liblisten_a_SOURCES = \
	src/listen/connections.c src/listen/connections.h \
	src/listen/exchange.c src/listen/exchange.h \
	src/listen/headers.c src/listen/headers.h \
	src/listen/list.h \
	src/listen/notes.c src/listen/notes.h \
	src/listen/async_writer.c src/listen/async_writer.h \
	src/listen/recorder.c src/listen/recorder.h \
	src/listen/replies.c src/listen/replies.h \
	src/listen/request.c src/listen/request.h \
	src/listen/memory_budget.h \
	src/listen/sender.c src/listen/sender.h \
	src/listen/server.c src/listen/server.h \
	src/listen/timers.c src/listen/timers.h

# Where the system has llhttp only as C, that is built too. Its warnings are not ours to repair.
nodist_libllhttp_a_SOURCES = llhttp/api.c llhttp/http.c llhttp/llhttp.c
libllhttp_a_CFLAGS = $(AM_CFLAGS) -w
if BUILD_LLHTTP
noinst_LIBRARIES += libllhttp.a
listen_libraries += libllhttp.a
endif
