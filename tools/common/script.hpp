// Playing and recording scripts of a game's inputs, for `--inputs` and `--record`.
#pragma once

#include "common/simulation.hpp"

namespace populace::tools {

/// A script of inputs that a world is playing back.
class Script {
public:
    /// Starts the script. Throws a Failure that lists each line that cannot be parsed.
    Script(const Simulation& simulation, std::string path);
    /// As above, for a script that is in memory. Messages give the file's name.
    Script(const Simulation& simulation, File file);

    populace_replay status() const;
    /// Returns the refused calls and mismatched hashes since the last call of this function. Throws Failure if the
    /// script made a call that could never have worked.
    std::vector<std::string> take_warnings();
    /// Notes how far the script has come. Call it before a load, which makes the library drop the script.
    void suspend();
    /// Plays the rest of the script. The world must be back at the moment of `suspend`. Throws Failure.
    void resume();

private:
    void play();

    const Simulation& simulation_;
    File file_;
    double began_ = 0;       ///< The play time from which the script counts its seconds.
    std::uint32_t left_ = 0; ///< The calls that were still to come at `suspend`.
    std::size_t told_ = 0;
};

/// Returns the inputs recorded so far, as a script.
std::string recorded_inputs(const Simulation& simulation);
/// As `recorded_inputs`, but without the heading and the first check of the hash.
std::string recorded_calls(const Simulation& simulation);
/// Returns the length of the part of a recording whose lines are due at or before a game time.
std::size_t length_until(std::string_view recording, double time);
/// Returns a recording without its checks of the hash.
std::string without_checks(std::string_view recording);
/// Plays a recording that was made under other files, without the lines that name something that this world lacks.
/// Returns the script that is playing.
std::string play_what_fits(const Simulation& simulation, std::string recording);

} // namespace populace::tools
