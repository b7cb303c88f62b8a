#include "targets.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

/// libFuzzer calls this. One program serves every target, and POPULACE_FUZZ_TARGET names which.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace populace::testing;
    static const FuzzTarget target = [] {
        const char* name = std::getenv("POPULACE_FUZZ_TARGET");
        const auto found = std::ranges::find(fuzz_targets(), name != nullptr ? name : "", &FuzzTarget::name);
        return found != fuzz_targets().end() ? *found : throw std::invalid_argument("set POPULACE_FUZZ_TARGET");
    }();
    target.run({static_cast<const char*>(static_cast<const void*>(data)), size});
    return 0;
}
