PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint check-install

run: .venv/ready
	$(BIN)/war app

test: .venv/ready-dev
	$(BIN)/pytest -n 2 --dist worksteal

quick: .venv/ready-dev
	$(BIN)/pytest -q -n auto -m 'not slow' --ignore tests/browser

lint: .venv/ready-dev node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint
	$(BIN)/python -m tests.lint.patterns

check-install: .venv/ready-dev
	$(BIN)/python -m tests.installed_copy

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "War Lab needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/ready: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/ready-dev: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/ready

node_modules/.ready: package.json
	@command -v npm >/dev/null || { echo "Linting the browser's scripts needs Node 20.19 or later."; exit 1; }
	npm install --no-audit --no-fund --loglevel=error
	touch $@
