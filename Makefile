VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --constraint requirements.lock

.PHONY: run serve install test test-wheel lint bench-tools lock

run: install  ## talk in the terminal
	$(BIN)/newsnav chat

serve: install  ## the page and the API
	$(BIN)/newsnav serve

install: .venv/installed
	$(BIN)/newsnav download

test: .venv/installed-dev install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

test-wheel:  ## install the wheel as a user would, without the lock, and talk to it
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && $(PYTHON) -m venv "$$scratch/venv" && cd "$$scratch" \
		&& venv/bin/pip wheel --quiet --no-deps "$(CURDIR)" && venv/bin/pip install --quiet --no-compile newsnav-*.whl \
		&& venv/bin/python -E "$(CURDIR)/tests/try_installed.py"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench-tools: .venv/installed-dev  ## PyTorch, and a second environment for the stock libraries that benchmarks compare with
	$(INSTALL) --editable '.[bench]'
	$(PYTHON) -m venv .venv-stock
	.venv-stock/bin/pip install --disable-pip-version-check --group stock

lock:  ## needs uv
	uv pip compile pyproject.toml --extra dev --extra train --universal --python-version $(VERSION) \
		--no-annotate --no-header --quiet --output-file requirements.lock

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable '.[dev,train]'
	touch .venv/installed $@
