// The library's assertions. `POPULACE_ASSERT(condition)` states what must be true however the library is used, so it is
// never for bad input. `POPULACE_FAIL(message)` is an assertion that is already known to be false.
//
// With the CMake option `POPULACE_ASSERTS`, a false condition prints its file and line and ends the program. Without
// that option the condition is compiled but not run, so it must have no side effects.

#pragma once

#ifdef POPULACE_ASSERTS

#include <cstdio>
#include <cstdlib>

namespace populace::inline core {

constexpr bool has_asserts = true;

[[noreturn]] inline void fail_assertion(const char* what, const char* file, int line) {
    static_cast<void>(std::fprintf(stderr, "%s:%d: Populace is at fault: %s\n", file, line, what));
    std::abort();
}

} // namespace populace::inline core

#define POPULACE_FAIL(message) ::populace::fail_assertion(message, __FILE__, __LINE__)
#define POPULACE_ASSERT(...) ((__VA_ARGS__) ? void() : POPULACE_FAIL(#__VA_ARGS__))

#else

namespace populace::inline core {

constexpr bool has_asserts = false;

} // namespace populace::inline core

#define POPULACE_FAIL(message) static_cast<void>(message)
#define POPULACE_ASSERT(...) static_cast<void>(sizeof(static_cast<bool>(__VA_ARGS__)))

#endif
