PYTHON ?= python3
BIN := .venv/bin
INSTALLER := $(BIN)/python -m pip install --disable-pip-version-check
INSTALL := $(INSTALLER) --quiet --constraint constraints.txt --editable

ifneq ($(wildcard ../shared/mirror),)
export CONTACT_EXPLORER_MIRROR ?= $(abspath ../shared/mirror)
endif

# Without cached bytecode, every server and subprocess compiles the libraries afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint bench growth classroom accuracy alleles model informed screenshot

run: .venv/installed
	$(BIN)/contact-explorer serve $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

# Adds the optional extras and the reference implementations. They need a C++ compiler and curl's headers.
test-all: .venv/installed-all test

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks.speed $(ARGS)

growth classroom: .venv/installed-bench
	$(BIN)/python -m benchmarks.$@ $(ARGS)

accuracy: .venv/installed
	$(BIN)/python -m benchmarks.accuracy $(ARGS)

alleles: .venv/installed
	$(BIN)/python -m benchmarks.alleles

model: .venv/installed
	$(BIN)/python -m benchmarks.rebuild_model

informed: .venv/installed
	$(BIN)/python -m benchmarks.rebuild_informed

screenshot: .venv/installed-test
	$(BIN)/python -m benchmarks.screenshot

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. The first time takes a minute or two."
	$(INSTALL) .
	touch $@

EXTRAS_test := test
EXTRAS_lint := lint
EXTRAS_bench := test,bench
EXTRAS_all := test,reference,cluster,remote

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$(EXTRAS_$*)]'
	touch $@
