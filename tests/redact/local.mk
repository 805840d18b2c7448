redact_scripts = tests/redact/test_planted.py tests/redact/test_summary.py
TESTS += $(redact_scripts)
EXTRA_DIST += $(redact_scripts)
