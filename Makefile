PYTHON ?= python3
# `make PINS=` installs the newest versions in place of the tested ones.
PINS ?= --constraint requirements.txt
BIN := .venv/bin
READY := .venv/.installed
COMPILED := .venv/.compiled
DEV := .venv/.installed-dev
# uv is several times as fast, but does not read pip's settings, such as a mirror's address.
install = $(BIN)/uv pip install --quiet --system-certs --python $(BIN)/python $(PINS) --editable $(1) \
	|| { echo "Trying pip instead, which takes a few minutes."; \
	$(BIN)/python -m pip install --quiet $(PINS) --editable $(1); }
# Importing is slow until this is done. A few libraries ship files that are not meant to compile.
compile = nice $(BIN)/python -m compileall -qq -j 0 .venv/lib || true

.PHONY: lab demo test test-end-to-end test-lessons test-places site lint

lab: $(READY)
	@$(MAKE) --silent $(COMPILED) &
	$(BIN)/fairlab lab

demo: $(COMPILED)
	$(BIN)/python -m helpers.grading.demo demo
	cd demo && ../$(BIN)/fairlab grade 01 submissions.zip --roster roster.csv

test: $(DEV)
	$(BIN)/pytest -n 2 --dist loadgroup -m "not whole_lesson and not end_to_end"

test-end-to-end: $(DEV)
	$(BIN)/pytest -n 2 --dist loadgroup -m "end_to_end and not whole_lesson"

test-lessons: $(DEV)
	$(BIN)/pytest -n 2 --dist worksteal -m whole_lesson

# These build other environments, and so need a package index.
test-places: $(DEV)
	$(BIN)/pytest -n 2 --dist loadfile tests/places/test_*.py

site: $(DEV)
	$(BIN)/python docs/site/build.py site

lint: $(DEV)
	$(BIN)/ruff check --no-cache .
	$(BIN)/ruff format --no-cache --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy --cache-dir .venv/mypy-cache

$(READY): pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "fairlab needs Python 3.11 or newer. Name one with: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing into .venv."
	$(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check $(PINS) uv
	@$(call install,.)
	touch $@

$(COMPILED): $(READY)
	@$(compile)
	touch $@

$(DEV): $(READY)
	@$(call install,".[dev]")
	@$(compile)
	touch $@
