// Parses floating-point numbers from text, with the same result in any locale. `read_number` returns how many
// characters the number took, or 0 if the text does not start with a number that the type can hold.

#include "core/number_text.hpp"

#include <cmath>

// Our copy of fast_float gets a namespace of its own, so that it cannot clash with another version in the game.
#define fast_float populace_fast_float
#include <fast_float/fast_float.h>
#undef fast_float

namespace populace::inline core {
namespace {

/// fast_float does the reading, because libc++ has no `std::from_chars` for floating-point numbers.
template <class Real> std::size_t read_real(std::string_view text, Real& value) {
    const auto [end, error] = populace_fast_float::from_chars(text.data(), text.data() + text.size(), value);
    const auto length = static_cast<std::size_t>(end - text.data());
    // Versions of fast_float differ in whether they report a number that is out of range, but all of them round it to
    // infinity or to zero. Only text that spells "inf" may give infinity.
    const bool too_large = std::isinf(value) && text.substr(0, length).find_first_of("iI") == std::string_view::npos;
    return error == std::errc::invalid_argument || too_large ? 0 : length;
}

} // namespace

std::size_t read_number(std::string_view text, double& value) { return read_real(text, value); }
std::size_t read_number(std::string_view text, float& value) { return read_real(text, value); }

} // namespace populace::inline core
