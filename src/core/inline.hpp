// `POPULACE_ALWAYS_INLINE` forces a function to be inlined. It is for functions in hot loops that a compiler would
// otherwise find too large to inline.

#pragma once

#if defined(_MSC_VER)
#define POPULACE_ALWAYS_INLINE __forceinline
#else
#define POPULACE_ALWAYS_INLINE [[gnu::always_inline]] inline
#endif
