// Detects which SIMD instruction sets the CPU offers, so that the fastest crowd kernel can be picked at run time.

#pragma once

#include <cstdint>

namespace populace::bodies {

/// The vector instructions that both the processor and the operating system support. Each implies those before it.
enum class VectorSupport : std::uint8_t { baseline, sse4, avx2, avx512 };

/// Queries the processor. Returns `baseline` on anything but x86-64.
VectorSupport find_vector_support();

} // namespace populace::bodies
