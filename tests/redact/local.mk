redact_scripts = tests/redact/test_planted.py tests/redact/test_summary.py
TESTS += $(redact_scripts)
EXTRA_DIST += $(redact_scripts)

promise_scripts = tests/promises/test_agreement.py tests/promises/test_guesses.py \
	tests/promises/test_records.py tests/promises/test_validity.py tests/promises/test_whole.py
TESTS += $(promise_scripts)
EXTRA_DIST += $(promise_scripts) tests/promises/carriers.py tests/promises/common.py tests/promises/layouts.py
