# Nothing here names Loopwright; it comes in as the compiler launcher:
#
#   cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
#     "-DCMAKE_C_COMPILER_LAUNCHER=loopwright;cc" "-DCMAKE_CXX_COMPILER_LAUNCHER=loopwright;cc"
#   cmake --build build && loopwright report build
cmake_minimum_required(VERSION 3.16)
project(grids C CXX)

add_executable(grids src/main.cpp src/columns.cpp src/product.c)
target_compile_features(grids PRIVATE cxx_std_17)
