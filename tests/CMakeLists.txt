find_package(BZip2 REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
include(GoogleTest)
set(POPULACE_REFERENCE_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH "Real maps for the tests that use them")

file(GLOB test_sources CONFIGURE_DEPENDS
  *.cpp authoring/*.cpp editor/*.cpp ground/*.cpp players/*.cpp import/*.cpp indoors/*.cpp worlds/*.cpp)
add_executable(populace_tests ${test_sources})
target_include_directories(populace_tests PRIVATE . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(populace_tests PRIVATE
  populace_editor populace_import populace_scenes populace_fuzzing
  BZip2::BZip2 nlohmann_json::nlohmann_json ZLIB::ZLIB zstd::libzstd_shared GTest::gmock GTest::gtest_main)
target_compile_definitions(populace_tests PRIVATE
  POPULACE_PROGRAM="$<TARGET_FILE:populace_cli>"
  POPULACE_SOURCE="${PROJECT_SOURCE_DIR}"
  POPULACE_REFERENCE_DATA="${POPULACE_REFERENCE_DATA}")
if(TARGET populace_viewer)
  file(GLOB viewer_tests CONFIGURE_DEPENDS viewer/*.cpp)
  target_sources(populace_tests PRIVATE ${viewer_tests})
  target_link_libraries(populace_tests PRIVATE populace_viewer)
endif()
populace_join_sources(populace_tests 9)
populace_precompile_headers(populace_tests <filesystem> <fmt/format.h> <gmock/gmock.h> <nlohmann/json.hpp>)
# The tests' own code is not worth the time that full optimisation takes to compile.
target_compile_options(populace_tests PRIVATE -O1)
add_dependencies(populace_tests populace_cli)
set(timeout 600)
if(POPULACE_SANITIZE)
  set(timeout 7200)
endif()
gtest_discover_tests(populace_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER -RealTown.*
  PROPERTIES TIMEOUT ${timeout} LABELS googletest)
# These share one slow import, so they run in one process.
add_test(NAME RealTown COMMAND populace_tests --gtest_filter=RealTown.*)
set_tests_properties(RealTown PROPERTIES TIMEOUT ${timeout} LABELS googletest SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")

add_test(NAME Guest.HasNoGlobalsAndNeverPrintsExitsOrStartsAThread
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-guest" "$<TARGET_FILE:populace>")

add_executable(populace_api_example "${PROJECT_SOURCE_DIR}/examples/c/main.c")
set_target_properties(populace_api_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(populace_api_example PRIVATE populace)
add_test(NAME Api.TheExampleInCWalksToTheWell COMMAND populace_api_example)
set_tests_properties(Api.TheExampleInCWalksToTheWell PROPERTIES PASS_REGULAR_EXPRESSION "^arrived at 70,0\n$")

# Built here for the warnings and the lint, which also hold the wrapper to C++17 without exceptions or RTTI.
# scripts/check-packages runs it.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/recast" recast)

add_subdirectory(platforms)
