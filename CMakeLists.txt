cmake_minimum_required(VERSION 3.25)
# The version comes from the header. Given here, it would also become that of a parent project that has none.
project(populace DESCRIPTION "The background population of an open world" LANGUAGES C CXX)
include(cmake/read_header.cmake)

option(POPULACE_TOOLS "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
set(POPULACE_VIEWER AUTO CACHE STRING "Build the viewer into the program: ON, OFF, or AUTO if its libraries are there")
option(POPULACE_INSTALL "Add Populace to what is installed" ${PROJECT_IS_TOP_LEVEL})
option(POPULACE_TESTS "Build the tests and benchmarks" OFF)
option(POPULACE_STRICT "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  if(NOT PROJECT_IS_TOP_LEVEL)
    # We inherit a game's flags, and games often turn off exact arithmetic and exceptions.
    add_compile_options(-fno-fast-math -fexceptions)
  endif()
  # A fused multiply-add rounds differently, which would change results between processors.
  add_compile_options(-ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion $<$<BOOL:${POPULACE_STRICT}>:-Werror>)
endif()

include(cmake/libraries.cmake)

if(POPULACE_TOOLS OR POPULACE_TESTS)
  add_subdirectory(tools)
endif()
if(POPULACE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(POPULACE_INSTALL)
  include(cmake/install.cmake)
  include(cmake/csharp.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packages.cmake)
  endif()
endif()
