PYTHON ?= python3
BIN := .venv/bin
BIOME_VERSION := 2.6.11
BIOME := .venv/biome-$(BIOME_VERSION)/node_modules/.bin/biome
AXE_VERSION := 4.14.1
AXE := .venv/axe-$(AXE_VERSION)/node_modules/axe-core
# One more than the cores, since many tests wait for a browser or a clock.
WORKERS = -n $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1) --dist worksteal

.PHONY: run voice effects test test-quick bench lint pictures strength bench-voice translations tools test-install test-appliance run-packages test-packages

# With neither a display nor a terminal there is nobody to play, so the examples play themselves.
run: .venv/run.installed
	@if [ -t 0 ] || $(BIN)/python -c 'from companion.system.display import has_display; exit(not has_display())'; \
	then exec $(BIN)/python main.py $(ARGS); \
	else exec $(BIN)/python -m companion.cli.examples; fi

voice: .venv/run.installed
	$(BIN)/pip install --quiet -r requirements-voice.txt
	$(BIN)/python main.py fetch-voice $(ARGS)

test: lint $(AXE)
	$(BIN)/pytest $(WORKERS) $(ARGS)

# All but what needs a window, a browser, real waiting or kills. It takes under a minute.
test-quick: tools
	$(BIN)/pytest $(WORKERS) --ignore tests/slow $(ARGS)

lint: tools $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/shellcheck --external-sources .ci/run $(shell find deploy tests -name '*.sh')
	$(BIOME) check --error-on-warnings

# ARGS picks measures: make bench ARGS=--help
bench: tools
	@$(BIN)/python -m tests.benchmarks.speed $(ARGS)

# Needs root and debootstrap.
test-install: tools
	PYTHON=$(BIN)/python deploy/check-pins.sh
	tests/deploy/clean-roots.sh

# Needs root. ARGS='-k NAME' picks checks, and ARCH=arm64 a Pi's processor.
test-appliance: tools
	@deploy/system-packages.sh appliance $(PYTHON)
	ARCH=$(ARCH) $(BIN)/pytest -o python_files='check_*.py' -v -rP --durations=0 tests/appliance $(ARGS)

pictures: tools
	$(BIN)/python -m tests.tools.pictures

effects: tools
	$(BIN)/python -m tests.tools.effects

translations: tools
	$(BIN)/python -m tests.tools.catalogues

# About 10 minutes. ARGS can name some of its parts.
strength: tools
	$(BIN)/python -m tests.benchmarks.strength $(ARGS)

# About 10 minutes. Whisper comes from huggingface.co.
bench-voice: tools .venv/whisper.installed
	$(BIN)/python -m tests.benchmarks.voice $(ARGS)

tools: .venv/test.installed

run-packages test-packages:
	@deploy/system-packages.sh $(@:-packages=) $(PYTHON)

$(BIN)/pip: | run-packages
	$(PYTHON) -m venv .venv

.venv/run.installed: requirements.txt | run-packages $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/test.installed: requirements.txt requirements-dev.txt requirements-voice.txt | test-packages $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt
	tests/tools/get-micropython.sh .venv
	-$(BIN)/python main.py fetch-voice en --data .venv
	@touch $@

$(BIOME): | test-packages $(BIN)/pip
	npm install --silent --no-audit --no-package-lock --prefix .venv/biome-$(BIOME_VERSION) @biomejs/biome@$(BIOME_VERSION)

$(AXE): | test-packages $(BIN)/pip
	npm install --silent --no-audit --no-package-lock --prefix .venv/axe-$(AXE_VERSION) axe-core@$(AXE_VERSION)

.venv/whisper.installed: tests/benchmarks/voice/requirements.txt | $(BIN)/pip
	$(PYTHON) -m venv .venv/whisper
	.venv/whisper/bin/pip install --quiet -r $<
	@touch $@
