PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Homebrew's libraries are not on the default search path on Apple silicon. The variable is set
# in each command, because macOS strips it from the environment of a shell.
BREW := $(shell command -v brew)
RUN := $(if $(BREW),DYLD_FALLBACK_LIBRARY_PATH="$(shell brew --prefix)/lib")

# Python may have been told to keep no bytecode, and would then compile aidgen at every start.
COMPILE := @$(BIN)/python -m compileall -q aidgen

# The tests make and delete 20,000 files, and on some disks each deletion waits for 3 ms. In a
# container, Linux's folder in memory is too small and runs no programs.
IN_MEMORY = $(shell findmnt -nbo AVAIL,OPTIONS /dev/shm 2>/dev/null | \
	awk '$$1 > 2e9 && !/noexec/ { print "TMPDIR=/dev/shm"; exit }')

.PHONY: sheets test test-long lint gallery pango

sheets: $(VENV)/.for-sheets pango  ## Print the bundled games into output/
	$(RUN) $(BIN)/aidgen build -o output

test: $(VENV)/.for-tests pango  ## Run the tests
	$(COMPILE)
	$(RUN) $(IN_MEMORY) $(BIN)/pytest -n auto --dist worksteal

test-long: $(VENV)/.for-tests pango  ## Run the long sweeps
	$(RUN) $(IN_MEMORY) $(BIN)/pytest -n auto -m long

lint: $(VENV)/.for-tests  ## Check style, types and the order of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@# Finds a name that only some systems have, such as os.getuid.
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 aidgen
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin aidgen
	@# One at a time, since every pack calls its file rules.py.
	for rules in tables/*/rules.py; do $(BIN)/mypy $$rules || exit 1; done
	$(BIN)/lint-imports

gallery: $(VENV)/.for-tests pango  ## Redraw the pictures in docs/
	$(RUN) $(BIN)/python scripts/gallery.py
	$(RUN) $(BIN)/python scripts/screenshots.py

pango: $(VENV)/.for-sheets
	@sh scripts/ensure-pango.sh $(BIN)/python

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "aidgen needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/install-packages.sh "Python's venv module" python3-venv python3-pip python
	$(PYTHON) -m venv $(VENV)

$(VENV)/.for-sheets: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	$(COMPILE)
	@touch $@

$(VENV)/.for-tests: $(VENV)/.for-sheets
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev,ocr]'
	@touch $@
