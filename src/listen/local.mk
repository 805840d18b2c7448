qs_SOURCES += src/commands/listen_absent.c
