# make        build the lesson into site/; pass flags with ARGS="--lang en --repeats 0"
# make test   run the tests on every core; ARGS goes to pytest
# make quick  the same, without builds, browsers and outside checkers
# make lint   check format, lint and types

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
PIP := $(BIN)/pip.exe
else
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip
endif
PYTEST := $(BIN)/python -m pytest --numprocesses logical --maxprocesses 8 --dist loadgroup

.PHONY: site test quick lint

# Not echoed, as ARGS may hold a secret.
site: .venv/installed-requirements
	@$(BIN)/python build.py $(ARGS)

test: .venv/installed-test
	$(PYTEST) $(ARGS)

quick: .venv/installed-test
	$(PYTEST) -m "not slow" $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy

$(PIP):
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("pca-lesson needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# The checkout itself is installed too, as a report's pipeline.py imports it.
.venv/installed-requirements: requirements.txt | $(PIP)
	$(BIN)/python -m pip install --disable-pip-version-check --editable .
	@touch $@

# pip learnt to read pyproject.toml's dependency groups in 25.1.
.venv/installed-test .venv/installed-lint: .venv/installed-%: pyproject.toml .venv/installed-requirements
	$(BIN)/python -m pip install --disable-pip-version-check --quiet "pip>=25.1"
	$(BIN)/python -m pip install --disable-pip-version-check --quiet --group $*
	@touch $@
