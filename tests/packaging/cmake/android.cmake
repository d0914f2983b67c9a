include("${CMAKE_CURRENT_LIST_DIR}/clang.cmake")
# CMake's own Android support needs the NDK.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-android21)
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,--entry=main")
string(APPEND CMAKE_SHARED_LINKER_FLAGS_INIT " -Wl,--no-undefined")
