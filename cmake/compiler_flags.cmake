# The flags that make every compiler give the same results, and the warnings. They reach nothing outside Populace.
include(CheckSymbolExists)

if(MSVC)
  # This is also clang-cl, which takes Microsoft's flags and needs a prefix for its own.
  add_compile_options(/utf-8 /fp:precise /EHsc /bigobj /permissive- $<$<BOOL:${POPULACE_STRICT}>:/WX>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options(/clang:-ffp-contract=off)
  endif()
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  if(NOT PROJECT_IS_TOP_LEVEL)
    # We inherit a game's flags, and games often turn off exact arithmetic and exceptions.
    add_compile_options(-fno-fast-math -fexceptions)
  endif()
  # A fused multiply-add rounds differently, which would change results between processors.
  add_compile_options(-ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion $<$<BOOL:${POPULACE_STRICT}>:-Werror>)
  # So does the x87 unit, which 32-bit x86 uses unless it is told otherwise.
  set(CMAKE_REQUIRED_QUIET ON)
  check_symbol_exists(__i386__ "" POPULACE_IS_X86_32)
  if(POPULACE_IS_X86_32)
    add_compile_options(-msse2 -mfpmath=sse)
  endif()
endif()

if(POPULACE_ASSERTS)
  add_compile_definitions(POPULACE_ASSERTS)
endif()
