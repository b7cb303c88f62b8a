// The two exceptions by which the tools report an error to the user.
#pragma once

#include <stdexcept>

namespace populace::tools {

/// Reports bad input, or an operation that failed. `what()` is the whole message for the user.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reports a mistake in the command line itself.
struct WrongUsage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace populace::tools
