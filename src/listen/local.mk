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
	src/listen/async_writer.c src/listen/async_writer.h \
	src/listen/connections.c src/listen/connections.h \
	src/listen/envelope.c src/listen/envelope.h \
	src/listen/exchange.c src/listen/exchange.h \
	src/listen/form_limits.c src/listen/form_limits.h \
	src/listen/headers.c src/listen/headers.h \
	src/listen/list.h \
	src/listen/listeners.c src/listen/listeners.h \
	src/listen/memory_budget.h \
	src/listen/notes.c src/listen/notes.h \
	src/listen/recorder.c src/listen/recorder.h \
	src/listen/replies.c src/listen/replies.h \
	src/listen/request.c src/listen/request.h \
	src/listen/sender.c src/listen/sender.h \
	src/listen/server.c src/listen/server.h \
	src/listen/timers.c src/listen/timers.h

# Where the system has llhttp only as C, that is built too, with its warnings off.
nodist_libllhttp_a_SOURCES = llhttp/api.c llhttp/http.c llhttp/llhttp.c
libllhttp_a_CFLAGS = $(AM_CFLAGS) -w
if BUILD_LLHTTP
noinst_LIBRARIES += libllhttp.a
listen_libraries += libllhttp.a
endif
