// Lets the game have someone do an activity instantly, where they stand, as when a player presses a button to throw a
// ball. The C API's `populace_perform` calls this. Only the activity's deeds happen (its effects, such as using or
// making goods), and no time passes.

#pragma once

#include "features/deeds/queries.hpp"
#include "sim/simulation.hpp"

namespace populace::host {

/// The reason why an activity cannot be performed instantly.
struct Hindrance {
    /// `takes_them_elsewhere`: a stage goes somewhere or needs someone else. `condition`: the activity's `when` is
    /// false. `no_thing`: it begins with a `fetch`, and nothing in reach can be picked up. `shortage`: its deeds lack
    /// something. `nobody`: it has `with`, and nobody who fits is in reach.
    enum class Kind : std::uint8_t { none, takes_them_elsewhere, condition, no_thing, shortage, nobody };
    Kind kind = Kind::none;
    deeds::Shortage shortage{}; ///< What is lacking, for `Kind::shortage`.
    PersonId partner{};         ///< With whom it would have been done.
};

/// Does all of the activity's deeds at once, with the person's own overrides, and leaves their stack of activities
/// alone. Returns a hindrance of `Kind::none` if it went ahead. Any other result means that nothing has changed.
/// Without a `partner`, an activity that has `with` takes the nearest who fits.
Hindrance perform(Simulation& sim, PersonId id, ActivityId base, PersonId partner);

} // namespace populace::host
