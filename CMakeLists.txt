# Defines gridpath::gridpath, a static library that is optimised in every configuration.
cmake_minimum_required(VERSION 3.21)

file(READ Cargo.toml manifest)
string(REGEX MATCH "\nversion = \"([0-9.]+)\"" _ "${manifest}")
project(gridpath VERSION ${CMAKE_MATCH_1} LANGUAGES C)
include(GNUInstallDirs)

set(GRIDPATH_RUST_TARGET "" CACHE STRING "Rust target to build for; empty for this machine")
set(GRIDPATH_CARGO_FLAGS "" CACHE STRING "List of further flags for cargo")
set(GRIDPATH_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Folder that cargo builds in")
option(GRIDPATH_INSTALL "Install gridpath's header, archive and package files" ${PROJECT_IS_TOP_LEVEL})
find_program(GRIDPATH_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
find_program(GRIDPATH_RUSTC rustc PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)

set(builder "${PROJECT_BINARY_DIR}/build_object.exe")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml packaging/build_object.rs)
execute_process(
    COMMAND "${GRIDPATH_RUSTC}" --edition=2024 -o "${builder}" packaging/build_object.rs
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    RESULT_VARIABLE failed)
if(failed OR NOT GRIDPATH_CARGO)
    string(REGEX MATCH "\nrust-version = \"([0-9.]+)\"" _ "${manifest}")
    message(FATAL_ERROR "gridpath needs Rust ${CMAKE_MATCH_1} or later: install it from https://rustup.rs")
endif()

if(GRIDPATH_RUST_TARGET)
    set(rust_target "${GRIDPATH_RUST_TARGET}")
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "For a cross build, set GRIDPATH_RUST_TARGET to a name from `rustup target list`")
else()
    execute_process(
        COMMAND "${GRIDPATH_RUSTC}" --print host-tuple
        OUTPUT_VARIABLE rust_target OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

# Runs on every build, since cargo knows best what is stale.
set(object "${PROJECT_BINARY_DIR}/gridpath${CMAKE_C_OUTPUT_EXTENSION}")
add_custom_target(gridpath_object
    COMMAND "${CMAKE_COMMAND}" -E env "RUSTC=${GRIDPATH_RUSTC}"
        "${builder}" "${object}" "${GRIDPATH_CARGO_TARGET_DIR}" "${rust_target}"
        "${GRIDPATH_CARGO}" rustc ${GRIDPATH_CARGO_FLAGS}
    BYPRODUCTS "${object}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)

add_library(gridpath STATIC "${object}")
add_library(gridpath::gridpath ALIAS gridpath)
add_dependencies(gridpath gridpath_object)
set_target_properties(gridpath PROPERTIES LINKER_LANGUAGE C)
target_include_directories(gridpath INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

if(GRIDPATH_INSTALL)
    set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/gridpath")
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(gridpathConfigVersion.cmake COMPATIBILITY SameMinorVersion)
    install(TARGETS gridpath EXPORT gridpath)
    install(EXPORT gridpath FILE gridpathConfig.cmake NAMESPACE gridpath:: DESTINATION "${package_dir}")
    install(FILES "${PROJECT_BINARY_DIR}/gridpathConfigVersion.cmake" DESTINATION "${package_dir}")
    install(FILES include/gridpath.h TYPE INCLUDE)
endif()
