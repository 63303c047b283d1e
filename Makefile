# Each target makes its own environment on first use. Choose a Python with `make PYTHON=python3.13`.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
export NO_MKDOCS_2_WARNING = 1

.PHONY: site serve test lint benchmark

site: $(VENV)/has-site
	$(BIN)/mkdocs build --strict

serve: $(VENV)/has-site
	$(BIN)/mkdocs serve

test: $(VENV)/has-test
	$(BIN)/pytest --lessons docs -q
	$(BIN)/pytest -q -n auto --dist loadfile

lint: $(VENV)/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/has-benchmark site
	$(BIN)/python benchmark/compare.py
	$(BIN)/python benchmark/real_course.py
	$(BIN)/python benchmark/in_the_page.py site

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-site: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) .
	touch $@

$(VENV)/has-test $(VENV)/has-benchmark: $(VENV)/has-%: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) ".[$*]"
	touch $@
