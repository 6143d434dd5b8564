# `make run` and `make test` set up all that they need in .venv, .tools and node_modules.
PYTHON ?= python3
BIN := .venv/bin
STUBS := .tools/pico-stubs
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary

.PHONY: run test lint types wheels training format

run: .venv/.run
	$(BIN)/python -m companion serve $(ARGS)

test: lint types
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

types: .venv/.dev $(STUBS)/.installed node_modules/.installed
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	@if [ -d node_modules ]; then npm run --silent check; else echo "The page's types are not checked: npm is not installed."; fi

wheels: .venv/.dev
	$(BIN)/python -m tools.wheels

# A few steps of every stage, to see that training still runs.
training: .venv/.train
	$(BIN)/python -m tools.vision.train --smoke --cache .tools/smoke --out .tools/smoke/models

format: .venv/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

# Each mark is made last, so that a set-up that was interrupted starts again.
.venv/.made:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Table Companion needs Python 3.11 or later. Name one like this: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: pyproject.toml | .venv/.made
	@echo "Installing Table Companion into .venv. This takes a minute or two."
	$(PIP) --editable .
	@touch $@

.venv/.dev: pyproject.toml | .venv/.made
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/.run

.venv/.train: .venv/.dev
	$(PIP) --editable '.[train]'
	@touch $@

$(STUBS)/.installed: | .venv/.made
	$(PIP) --upgrade --target $(STUBS) 'micropython-rp2-rpi-pico-w-stubs==1.29.*'
	@touch $@

node_modules/.installed: package.json
	@if command -v npm >/dev/null; then npm install --no-package-lock --no-audit --no-fund && touch $@; fi
