libcodec_a_SOURCES += \
	src/codec/redact/candidates.c src/codec/redact/candidates.h \
	src/codec/redact/policy.c src/codec/redact/policy.h \
	src/codec/redact/redactor.c src/codec/redact/redactor.h \
	src/codec/redact/secret_keys.c src/codec/redact/secret_keys.h \
	src/codec/redact/secret_lists.h \
	src/codec/redact/shapes.c src/codec/redact/shapes.h \
	src/codec/redact/tally.c src/codec/redact/tally.h
