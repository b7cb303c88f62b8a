# Two ways not to read the same headers again for each file.

# Compiles the sources of each of a target's folders as one, up to `most` at a time. Most of a file's time goes on the
# same headers as its neighbours', and calls between them can then be inlined. So a name that is private to one file must
# differ from those of the other files in its folder. Other folders do not matter.
function(populace_join_sources target most)
  if(NOT POPULACE_JOIN)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(generated "${source}" GENERATED)
    if(generated)
      continue()
    endif()
    # What the preprocessor is told in one file must not reach the next.
    file(STRINGS "${source}" alone REGEX "^(#if|#define|void\\* operator new)" LIMIT_COUNT 1)
    if(NOT alone)
      get_filename_component(folder "${source}" DIRECTORY)
      # Most features are small, so several are compiled together. Their namespaces keep their names apart.
      string(REGEX REPLACE "/src/features/[^/]+$" "/src/features" group "${folder}")
      get_filename_component(group "${group}" NAME)
      list(LENGTH in_${group} count)
      list(APPEND in_${group} "${source}")
      if(NOT group STREQUAL "features" OR NOT folder STREQUAL previous)
        math(EXPR part "${count} / ${most}")
      endif()
      set(previous "${folder}")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}_${part}")
    endif()
  endforeach()
endfunction()

# Precompiles the standard headers that most files need, and any others that are given.
function(populace_precompile_headers target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <deque> <functional> <map> <memory> <numeric>
    <optional> <set> <span> <string> <unordered_map> <vector> ${ARGN})
endfunction()
