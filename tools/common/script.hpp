#pragma once

#include "common/simulation.hpp"

namespace populace::tools {

/// A script of the game's inputs that a world is playing.
class Script {
public:
    /// Throws a Failure that lists each line that cannot be read.
    Script(const Simulation& simulation, std::string path);

    populace_replay status() const;
    /// The calls that were refused and the hashes that differed since it was last asked.
    /// Throws Failure for a call that could never have worked.
    std::vector<std::string> take_warnings();

private:
    const Simulation& simulation_;
    std::string path_;
    std::size_t told_ = 0;
};

/// What has been recorded so far.
std::string recorded_inputs(const Simulation& simulation);

} // namespace populace::tools
