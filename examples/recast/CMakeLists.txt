cmake_minimum_required(VERSION 3.18)
project(village LANGUAGES CXX)

# Populace's own build has the target already.
if(NOT TARGET populace::populace)
  find_package(populace 0.1 REQUIRED)
endif()

add_executable(village bodies.cpp content.cpp ground.cpp level.cpp main.cpp navmesh.cpp)
set_target_properties(village PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_compile_options(village PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-exceptions;-fno-rtti>")
target_link_libraries(village PRIVATE populace::populace)

# Debian's librecast-dev has no CMake package.
find_path(RECAST_INCLUDE recastnavigation/Recast.h REQUIRED)
target_include_directories(village SYSTEM PRIVATE "${RECAST_INCLUDE}")
foreach(name IN ITEMS DetourCrowd Detour Recast)
  find_library(RECAST_${name} ${name} REQUIRED)
  target_link_libraries(village PRIVATE "${RECAST_${name}}")
endforeach()
