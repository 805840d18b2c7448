libcodec_a_SOURCES += \
	src/codec/redact/candidates.c src/codec/redact/candidates.h \
	src/codec/redact/decoded_line.c src/codec/redact/decoded_line.h \
	src/codec/redact/enclosure.c src/codec/redact/enclosure.h \
	src/codec/redact/har.c src/codec/redact/har.h \
	src/codec/redact/key.c src/codec/redact/key.h \
	src/codec/redact/line_queries.c src/codec/redact/line_queries.h \
	src/codec/redact/places.c src/codec/redact/places.h \
	src/codec/redact/redactor.c src/codec/redact/redactor.h \
	src/codec/redact/secrecy.c src/codec/redact/secrecy.h \
	src/codec/redact/secret_keys.c src/codec/redact/secret_keys.h \
	src/codec/redact/secrets.c src/codec/redact/secrets.h \
	src/codec/redact/settings.c src/codec/redact/settings.h \
	src/codec/redact/tally.c src/codec/redact/tally.h \
	src/codec/redact/url_password.c src/codec/redact/url_password.h \
	src/codec/redact/value_end.c src/codec/redact/value_end.h \
	src/codec/redact/colours.h src/codec/redact/rules.h

include tests/redact/local.mk
