include("${CMAKE_CURRENT_LIST_DIR}/clang.cmake")
set(CMAKE_SYSTEM_NAME Darwin)
# CMake sets this only when it runs on a Mac.
set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
set(CMAKE_C_COMPILER_TARGET x86_64-apple-macos11)
set(CMAKE_OSX_SYSROOT "${CMAKE_CURRENT_LIST_DIR}")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,-U,dyld_stub_binder")
