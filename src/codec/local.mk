libcodec_a_SOURCES += \
	
