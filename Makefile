PYTHON ?= python3
BIN := .venv/bin

.PHONY: site test bench

site:
	@PYTHON="$(PYTHON)" sh scripts/setup.sh site
	$(BIN)/sheetgen build content -o site

test:
	@PYTHON="$(PYTHON)" sh scripts/setup.sh test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

# One row at a time: make bench ROWS="pages sheets"
bench:
	@PYTHON="$(PYTHON)" sh scripts/setup.sh bench
	@$(BIN)/python -m benchmarks $(ROWS)
