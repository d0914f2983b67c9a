# What the toolchains with no SDK share.
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_FLAGS_INIT "-ffreestanding -fno-stack-protector")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -nostdlib")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-fuse-ld=lld -nostdlib")
