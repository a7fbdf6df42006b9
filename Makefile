# Each target does its own set-up. Without a working uv on PATH, one is put into .uv/.
PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .uv/bin/uv)
RUN := $(UV) run --frozen
# Three even on two cores, since many tests wait for a server or a browser.
PYTEST = pytest --numprocesses=3 --dist=worksteal $(ARGS)

.PHONY: run test test-quick test-postgres test-engines lint bench uv

# Options go in ARGS: make run ARGS="--port 8080"
run: $(UV)
	@$(RUN) --no-dev blackjack serve $(ARGS)

test: $(UV)
	$(RUN) $(PYTEST)

# Without the tests that need a browser.
test-quick: $(UV)
	$(RUN) $(PYTEST) -m "not browser"

# One folder of tests/, such as a feature's: make test-play
test-%: $(UV)
	$(RUN) $(PYTEST) tests/$*

# The same tests on a throw-away cluster. PostgreSQL must be installed, but need not be running.
test-postgres: $(UV)
	$(RUN) python -m tests.live.postgres $(PYTEST)

# A few rounds in Firefox and WebKit, which no other target runs. .ci/run lists what they need.
test-engines: $(UV)
	$(RUN) --group engines pytest tests/engines $(ARGS)

bench: $(UV)
	$(RUN) python -m benchmarks $(ARGS)

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) djlint templates --lint --check --quiet
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) python scripts/check_translations.py .
	TEST_DATABASE_URL= $(RUN) blackjack makemigrations --check --dry-run --settings=tests.settings --pythonpath=.

.uv/bin/uv:
	@$(PYTHON) scripts/get_uv.py
