# Speed and memory are measured here, never in the tests. docs/performance.md has the method.
EXTRA_DIST += \
	bench/chart.py \
	bench/clickhouse.js \
	bench/jobs.py \
	bench/limits.py \
	bench/linear.py \
	bench/listen.py \
	bench/listen_peer.js \
	bench/peer.js \
	bench/peer.php \
	bench/rivals.py \
	bench/speed.py \
	bench/timing.py \
	bench/workloads.py

.PHONY: bench
bench: qs$(EXEEXT)
	$(PYTHON) -B $(srcdir)/bench/rivals.py ./qs$(EXEEXT) $(BENCH_FLAGS) $(RIVALS_FLAGS)
	@echo
	$(PYTHON) -B $(srcdir)/bench/speed.py ./qs$(EXEEXT) $(BENCH_FLAGS)
	@echo
	$(PYTHON) -B $(srcdir)/bench/limits.py ./qs$(EXEEXT)
