# Each target does its own set-up. Only Python 3.11+ and make are needed.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked
# Without Node, the tests that need it are skipped and say so.
NODE_MODULES := $(if $(shell command -v npm),node_modules/.package-lock.json)
WEB_TYPES := $(if $(NODE_MODULES),tools/web_types/node_modules/.package-lock.json)

.PHONY: run test test-node test-python test-server test-slow test-benchmarks lint format generate bench browser

run: $(UV)
	$(RUN) --no-dev spider serve $(ARGS)

# Node's tests use the core that is free while pytest starts.
test: $(UV) $(NODE_MODULES) $(WEB_TYPES) browser
	@$(MAKE) --no-print-directory --jobs=2 test-node test-python

test-node: $(NODE_MODULES)
	$(if $(NODE_MODULES),NODE_OPTIONS=--test-reporter=dot npm test,@echo "Skipping the web client's unit tests: Node is not installed.")

test-python: $(UV)
	$(RUN) python -m spider_solitaire.solver.warm
	$(RUN) pytest --numprocesses=4 --dist=loadfile --no-loadscope-reorder -m "not slow" $(ARGS)

test-server: $(UV) $(NODE_MODULES) $(WEB_TYPES)
	$(RUN) python -m spider_solitaire.solver.warm
	$(RUN) pytest --numprocesses=3 --dist=loadfile --no-loadscope-reorder -m "not slow" --ignore=tests/e2e $(ARGS)

test-slow: $(UV) $(NODE_MODULES) browser
	$(RUN) python -m spider_solitaire.solver.warm
	$(RUN) --group firefox pytest --numprocesses=2 --dist=loadfile -m slow --ignore=tests/bench $(ARGS)

# These run alone, because the load benchmark keeps both cores busy on purpose.
test-benchmarks: $(UV) $(NODE_MODULES) browser
	$(RUN) python -m spider_solitaire.solver.warm
	$(RUN) pytest tests/bench $(ARGS)

lint: $(UV) node_modules/.package-lock.json
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	npm run lint
	npm run typecheck

format: $(UV) $(NODE_MODULES)
	$(RUN) ruff check --fix-only .
	$(RUN) ruff format .
	$(if $(NODE_MODULES),npm run format)

generate: $(UV) $(WEB_TYPES)
	$(RUN) python -m tools.api_documents
	$(if $(WEB_TYPES),node tools/web_types/generate.js web/js/api/protocol.d.ts)

# Also needs Linux, npm, a C compiler, PostgreSQL and Redis. ARGS may name scenarios of the load alone.
bench: $(UV) bench/load/rivals/node_modules/.package-lock.json
	$(RUN) python -m bench.load $(ARGS)
	$(if $(ARGS),,$(RUN) python -m bench.sizing)
	$(if $(ARGS),,$(RUN) python -m bench.disk)

browser: $(UV)
	@{ command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| $(RUN) playwright install --only-shell chromium \
		|| echo "No Chromium could be had, so the browser tests will be skipped."

.tools/bin/uv:
	$(PYTHON) tools/bootstrap_uv.py

node_modules/.package-lock.json: package-lock.json
	npm ci

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci
