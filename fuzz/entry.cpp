// What libFuzzer calls. One program serves every target, and POPULACE_FUZZ_TARGET names which.
#include "core/random.hpp"
#include "targets.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>

namespace populace::testing {
namespace {

const FuzzTarget& chosen_target() {
    static const FuzzTarget target = [] {
        const char* name = std::getenv("POPULACE_FUZZ_TARGET");
        const auto found = std::ranges::find(fuzz_targets(), name != nullptr ? name : "", &FuzzTarget::name);
        return found != fuzz_targets().end() ? *found : throw std::invalid_argument("set POPULACE_FUZZ_TARGET");
    }();
    return target;
}

/// The run of those characters at or after a random position. It may be empty.
std::string_view draw_run(std::string_view text, std::string_view characters, Random& random) {
    const std::size_t within = std::min(text.find_first_of(characters, random.below(text.size())), text.size());
    const std::size_t from = within == text.size() ? within : text.find_last_not_of(characters, within) + 1;
    return text.substr(from, text.find_first_not_of(characters, from) - from);
}

/// Nearly every change of a byte breaks the syntax. This changes a whole number or word, and so gets past it.
std::string reworded(std::string_view text, Random& random) {
    constexpr std::array numbers{"0",   "1",    "-1",   "2",     "0.001",   "0.1",      "0.999",      "32",   "64",
                                 "255", "1000", "3650", "10000", "1000000", "-1000000", "1000000000", "1e12", "nan"};
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";
    const bool number = random.below(2) == 0;
    const std::string_view old = draw_run(text, number ? "0123456789" : letters, random);
    return std::string(text).replace(static_cast<std::size_t>(old.data() - text.data()), old.size(),
                                     number ? numbers.at(random.below(numbers.size()))
                                            : draw_run(text, letters, random));
}

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
    return {static_cast<const char*>(static_cast<const void*>(data)), size};
}

} // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    Random random(seed, Purpose::choice, 0);
    if (chosen_target().name == "save" || random.below(3) == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    const std::string text = reworded(text_of(data, size), random).substr(0, most);
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen_target().run(text_of(data, size));
    return 0;
}

} // namespace populace::testing
