command_sources += \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/conflicts.c src/cli/conflicts.h \
	src/cli/help.c src/cli/help.h \
	src/cli/messages.c src/cli/messages.h \
	src/cli/options.c src/cli/options.h \
	src/cli/report.c src/cli/report.h \
	src/cli/reporter.c src/cli/reporter.h \
	src/cli/result.c src/cli/result.h \
	src/cli/run.c src/cli/run.h \
	src/cli/settings.c src/cli/settings.h \
	src/cli/usage_errors.c src/cli/usage_errors.h

command_sources += src/commands/coding.c src/commands/coding.h
