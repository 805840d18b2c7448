cli_scripts = \
	tests/cli/test_carriers.py \
	tests/cli/test_cases.py \
	tests/cli/test_completions.py \
	tests/cli/test_diff.py \
	tests/cli/test_eval.py \
	tests/cli/test_guide.py \
	tests/cli/test_help.py \
	tests/cli/test_install.py \
	tests/cli/test_key_filter.py \
	tests/cli/test_manual.py \
	tests/cli/test_reports.py \
	tests/cli/test_terminal.py
TESTS += $(cli_scripts)
EXTRA_DIST += $(cli_scripts) tests/cli/carriers.py tests/cli/cases \
	tests/cli/options.py tests/cli/shell.py tests/cli/terminal.py
