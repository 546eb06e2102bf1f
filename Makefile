PYTHON ?= python3
BIN := .venv/bin
# Without Node.js, the tests that need it are skipped.
WEB := $(if $(shell command -v npm),services/web/node_modules/.ready)

# The tests start dozens of servers, and each would compile everything it imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lint lint-python lint-web lint-foundry bench contracts web

run: $(BIN)/.ready
	$(BIN)/shadowlog serve --demo $(if $(PORT),--port $(PORT))

# Three workers on two cores, since many tests wait for a server.
test: $(BIN)/.ready $(WEB)
	$(BIN)/pytest --numprocesses=3 --dist=loadfile $(ONLY)

quick: $(BIN)/.ready
	$(BIN)/pytest --numprocesses=2 --dist=loadfile -m "not slow" $(ONLY)

lint: lint-python lint-web lint-foundry

lint-python: $(BIN)/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(WEB)
	cd services/web && npm run --silent lint

lint-foundry: $(WEB) services/web/foundry/node_modules/.ready
	cd services/web/foundry && npm run --silent lint

bench: $(BIN)/.ready
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Writes the generated files again. It needs Node.js.
contracts: $(BIN)/.ready
	$(BIN)/python -m shadowlog.api > .venv/openapi.json
	mv .venv/openapi.json contracts/openapi.json
	cd contracts/typescript && npm ci --silent && npm run --silent generate
	cp contracts/typescript/dist/index.js services/shadowlog/console/client.js

# Builds the console and the tabletops' bundles into the Python package.
web: $(WEB)
	cd services/web && npm run --silent format && npm run --silent build

services/web/node_modules/.ready: services/web/package-lock.json contracts/openapi.json
	cd contracts/typescript && npm ci --silent && npm run --silent generate
	cd services/web && npm ci --silent
	touch $@

# Only checking the Foundry module needs these: Foundry's types, which are large and global.
services/web/foundry/node_modules/.ready: services/web/foundry/package-lock.json
	cd services/web/foundry && npm ci --silent --ignore-scripts
	touch $@

# uv gets a venv of its own, so that nothing is installed outside this folder.
$(BIN)/.ready: pyproject.toml uv.lock
	test -x .tools/bin/uv || ($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv)
	.tools/bin/uv sync --frozen --quiet --python $(PYTHON)
	touch $@
