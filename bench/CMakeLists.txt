find_package(fmt REQUIRED)
add_executable(populace_bench day.cpp ticking.cpp)
target_link_libraries(populace_bench PRIVATE populace_common)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(ticking.cpp PROPERTIES COMPILE_OPTIONS "-O3;-mavx2")
endif()

add_executable(populace_street_bench street.cpp)
target_link_libraries(populace_street_bench PRIVATE populace_common)

add_library(populace_scenes STATIC scenes.cpp settlement.cpp)
target_include_directories(populace_scenes PUBLIC .)
target_link_libraries(populace_scenes PUBLIC populace_common)

add_executable(populace_frontier_bench frontier.cpp)
target_link_libraries(populace_frontier_bench PRIVATE populace_scenes)

find_library(POPULACE_DETOUR Detour REQUIRED)
find_library(POPULACE_DETOUR_CROWD DetourCrowd REQUIRED)
add_executable(populace_crowd_bench crowd.cpp)
target_link_libraries(populace_crowd_bench PRIVATE populace_scenes "${POPULACE_DETOUR_CROWD}" "${POPULACE_DETOUR}")

if(TARGET populace_viewer)
  add_executable(populace_viewer_bench viewer.cpp)
  target_link_libraries(populace_viewer_bench PRIVATE populace_viewer)
endif()
