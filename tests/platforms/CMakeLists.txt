# A part of the tests, and also a project of its own that needs nothing but the library.
cmake_minimum_required(VERSION 3.25)
project(populace_hashes LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(../.. populace)
endif()
add_executable(populace_hashes hashes.cpp)
target_compile_features(populace_hashes PRIVATE cxx_std_20)
target_link_libraries(populace_hashes PRIVATE populace::populace)
