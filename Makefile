# Each target does its own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: deck test bounds lint lowest bench pictures

deck: .venv/has-core
	$(BIN)/loopdeck build
	$(BIN)/loopdeck verify generated/borderless-walk/deck.json
	$(BIN)/loopdeck verify generated/round-trip/deck.json

# ALL=1 adds the slow tests. A file's tests stay on one worker, to share what they build.
# The accessibility tests take axe-core from npm, and skip without it.
test: .venv/has-dev $(if $(shell command -v npm),node_modules/.package-lock.json)
	$(BIN)/pytest -n auto --dist loadfile $(if $(ALL),--all)

# Compiled code checks no index unless it is told to, and its cache does not tell the two builds apart.
bounds: .venv/has-dev
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.venv/bounds $(BIN)/pytest \
		tests/deduce/test_quick_solver.py tests/deduce/test_lemmas.py tests/deduce/test_rivals.py \
		tests/deduce/test_thinning.py tests/generator/test_climb.py

lint: .venv/has-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

lowest: .venv/has-dev
	PATH="$(CURDIR)/$(BIN):$$PATH" .ci/lowest

bench: .venv/has-bench
	$(BIN)/python benchmarks/run.py $(SUITES)

pictures: .venv/has-dev
	$(BIN)/python docs/make_pictures.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[$*]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
