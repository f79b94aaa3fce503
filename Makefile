PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin
SQL := macros models step_tests tests examples benchmarks

export DO_NOT_TRACK := 1
export DBT_SEND_ANONYMOUS_USAGE_STATS := false
export SNOWFLAKE_DISABLE_PLATFORM_DETECTION := true

.PHONY: demo test test-long lint format bench test-dbt-1.12

$(VENV)/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(VENV)/bench-ready: $(VENV)/ready
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[bench]'
	touch $@

# The demo has its own environment, without what a run on DuckDB never imports.
# uv does not read pip's settings, so behind a mirror or a proxy that only pip knows, pip installs the whole package.
.venv-demo/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --no-compile --constraint constraints.txt uv
	printf 'apprise\ndbt-snowflake\n' > $(@D)/excluded.txt
	$(@D)/bin/uv pip install --quiet --python $(@D) --constraints constraints.txt --excludes $(@D)/excluded.txt --editable . \
		|| $(@D)/bin/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

demo: .venv-demo/ready
	$(<D)/bin/outstage demo

test: lint
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m 'not long'

# In parts, by the files' initials: a worker and its emulator grow with every test, to over 12 GB for all of them.
LONG_PARTS := a-e f-h i-r !a-r

test-long: $(VENV)/ready test-dbt-1.12
	set -e; for initials in $(LONG_PARTS); do \
		$(BIN)/pytest --numprocesses 2 --dist worksteal -m long tests/python/test_[$$initials]*.py; \
	done

lint: $(VENV)/ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy
	$(BIN)/sqlfmt --check --quiet --no-progressbar $(wildcard $(SQL))

format: $(VENV)/ready
	$(BIN)/ruff format --quiet
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/sqlfmt --quiet --no-progressbar $(wildcard $(SQL))

bench: $(VENV)/bench-ready
	$(BIN)/python -m benchmarks $(ARGS)

# dbt-core 1.12 asks for a parser that downloads a binary as it installs. Only uv can leave a dependency out.
.venv-dbt-1.12/ready: $(VENV)/ready
	$(BIN)/python -m venv --without-pip $(@D)
	echo dbt-core-experimental-parser > $(@D)/excluded.txt
	printf 'dbt-core~=1.12.0\ndbt-snowflake~=1.12.0\n' > $(@D)/overrides.txt
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(@D) \
		--excludes $(@D)/excluded.txt --overrides $(@D)/overrides.txt --editable '.[dev]'
	touch $@

test-dbt-1.12: .venv-dbt-1.12/ready
	$(<D)/bin/python -m pytest --numprocesses 2 tests/python/test_dbt_build.py tests/python/test_summary.py \
		tests/python/test_install.py::test_the_repository_builds_with_its_unit_tests_and_describes_itself
