# OpenBench builds an engine with `make EXE=name`, and may add `EVALFILE=network`. Everything else uses cargo.
EXE ?= zeitnot
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

export ZEITNOT_EVALFILE := $(if $(EVALFILE),$(abspath $(EVALFILE)))

.PHONY: engine
engine:
	cargo build --release --locked -p zeitnot
	cp "$(or $(CARGO_TARGET_DIR),target)/release/zeitnot$(SUFFIX)" "$(EXE)$(SUFFIX)"
