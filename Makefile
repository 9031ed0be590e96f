PYTHON ?= python3
BIN := .venv/bin

.PHONY: study full test lab publish lint benchmark pins

study: .venv/ready
	$(BIN)/wordclass study $(ARGS)

full: .venv/ready-build
	$(BIN)/wordclass study --profile full --only all --strict $(ARGS)

test: .venv/ready
	$(BIN)/python -m pytest $(ARGS)

lab: .venv/ready
	$(BIN)/jupyter lab notebooks

# The run that becomes the record is not compared with the old one. It reuses the cache.
publish: .venv/ready-build
	WORDCLASS_RECORDING=1 $(MAKE) full
	$(BIN)/python -m wordclass.cli.publish runs/full

lint: .venv/ready-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: .venv/ready
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ARGS)

# Needs uv.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--custom-compile-command "make pins" --output-file constraints.txt pyproject.toml

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[test]"
	touch $@

.venv/ready-%: .venv/ready
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[$*]"
	touch $@
