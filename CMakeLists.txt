cmake_minimum_required(VERSION 3.25)
project(populace VERSION 0.1.0 LANGUAGES C CXX)

option(POPULACE_TOOLS "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
option(POPULACE_TESTS "Build the tests and benchmarks" OFF)
option(POPULACE_STRICT "Treat warnings as errors" OFF)
set(POPULACE_REFERENCE_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH "Real maps for the tests that use them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # A fused multiply-add rounds differently, which would change results between processors.
  add_compile_options(-ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion $<$<BOOL:${POPULACE_STRICT}>:-Werror>)
endif()

find_path(POPULACE_TOML_INCLUDE toml++/toml.h REQUIRED)
find_path(POPULACE_XXHASH_INCLUDE xxhash.h REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(populace ${library_sources})
add_library(populace::populace ALIAS populace)
target_include_directories(populace PUBLIC include PRIVATE src)
target_include_directories(populace SYSTEM PRIVATE ${POPULACE_TOML_INCLUDE} ${POPULACE_XXHASH_INCLUDE})

if(POPULACE_TOOLS OR POPULACE_TESTS)
  add_subdirectory(tools)
endif()
if(POPULACE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
