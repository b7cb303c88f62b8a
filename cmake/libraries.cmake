# Defines populace::populace, which is static, and populace::shared, from one compilation of the sources.

function(populace_find_header variable header name debian_package)
  find_path(${variable} "${header}" DOC "The folder that holds ${header}")
  if(NOT EXISTS "${${variable}}/${header}")
    message(FATAL_ERROR "Populace needs the headers of ${name}, and cannot find ${header}. "
      "Install them (on Debian: apt-get install ${debian_package}), or set ${variable} to the folder that holds it.")
  endif()
endfunction()
populace_find_header(POPULACE_TOML_INCLUDE toml++/toml.h "toml++ 3" libtomlplusplus-dev)
populace_find_header(POPULACE_XXHASH_INCLUDE xxhash.h "xxHash 0.8" libxxhash-dev)
populace_find_header(POPULACE_HIGHWAY_INCLUDE hwy/highway.h "Highway 1" libhwy-dev)
populace_find_header(POPULACE_FAST_FLOAT_INCLUDE fast_float/fast_float.h "fast_float 3.9 or later" libfast-float-dev)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(populace STATIC ${library_sources})
populace_join_sources(populace 26)
populace_precompile_headers(populace)
add_library(populace::populace ALIAS populace)
target_include_directories(populace PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE src)
target_include_directories(populace SYSTEM PRIVATE ${POPULACE_TOML_INCLUDE} ${POPULACE_XXHASH_INCLUDE}
  ${POPULACE_HIGHWAY_INCLUDE} ${POPULACE_FAST_FLOAT_INCLUDE})
# A hidden function cannot be replaced at load time, so position-independent code still inlines it and calls it directly.
set_target_properties(populace PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# What a C++ compiler links and a C compiler does not. A project in C alone has no other way to learn it.
set(populace_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM populace_cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES populace_cxx_runtime)
foreach(library IN LISTS populace_cxx_runtime)
  target_link_libraries(populace INTERFACE "$<$<NOT:$<LINK_LANGUAGE:CXX>>:${library}>")
endforeach()

# Without shared libraries, as in WebAssembly, CMake would make a second static one under the same name.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT has_shared_libraries)
  return()
endif()

add_library(populace_shared SHARED $<TARGET_OBJECTS:populace>)
add_library(populace::shared ALIAS populace_shared)
add_dependencies(populace_shared populace)
target_include_directories(populace_shared INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
set_target_properties(populace_shared PROPERTIES
  OUTPUT_NAME populace EXPORT_NAME shared LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT POPULACE_INSTALL)
  set_target_properties(populace_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Written on every platform, so that the list for Windows is checked on Linux.
list(JOIN populace_functions "\n" exports)
file(CONFIGURE OUTPUT populace.def CONTENT "EXPORTS\n@exports@\n" @ONLY)

# Hidden visibility does not reach instances of the standard library's templates, so the linker has to filter too.
if(WIN32)
  target_sources(populace_shared PRIVATE "${PROJECT_BINARY_DIR}/populace.def")
  if(NOT MINGW)
    # The import library would have the same name as the static one.
    set_target_properties(populace_shared PROPERTIES ARCHIVE_OUTPUT_NAME populace_shared)
  endif()
elseif(APPLE)
  target_link_options(populace_shared PRIVATE "LINKER:-exported_symbol,_populace_*")
else()
  target_link_options(populace_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map")
  set_target_properties(populace_shared PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/exports.map")
endif()
