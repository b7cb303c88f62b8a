#pragma once

#include <cstdint>

namespace populace::bodies {

/// The vector instructions that both the processor and the operating system support. Each implies those before it.
enum class VectorSupport : std::uint8_t { baseline, sse4, avx2, avx512 };

/// Asks the processor. Any but x86-64 gives `baseline`.
VectorSupport find_vector_support();

} // namespace populace::bodies
