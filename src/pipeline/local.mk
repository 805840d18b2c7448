command_sources += \
	src/pipeline/command.h \
	src/pipeline/diagnostics.h
