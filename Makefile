PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --constraint requirements.lock

.PHONY: run serve install test lint bench-tools lock

run: install  ## talk in the terminal
	$(BIN)/newsnav chat

serve: install  ## the page and the API
	$(BIN)/newsnav serve

install: .venv/installed
	$(BIN)/newsnav download

test: .venv/installed-dev install
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench-tools: .venv/installed-dev  ## the stock libraries that the benchmarks compare with, PyTorch among them
	$(INSTALL) --editable '.[bench]'

lock:  ## needs uv
	uv pip compile pyproject.toml --extra dev --extra train --universal --python-version 3.11 \
		--no-annotate --no-header --quiet --output-file requirements.lock

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable '.[dev,train]'
	touch .venv/installed $@
