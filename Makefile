PYTHON ?= python3
BIN := .venv/bin
NPX := npx --yes

.PHONY: run test quick check bench capture

run: .venv/has-requirements
	$(BIN)/streamlit run app.py $(FLAGS)

test: .venv/has-requirements-dev
	$(BIN)/python -m pytest -n 2 --dist worksteal $(FLAGS)

quick: .venv/has-requirements-dev
	$(BIN)/python -m pytest -n 2 --ignore tests/browser --ignore tests/ui/test_walk.py --ignore tests/explain/test_spreadsheet.py $(FLAGS)

check: .venv/has-requirements-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NPX) @biomejs/biome@2.6.12 lint --error-on-warnings
	$(NPX) --package typescript@5.9.3 tsc --project jsconfig.json

bench: .venv/has-requirements-dev
	$(BIN)/python -m benchmarks $(FLAGS)

capture: .venv/has-requirements-dev
	$(BIN)/python -m docs.capture

.venv/has-%: %.txt requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r $<
	touch $@
