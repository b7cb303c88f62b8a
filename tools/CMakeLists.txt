# Builds the populace program from the folders of tools/, with the viewer if its libraries are there.
find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_path(POPULACE_OSMIUM_INCLUDE osmium/version.hpp REQUIRED)
# Debian's librecast-dev and libpolyclipping-dev have no CMake packages.
find_path(POPULACE_RECAST_INCLUDE recastnavigation/Recast.h REQUIRED)
find_library(POPULACE_RECAST Recast REQUIRED)
find_path(POPULACE_CLIPPER_INCLUDE polyclipping/clipper.hpp REQUIRED)
find_library(POPULACE_CLIPPER polyclipping REQUIRED)

# The tools spend their time in the library, so they are not worth the time that -O3 takes to compile.
add_compile_options($<$<CONFIG:Release>:-O2>)

# Generates embedded_FOLDER.cpp, which defines embedded_FOLDER().
function(populace_embed folder pattern)
  set(root "${PROJECT_SOURCE_DIR}/${folder}")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${folder}.cpp")
  file(GLOB files CONFIGURE_DEPENDS "${root}/${pattern}" "${root}/*/${pattern}")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" "-DPATTERN=${pattern}" "-DFUNCTION=embedded_${folder}"
            "-DOUTPUT=${output}" -P "${script}"
    DEPENDS ${files} "${script}"
    COMMENT "Embedding the ${folder}" VERBATIM)
  target_sources(populace_common PRIVATE "${output}")
endfunction()

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(populace_common STATIC ${common_sources})
populace_join_sources(populace_common 12)
populace_embed(schema world.schema.json)
populace_embed(worlds *.toml)
populace_embed(templates *.*)
target_include_directories(populace_common PUBLIC .)
target_link_libraries(populace_common PUBLIC populace fmt::fmt Threads::Threads PRIVATE Iconv::Iconv)

file(GLOB editor_sources CONFIGURE_DEPENDS editor/*.cpp)
add_library(populace_editor STATIC ${editor_sources})
populace_join_sources(populace_editor 12)
target_include_directories(populace_editor SYSTEM PRIVATE ${POPULACE_TOML_INCLUDE})
target_include_directories(populace_editor PRIVATE "${PROJECT_SOURCE_DIR}/src/toml/parser")
target_link_libraries(populace_editor PUBLIC populace_common)

file(GLOB import_sources CONFIGURE_DEPENDS import/*.cpp import/*/*.cpp)
add_library(populace_import STATIC ${import_sources})
populace_join_sources(populace_import 12)
target_include_directories(populace_import SYSTEM
  PRIVATE ${POPULACE_CLIPPER_INCLUDE} ${POPULACE_OSMIUM_INCLUDE} ${POPULACE_RECAST_INCLUDE})
target_link_libraries(populace_import PUBLIC populace_common
  PRIVATE BZip2::BZip2 EXPAT::EXPAT FastFloat::fast_float nlohmann_json::nlohmann_json pugixml::pugixml
  "${POPULACE_CLIPPER}" "${POPULACE_RECAST}" TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader_double
  ZLIB::ZLIB zstd::libzstd_shared)

# The commands are a library, so that a benchmark can measure runs as `sweep` does.
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp report/*.cpp)
list(FILTER command_sources EXCLUDE REGEX "/cli/main\\.cpp$")
add_library(populace_commands STATIC ${command_sources})
populace_join_sources(populace_commands 9)
target_link_libraries(populace_commands PUBLIC populace_editor populace_import
  PRIVATE FastFloat::fast_float nlohmann_json::nlohmann_json)

add_executable(populace_cli cli/main.cpp)
set_target_properties(populace_cli PROPERTIES OUTPUT_NAME populace)
target_link_libraries(populace_cli PRIVATE populace_commands CLI11::CLI11)

if(POPULACE_VIEWER)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(POPULACE_IMGUI QUIET IMPORTED_TARGET GLOBAL imgui)
    pkg_check_modules(POPULACE_SDL QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.20 stb)
  endif()
  if(POPULACE_IMGUI_FOUND AND POPULACE_SDL_FOUND)
    # A studio compiles these sources beside its own ImGui, which may be with C++17.
    file(GLOB inspector_sources CONFIGURE_DEPENDS inspector/*.cpp)
    add_library(populace_inspector STATIC ${inspector_sources})
    set_target_properties(populace_inspector PROPERTIES CXX_STANDARD 17)
    target_link_libraries(populace_inspector PUBLIC populace PkgConfig::POPULACE_IMGUI)

    file(GLOB viewer_sources CONFIGURE_DEPENDS viewer/*.cpp)
    add_library(populace_viewer STATIC ${viewer_sources})
    populace_join_sources(populace_viewer 12)
    target_link_libraries(populace_viewer PUBLIC populace_editor populace_inspector PkgConfig::POPULACE_SDL)
    target_link_libraries(populace_viewer PRIVATE zstd::libzstd_shared)
    target_link_libraries(populace_commands PRIVATE populace_viewer)
    set_source_files_properties(cli/play.cpp PROPERTIES COMPILE_DEFINITIONS POPULACE_HAS_VIEWER)
  elseif(POPULACE_VIEWER STREQUAL AUTO)
    message(STATUS "Building without the viewer, as SDL2, Dear ImGui or stb is missing")
  else()
    message(FATAL_ERROR "The viewer needs SDL2, Dear ImGui and stb. Install them (on Debian: apt-get install "
      "libsdl2-dev libimgui-dev libstb-dev pkgconf), or set POPULACE_VIEWER to OFF.")
  endif()
endif()
