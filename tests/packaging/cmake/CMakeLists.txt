# A user's project. GIT_URL or SOURCE_DIR says where gridpath is; with neither, it is installed.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES ${LANGUAGE})
set(VERSION 0.2 CACHE STRING "The version to ask for")
add_compile_options(${OPTIONS})

# Stands in for a C library, under gridpath as under the game.
if(RUNTIME)
    add_library(runtime OBJECT ${RUNTIME})
    set_target_properties(runtime PROPERTIES C_VISIBILITY_PRESET hidden)
    link_libraries(runtime)
endif()

if(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(gridpath GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(gridpath)
elseif(SOURCE_DIR)
    add_subdirectory("${SOURCE_DIR}" gridpath)
else()
    find_package(gridpath ${VERSION} REQUIRED)
endif()

add_executable(game ../job.c)
set_source_files_properties(../job.c PROPERTIES LANGUAGE ${LANGUAGE})
target_link_libraries(game PRIVATE gridpath::gridpath)
