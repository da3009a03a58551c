# The first of these that dbt runs on. `make PYTHON=...` names another.
PYTHON ?= python3 python3.13 python3.12 python3.11
IS_SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
RAW ?= data/raw
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
OLDEST_DUCKDB := .venv/duckdb-1.4
# Three workers keep two cores busy while one waits for a shared build. More BLAS threads would spin.
PYTEST := OPENBLAS_NUM_THREADS=1 \
	ROBOPREF_TEST_OLDEST_DUCKDB=$(OLDEST_DUCKDB) $(BIN)/pytest --numprocesses 3
# Named one by one, because builds leave compiled SQL in `target` and in hidden folders.
SQL = $(shell find * \( -name '.?*' -o -name target -o -path build -o -path data \) -prune -o -name '*.sql' -print)

.PHONY: demo test test-slow test-all lint format docs bench simulate

demo: .venv/installed
	$(BIN)/robopref sample data/sample
	$(BIN)/robopref build --raw data/sample --db data/sample.duckdb
	$(BIN)/robopref report data/sample.html --db data/sample.duckdb --include-unlicensed

test: lint $(OLDEST_DUCKDB)
	$(PYTEST) -m "not slow"

# Packaging, browsers, stopped builds, and whatever else needs builds of its own.
test-slow: .venv/installed-dev $(OLDEST_DUCKDB)
	$(PYTEST) -m slow

test-all: test test-slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/sqlfmt --check --no-progressbar $(SQL)
	@# mypy cannot follow setuptools' package-dir, so it reads links in the installed layout.
	rm -rf build/types && mkdir -p build/types/robopref
	cd build/types/robopref && ln -s ../../../robopref/* ../../../ingest .
	cd build/types && ../../$(BIN)/mypy --config-file ../../pyproject.toml \
		--cache-dir ../../.mypy_cache robopref $$(find ../../models ../../benchmarks -name '*.py')

bench: .venv/installed-dev
	$(BIN)/python benchmarks/run.py $(RAW) $(BENCH_OPTIONS)

simulate: .venv/installed-dev
	$(BIN)/python benchmarks/simulate.py

docs: .venv/installed
	$(BIN)/python tests/manual/command_reference.py

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	@$(BIN)/sqlfmt --no-progressbar $(SQL)

$(BIN)/pip:
	@for python in $(PYTHON); do \
		$$python -c '$(IS_SUPPORTED)' 2>/dev/null && exec $$python -m venv .venv; \
	done; \
	echo "robopref needs Python 3.11, 3.12 or 3.13. Name one: make PYTHON=/path/to/python" >&2; exit 1

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	@# pip compiles what it copies, but not an editable package.
	$(BIN)/python -m compileall -q robopref ingest
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --editable '.[dev]'
	touch $@

# The oldest DuckDB that has to open a warehouse.
$(OLDEST_DUCKDB): | .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts \
		--target $@ 'duckdb==1.4.*'
