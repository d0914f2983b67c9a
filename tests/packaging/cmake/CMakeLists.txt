# A user's project. GIT_URL or SOURCE_DIR says where gridpath is; with neither, it is installed.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES ${LANGUAGE})

if(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(gridpath GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(gridpath)
elseif(SOURCE_DIR)
    add_subdirectory("${SOURCE_DIR}" gridpath)
else()
    find_package(gridpath 0.1 REQUIRED)
endif()

add_executable(game ../job.c)
set_source_files_properties(../job.c PROPERTIES LANGUAGE ${LANGUAGE})
target_link_libraries(game PRIVATE gridpath::gridpath)
