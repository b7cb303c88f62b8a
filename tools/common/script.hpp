// Playing and recording scripts of a game's inputs, for `--inputs` and `--record`.
#pragma once

#include "common/simulation.hpp"

namespace populace::tools {

/// A script of inputs that a world is playing back.
class Script {
public:
    /// Starts the script. Throws a Failure that lists each line that cannot be parsed.
    Script(const Simulation& simulation, std::string path);

    populace_replay status() const;
    /// Returns the refused calls and mismatched hashes since the last call of this function. Throws Failure if the
    /// script made a call that could never have worked.
    std::vector<std::string> take_warnings();

private:
    const Simulation& simulation_;
    std::string path_;
    std::size_t told_ = 0;
};

/// Returns the inputs recorded so far, as a script.
std::string recorded_inputs(const Simulation& simulation);

} // namespace populace::tools
