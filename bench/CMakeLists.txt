find_package(fmt REQUIRED)
add_library(populace_scenes STATIC cliff_worlds.cpp hilly_town.cpp levels.cpp measuring.cpp scenes.cpp settlement.cpp)
populace_join_sources(populace_scenes 6)
target_include_directories(populace_scenes PUBLIC .)
target_link_libraries(populace_scenes PUBLIC populace_import)

find_library(POPULACE_DETOUR Detour REQUIRED)
find_library(POPULACE_DETOUR_CROWD DetourCrowd REQUIRED)
add_executable(populace_bench cliffs.cpp crowd.cpp day.cpp doors.cpp edits.cpp frames.cpp ground.cpp main.cpp
  street.cpp ticking.cpp towns.cpp)
target_compile_definitions(populace_scenes PUBLIC POPULACE_REFERENCE_DATA="${POPULACE_REFERENCE_DATA}")
target_link_libraries(populace_bench PRIVATE populace_scenes "${POPULACE_DETOUR_CROWD}" "${POPULACE_DETOUR}" "${POPULACE_RECAST}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(ticking.cpp PROPERTIES COMPILE_OPTIONS "-O3;-mavx2")
endif()

add_executable(populace_frontier_bench frontier.cpp)
target_link_libraries(populace_frontier_bench PRIVATE populace_scenes)

add_executable(populace_ablation_bench ablation.cpp ablation_switches.cpp ablation_worlds.cpp)
target_compile_definitions(populace_ablation_bench PRIVATE POPULACE_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(populace_ablation_bench PRIVATE populace_commands populace_scenes)

if(TARGET populace_viewer)
  add_executable(populace_viewer_bench viewer.cpp)
  target_link_libraries(populace_viewer_bench PRIVATE populace_viewer)
endif()
