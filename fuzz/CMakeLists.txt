# The tests use these too, so they build with any compiler.
add_library(populace_fuzzing STATIC damage.cpp facts.cpp random_worlds.cpp save_parts.cpp targets.cpp
  unruly_game.cpp)
target_include_directories(populace_fuzzing PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(populace_fuzzing PUBLIC populace_import)
populace_join_sources(populace_fuzzing 6)
target_compile_options(populace_fuzzing PRIVATE -O1)

add_executable(populace_write_corpus write_corpus.cpp)
target_link_libraries(populace_write_corpus PRIVATE populace_fuzzing)
target_compile_options(populace_write_corpus PRIVATE -O1)

add_library(populace_fuzz_entry OBJECT entry.cpp)
target_link_libraries(populace_fuzz_entry PUBLIC populace_fuzzing)

if(POPULACE_FUZZ)
  add_executable(populace_fuzz)
  target_link_libraries(populace_fuzz PRIVATE populace_fuzz_entry -fsanitize=fuzzer)
endif()
