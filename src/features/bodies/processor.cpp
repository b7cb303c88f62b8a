// Detects which SIMD instruction sets the CPU and the operating system support, by the CPUID instruction on x86-64. The
// crowd kernels use the answer to pick the fastest version of themselves. Other processors report the baseline.

#include "features/bodies/processor.hpp"

#include <array>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#if defined(_MSC_VER)
#include <intrin.h>
#else
#include <cpuid.h>
#endif

namespace populace::bodies {
namespace {

/// Returns what the CPUID instruction leaves in EAX, EBX, ECX and EDX.
std::array<std::uint32_t, 4> cpuid(int leaf) {
    std::array<std::uint32_t, 4> registers{};
#if defined(_MSC_VER)
    __cpuidex(reinterpret_cast<int*>(registers.data()), leaf, 0);
#else
    __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
#endif
    return registers;
}

/// Returns XCR0, whose bits say which registers the operating system saves when it switches threads.
std::uint32_t saved_registers() {
#if defined(_MSC_VER) && !defined(__clang__)
    return static_cast<std::uint32_t>(_xgetbv(0));
#else
    std::uint32_t low = 0; // NOLINT(misc-const-correctness): the instruction writes it.
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
#endif
}

template <unsigned... Bits> bool has_bits(std::uint32_t word) { return (((word >> Bits) & 1U) & ...) != 0; }

} // namespace

VectorSupport find_vector_support() {
    const std::uint32_t basic = cpuid(1)[2];
    // PCLMUL, SSSE3, SSE4.1, SSE4.2 and AES.
    if (!has_bits<1, 9, 19, 20, 25>(basic)) {
        return VectorSupport::baseline;
    }
    // FMA, OSXSAVE, AVX and F16C. The system must also save the XMM and YMM registers, and CPUID must have leaf 7.
    if (!has_bits<12, 27, 28, 29>(basic) || !has_bits<1, 2>(saved_registers()) || cpuid(0)[0] < 7) {
        return VectorSupport::sse4;
    }
    const std::uint32_t extended = cpuid(7)[1];
    // BMI1, AVX2 and BMI2.
    if (!has_bits<3, 5, 8>(extended)) {
        return VectorSupport::sse4;
    }
    // AVX-512 F, DQ, BW and VL. The system must also save the mask and ZMM registers.
    const bool avx512 = has_bits<16, 17, 30, 31>(extended) && has_bits<5, 6, 7>(saved_registers());
    return avx512 ? VectorSupport::avx512 : VectorSupport::avx2;
}

} // namespace populace::bodies

#else

namespace populace::bodies {

VectorSupport find_vector_support() { return VectorSupport::baseline; }

} // namespace populace::bodies

#endif
