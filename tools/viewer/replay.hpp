// Runs a world through a part of its past again.
#pragma once

#include "common/wrapper.hpp"
#include "viewer/checkpoints.hpp"

namespace populace::viewer {

/// Gives a world the inputs of an excerpt, a checkpoint's worth at a time, and stops it where the excerpt ends.
class Replay {
public:
    /// The world must have just been loaded from the excerpt's first checkpoint. The constructor takes a step of no
    /// length, which makes the calls of that moment. Throws Failure.
    Replay(const tools::Simulation& simulation, Excerpt excerpt);

    /// These two act as the library's calls do, but go no further than the end. They throw Failure.
    void step(double play_seconds);
    bool skip_toward(double time, std::uint32_t budget);

    bool is_over() const { return simulation_.time() >= excerpt_.ends; }
    /// Returns whether the world's hash has differed from the recorded one at a checkpoint.
    bool has_strayed() const;
    double ends() const { return excerpt_.ends; }

private:
    /// Makes sure that the library has every input up to a time.
    void feed_until(double time);

    const tools::Simulation& simulation_;
    Excerpt excerpt_;
    std::size_t next_ = 0; ///< The first checkpoint whose inputs the library has not been given.
    std::string fed_;
    bool strayed_before_ = false; ///< The library forgets its count of hashes whenever it is given a script.
};

} // namespace populace::viewer
