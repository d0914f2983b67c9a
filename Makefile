# make            build/libgridpath.a; with TARGET=<Rust target>, build/<target>/libgridpath.a
# make example    check the level that ships, or another with ARGS="..."
# make test       run the tests
# make bench      run the benchmark, with ARGS="..."
# make install    install the header, archive and pkg-config file under DESTDIR and PREFIX
# make dist       bundle the header, archive and licences, for builds that have no Rust
# make header     rewrite include/gridpath.h from the Rust source

TARGET =
BUILD_DIR = build$(if $(TARGET),/$(TARGET))
CARGO ?= cargo
RUSTC ?= rustc
CARGO_FLAGS ?=
CARGO_TARGET_DIR ?= target
CFLAGS ?= -O2 -Wall -Wextra -Werror
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

manifest = $(shell sed -n 's/^$(1) = "\(.*\)"/\1/p' Cargo.toml)
version := $(call manifest,version)
rust_target = $(or $(TARGET),$(shell $(RUSTC) -vV | sed -n 's/^host: //p'))
archive = $(BUILD_DIR)/libgridpath.a
bundle = gridpath-$(version)-$(rust_target)
get_rust = gridpath needs Rust $(call manifest,rust-version) or later: install it from https://rustup.rs
need_cargo = $(if $(shell command -v $(firstword $(CARGO))),,$(error $(get_rust)))

.PHONY: all example test bench install dist header clean always
.DELETE_ON_ERROR:

all: $(archive)

$(archive): $(BUILD_DIR)/gridpath.o
	$(AR) rcs $@ $<

# Cargo knows best what is stale, but `sudo make install` has no cargo, so that goes by dates.
$(BUILD_DIR)/gridpath.o: $(BUILD_DIR)/cargo-ran ;
$(BUILD_DIR)/cargo-ran: $(BUILD_DIR)/build_object Cargo.toml Cargo.lock \
		$(shell find src -name '*.rs') $(if $(filter install,$(MAKECMDGOALS)),,always)
	$(need_cargo)
	$< $(BUILD_DIR)/gridpath.o "$(CARGO_TARGET_DIR)" $(rust_target) $(CARGO) rustc $(CARGO_FLAGS)
	@touch $@

$(BUILD_DIR)/build_object: packaging/build_object.rs
	@mkdir -p $(@D)
	@$(RUSTC) --edition=2024 -o $@ $< || { echo "$(get_rust)" >&2; exit 1; }

$(BUILD_DIR)/check_level: examples/check_level.c examples/level_file.c examples/level_file.h \
		include/gridpath.h $(archive)
	$(CC) $(CFLAGS) -Iinclude $(LDFLAGS) -o $@ $(filter-out %.h,$^)

example: $(BUILD_DIR)/check_level
	$< $(ARGS)

test:
	$(need_cargo)
	$(CARGO) test --features ffi $(CARGO_FLAGS)

bench:
	$(need_cargo)
	$(CARGO) bench --features ffi $(CARGO_FLAGS) --bench speed -- $(ARGS)

header:
	$(need_cargo)
	$(CARGO) check --features header $(CARGO_FLAGS)

install: $(archive)
	install -d "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 644 include/gridpath.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 $(archive) "$(DESTDIR)$(LIBDIR)"
	sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(version)|' \
		packaging/gridpath.pc.in >"$(DESTDIR)$(LIBDIR)/pkgconfig/gridpath.pc"
	chmod 644 "$(DESTDIR)$(LIBDIR)/pkgconfig/gridpath.pc"

dist: $(archive)
	mkdir -p $(BUILD_DIR)/$(bundle)/include $(BUILD_DIR)/$(bundle)/lib
	cp include/gridpath.h $(BUILD_DIR)/$(bundle)/include
	cp $(archive) $(BUILD_DIR)/$(bundle)/lib
	cp LICENSE-APACHE LICENSE-MIT $(BUILD_DIR)/$(bundle)
	tar -czf $(BUILD_DIR)/$(bundle).tar.gz -C $(BUILD_DIR) $(bundle)

clean:
	rm -rf build target
