// Recovers the reasons for a decision that was made before the checkpoint that a rewind loaded.
#pragma once

#include "viewer/rewinder.hpp"

namespace populace::viewer {

/// A save holds no explanations, so after a rewind the library cannot explain an activity that was already under way.
/// The witness is a second copy of the world, which another thread runs up to the moment of that decision.
class Witness {
public:
    /// Call this each frame. It gives the inspector the copy whenever the selected person needs it and it is ready.
    void update(const tools::Simulation& simulation, const Rewinder& rewinder, inspector::Inspector& inspector);
    /// Call this when the timeline has been cut or begun anew, since the same decision may now have other reasons.
    void forget() { sought_ = {}; }
    bool is_working() const { return coming_.valid(); }

private:
    using Decision = std::pair<std::uint64_t, double>; ///< The id of a person, and the time at which they chose.

    Decision sought_{};
    std::future<std::unique_ptr<tools::Simulation>> coming_;
    std::unique_ptr<tools::Simulation> world_;
};

} // namespace populace::viewer
