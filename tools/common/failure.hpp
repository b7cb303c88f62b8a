#pragma once

#include <stdexcept>

namespace populace::tools {

/// Bad input, or something that could not be done. The text is the whole message.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The command line itself is wrong.
struct WrongUsage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace populace::tools
