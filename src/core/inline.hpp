#pragma once

/// Marks a function in a hot loop that a compiler would otherwise find too large to inline.
#if defined(_MSC_VER)
#define POPULACE_ALWAYS_INLINE __forceinline
#else
#define POPULACE_ALWAYS_INLINE [[gnu::always_inline]] inline
#endif
