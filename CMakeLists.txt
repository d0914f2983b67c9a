# Defines gridpath::gridpath, a library that is optimised in every configuration.
cmake_minimum_required(VERSION 3.21)

# A project in C++ alone may have set up no C compiler, or the wrong one.
set(language C)
if(CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_C_COMPILER_LOADED)
    set(language CXX)
endif()
file(READ Cargo.toml manifest)
string(REGEX MATCH "\nversion = \"([0-9.]+)\"" _ "${manifest}")
project(gridpath VERSION ${CMAKE_MATCH_1} LANGUAGES ${language})
include(GNUInstallDirs)
include(packaging/rust_target.cmake)

set(GRIDPATH_RUST_TARGET "" CACHE STRING "Rust target to build for; empty to follow the C compiler")
set(GRIDPATH_CARGO_FLAGS "" CACHE STRING "List of further flags for cargo")
set(GRIDPATH_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Folder that cargo builds in")
set(GRIDPATH_SHARED "" CACHE STRING "ON for a shared library, OFF for a static one; empty to follow BUILD_SHARED_LIBS")
option(GRIDPATH_INSTALL "Install gridpath's header, library and package files" ${PROJECT_IS_TOP_LEVEL})
find_program(GRIDPATH_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
find_program(GRIDPATH_RUSTC rustc PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)

set(builder "${PROJECT_BINARY_DIR}/builder.exe")
file(GLOB builder_sources packaging/builder/*.rs)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml ${builder_sources})
execute_process(
    COMMAND "${GRIDPATH_RUSTC}" --edition=2024 -o "${builder}" packaging/builder/main.rs
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    RESULT_VARIABLE failed)
if(failed OR NOT GRIDPATH_CARGO)
    string(REGEX MATCH "\nrust-version = \"([0-9.]+)\"" _ "${manifest}")
    message(FATAL_ERROR "gridpath needs Rust ${CMAKE_MATCH_1} or later: install it from https://rustup.rs")
endif()

gridpath_rust_target(rust_target ${language})
message(STATUS "gridpath's Rust target: ${rust_target}")

# Runs on every build, since cargo knows best what is stale.
set(object "${PROJECT_BINARY_DIR}/gridpath${CMAKE_${language}_OUTPUT_EXTENSION}")
set(archive_name "${CMAKE_STATIC_LIBRARY_PREFIX}gridpath${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(archive "${PROJECT_BINARY_DIR}/${archive_name}")
set(exports "${PROJECT_BINARY_DIR}/gridpath.def")
get_property(can_be_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
set(is_shared OFF)
if(GRIDPATH_SHARED OR (GRIDPATH_SHARED STREQUAL "" AND BUILD_SHARED_LIBS AND can_be_shared))
    set(is_shared ON)
    # MSVC gives the archive's name to a DLL's import library.
    set(archive "${PROJECT_BINARY_DIR}/gridpath.archive")
endif()
add_custom_target(gridpath_object ALL
    COMMAND "${CMAKE_COMMAND}" -E env "RUSTC=${GRIDPATH_RUSTC}"
        "${builder}" "${object}" "${archive}" "${exports}" "${rust_target}"
        "${GRIDPATH_CARGO_TARGET_DIR}" "${GRIDPATH_CARGO}" rustc ${GRIDPATH_CARGO_FLAGS}
    BYPRODUCTS "${object}" "${archive}" "${exports}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)

if(is_shared)
    # Xcode links nothing without a source to compile, and MSVC takes a DLL's start-up code from one.
    string(TOLOWER "${language}" extension)
    file(CONFIGURE OUTPUT shared.${extension} CONTENT "typedef int gridpath_has_a_source;\n")
    add_library(gridpath SHARED "${PROJECT_BINARY_DIR}/shared.${extension}" "${object}")
    # Until 1.0, each minor version may change the ABI.
    set_target_properties(gridpath PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(WIN32)
        target_sources(gridpath PRIVATE "${exports}")
        set_target_properties(gridpath PROPERTIES
            PREFIX "" RUNTIME_OUTPUT_NAME gridpath-${PROJECT_VERSION_MAJOR}_${PROJECT_VERSION_MINOR})
    endif()
else()
    # The archive is finished, so no archiver or generator has to understand its object.
    set(installed_archive "$<INSTALL_PREFIX>")
    cmake_path(APPEND installed_archive "${CMAKE_INSTALL_LIBDIR}" "${archive_name}")
    add_library(gridpath INTERFACE)
    target_link_libraries(gridpath INTERFACE
        "$<BUILD_INTERFACE:${archive}>" "$<INSTALL_INTERFACE:${installed_archive}>")
endif()
add_library(gridpath::gridpath ALIAS gridpath)
add_dependencies(gridpath gridpath_object)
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
    if(NOT is_shared)
        install(FILES "${archive}" TYPE LIB)
    endif()
endif()
