PYTHON ?= python3
BIN := .venv/bin
QUESTION ?= 3000 元退款需要人工审核吗？
PROTOC := $(BIN)/python -m grpc_tools.protoc -I protos --plugin=$(BIN)/protoc-gen-mypy --plugin=$(BIN)/protoc-gen-mypy_grpc
STUBS_ROOT ?= .

.PHONY: demo test lint stubs clients baseline docs constraints

demo: .venv/installed
	$(BIN)/python examples/demo.py "$(QUESTION)"

test: .venv/installed
	$(BIN)/python -m pytest -n 3 -m "not browser and not platform"

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf breaking protos --against .ci/released/protos.binpb.gz
	$(BIN)/buf breaking services --against .ci/released/services.binpb.gz

stubs: .venv/installed
	$(PROTOC) $(addsuffix _out=$(STUBS_ROOT)/clients/python,--python --mypy) protos/buf/validate/*.proto protos/pressmark/v1/*.proto
	$(PROTOC) $(addsuffix _out=$(STUBS_ROOT)/clients/python,--grpc_python --mypy_grpc) protos/pressmark/v1/*_service.proto
	$(PROTOC) -I services $(addsuffix _out=$(STUBS_ROOT)/services,--python --mypy) services/pressmark_server/*/v1/*.proto

clients: stubs
	PYTHONPATH=tests/support $(BIN)/python scripts/clients.py

# At a release: from then on, `make lint` refuses a change to the protos that would break it.
baseline: .venv/installed
	$(BIN)/buf build protos --exclude-source-info -o .ci/released/protos.binpb.gz
	$(BIN)/buf build services --exclude-source-info -o .ci/released/services.binpb.gz

docs: .venv/installed
	$(BIN)/python scripts/api_page.py > docs/api.md
	$(BIN)/python scripts/settings_page.py > docs/settings.md
	$(BIN)/python deploy/values_schema.py

constraints: .venv/installed
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate pyproject.toml -o constraints.txt
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate examples/retrievers/requirements.txt -o examples/retrievers/constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt uv
	$(BIN)/uv pip install --compile-bytecode --python $(BIN)/python -c constraints.txt -e '.[dev]'
	$(BIN)/python -m compileall -q clients/python services
	touch $@
