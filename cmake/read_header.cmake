# The public headers are the one source of PROJECT_VERSION, PROJECT_VERSION_MAJOR and populace_functions.
block(PROPAGATE PROJECT_VERSION PROJECT_VERSION_MAJOR populace_functions)
  file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/populace/*.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(text "")
  foreach(header IN LISTS headers)
    file(READ "${header}" part)
    string(APPEND text "${part}")
  endforeach()

  if(NOT text MATCHES "\n#define POPULACE_VERSION ([0-9]+)")
    message(FATAL_ERROR "base.h must define POPULACE_VERSION as a plain number.")
  endif()
  math(EXPR PROJECT_VERSION_MAJOR "${CMAKE_MATCH_1} / 10000")
  math(EXPR minor "${CMAKE_MATCH_1} / 100 % 100")
  math(EXPR patch "${CMAKE_MATCH_1} % 100")
  set(PROJECT_VERSION "${PROJECT_VERSION_MAJOR}.${minor}.${patch}")

  # A declaration starts in the first column. scripts/check-packages compares this list with what the compiler exports.
  string(REGEX MATCHALL "\n([a-z][a-z0-9_ *]*[ *])?populace_[a-z0-9_]+\\(" populace_functions "${text}")
  list(TRANSFORM populace_functions REPLACE "^.*[\n *](populace_[a-z0-9_]+)\\($" "\\1")
endblock()
