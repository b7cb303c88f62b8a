find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(POPULACE_OSMIUM_INCLUDE osmium/version.hpp REQUIRED)

file(GLOB world_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/worlds/*/*.toml")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded_worlds.cpp")
add_custom_command(OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DWORLDS=${PROJECT_SOURCE_DIR}/worlds" "-DOUTPUT=${embedded}"
          -P "${PROJECT_SOURCE_DIR}/cmake/embed_worlds.cmake"
  DEPENDS ${world_files} "${PROJECT_SOURCE_DIR}/cmake/embed_worlds.cmake"
  COMMENT "Embedding the built-in worlds" VERBATIM)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(populace_common STATIC ${common_sources} "${embedded}")
target_include_directories(populace_common PUBLIC .)
target_link_libraries(populace_common PUBLIC populace fmt::fmt Threads::Threads)

file(GLOB import_sources CONFIGURE_DEPENDS import/*.cpp)
add_library(populace_import STATIC ${import_sources})
target_include_directories(populace_import SYSTEM PRIVATE ${POPULACE_OSMIUM_INCLUDE})
target_link_libraries(populace_import PUBLIC populace_common PRIVATE BZip2::BZip2 EXPAT::EXPAT ZLIB::ZLIB)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(populace_cli ${cli_sources})
set_target_properties(populace_cli PROPERTIES OUTPUT_NAME populace)
target_link_libraries(populace_cli PRIVATE populace_import CLI11::CLI11 nlohmann_json::nlohmann_json)
