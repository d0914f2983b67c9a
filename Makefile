# make            build/libgridpath.a; with TARGET=<Rust target>, build/<target>/libgridpath.a
#                 TARGET=auto takes the target from CC and CFLAGS
# make shared     a shared library, linked by CC, in the folder shared/ beside the archive
# make example    check the level that ships, or another with ARGS="..."
# make test       run the tests
# make bench      run the benchmark, with ARGS="..."
# make install    install the header, archive and pkg-config file under DESTDIR and PREFIX
# make dist       a bundle for builds that have no Rust; `make shared dist` adds the shared library
# make header     rewrite include/gridpath.h from the Rust source

TARGET =
BUILD_DIR = build$(if $(TARGET),/$(target_name))
CARGO ?= cargo
RUSTC ?= rustc
CARGO_FLAGS ?=
CARGO_TARGET_DIR ?= target
CFLAGS ?= -O2 -Wall -Wextra -Werror
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

ifeq ($(TARGET),auto)
override TARGET := $(shell $(CC) $(CFLAGS) -E packaging/rust_target.c | \
	tr -d '" \r\n' | sed -n 's/.*rust-target<\(.*\)>.*/\1/p')
$(if $(TARGET),,$(error gridpath knows no Rust target for $(CC) with these flags: name one in TARGET))
endif

# In a published crate's manifest, each dependency has a `version` line too.
manifest = $(firstword $(shell sed -n 's/^$(1) = "\(.*\)"/\1/p' Cargo.toml))
version := $(call manifest,version)
# Until 1.0, each minor version may change the ABI.
abi = $(basename $(version))
rust_target := $(or $(TARGET),$(shell $(RUSTC) -vV 2>/dev/null | sed -n 's/^host: //p'))
comma = ,
target_name = $(subst $(comma),+,$(notdir $(rust_target:.json=)))
archive = $(BUILD_DIR)/libgridpath.a
object = $(BUILD_DIR)/gridpath.o
exports = $(BUILD_DIR)/gridpath.def
bundle = gridpath-$(version)-$(target_name)
bundled_archive = $(if $(filter %-msvc,$(target_name)),gridpath.lib,libgridpath.a)
get_rust = gridpath needs Rust $(call manifest,rust-version) or later: install it from https://rustup.rs
# Without the redirection, GNU make before 4.3 looks for a program called `command`.
need_cargo = $(if $(shell command -v $(firstword $(CARGO)) 2>/dev/null),,$(error $(get_rust)))

# fill_in LIBDIR,INCLUDEDIR: the command that fills in a template of packaging/.
fill_in = sed -e 's|@LIBDIR@|$(1)|' -e 's|@INCLUDEDIR@|$(2)|' -e 's|@VERSION@|$(version)|' \
	-e 's|@ABI@|$(abi)|' -e 's|@ARCHIVE@|$(bundled_archive)|'

shared_dir = $(BUILD_DIR)/shared
ifneq ($(findstring -windows-,$(target_name)),)
shared_file = gridpath-$(subst .,_,$(abi)).dll
shared_flags = $(exports) -Wl,--out-implib=$(shared_dir)/libgridpath.dll.a
else ifneq ($(findstring -apple-,$(target_name)),)
shared_file = libgridpath.$(version).dylib
shared_links = libgridpath.$(abi).dylib libgridpath.dylib
shared_flags = -install_name @rpath/libgridpath.$(abi).dylib -current_version $(version) -compatibility_version $(abi)
else ifneq ($(findstring -android,$(target_name)),)
# Android loads only libraries whose names end in .so.
shared_file = libgridpath.so
shared_flags = -Wl,-soname,$(shared_file)
else
shared_file = libgridpath.so.$(version)
shared_links = libgridpath.so.$(abi) libgridpath.so
shared_flags = -Wl,-soname,libgridpath.so.$(abi)
endif

.PHONY: all shared example test bench install dist header clean always
.DELETE_ON_ERROR:

all: $(archive)

# Cargo knows best what is stale, but `sudo make install` has no cargo, so that goes by dates.
$(archive) $(object): $(BUILD_DIR)/cargo-ran ;
$(BUILD_DIR)/cargo-ran: $(BUILD_DIR)/builder Cargo.toml Cargo.lock build.rs \
		$(shell find src -name '*.rs') $(if $(filter install,$(MAKECMDGOALS)),,always)
	$(need_cargo)
	$< $(object) $(archive) $(exports) $(rust_target) "$(CARGO_TARGET_DIR)" $(CARGO) rustc $(CARGO_FLAGS)
	@touch $@

$(BUILD_DIR)/builder: $(wildcard packaging/builder/*.rs)
	@mkdir -p $(@D)
	@$(RUSTC) --edition=2024 -o $@ packaging/builder/main.rs || { echo "$(get_rust)" >&2; exit 1; }

shared: $(shared_dir)/$(shared_file)

$(shared_dir)/$(shared_file): $(object)
	rm -rf $(@D) && mkdir $(@D)
	$(CC) $(CFLAGS) -shared $(LDFLAGS) -o $@ $< $(shared_flags)
	$(foreach link,$(shared_links),ln -s $(@F) $(@D)/$(link) &&) true

$(BUILD_DIR)/check_level: examples/check_level.c examples/level_file.c examples/level_file.h \
		include/gridpath.h $(archive)
	$(CC) $(CFLAGS) -Iinclude $(LDFLAGS) -o $@ $(filter-out %.h,$^)

example: $(BUILD_DIR)/check_level
	$< $(ARGS)

test:
	$(need_cargo)
	$(CARGO) test --features ffi $(CARGO_FLAGS) $(if $(GRIDPATH_MAPS),-- --include-ignored)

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
	$(call fill_in,$(LIBDIR),$(INCLUDEDIR)) packaging/gridpath.pc.in >"$(DESTDIR)$(LIBDIR)/pkgconfig/gridpath.pc"
	chmod 644 "$(DESTDIR)$(LIBDIR)/pkgconfig/gridpath.pc"

dist: root = $(BUILD_DIR)/$(bundle)
dist: $(archive) $(filter shared,$(MAKECMDGOALS))
	rm -rf $(root)
	mkdir -p $(root)/include $(root)/lib/pkgconfig $(root)/lib/cmake/gridpath
	cp LICENSE-APACHE LICENSE-MIT $(root)
	cp include/gridpath.h $(root)/include
	cp $(archive) $(root)/lib/$(bundled_archive)
	$(if $(filter shared,$^),cp -RP $(shared_dir) $(root))
	$(call fill_in,$${pcfiledir}/..,$${pcfiledir}/../../include) packaging/gridpath.pc.in >$(root)/lib/pkgconfig/gridpath.pc
	$(fill_in) packaging/gridpathConfig.cmake.in >$(root)/lib/cmake/gridpath/gridpathConfig.cmake
	$(fill_in) packaging/gridpathConfigVersion.cmake.in >$(root)/lib/cmake/gridpath/gridpathConfigVersion.cmake
	tar -czf $(root).tar.gz -C $(BUILD_DIR) $(bundle)

clean:
	rm -rf build target
