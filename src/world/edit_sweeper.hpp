#pragma once

#include "world/footholds.hpp"

namespace populace::world {

/// Looks after the people whom an edit of the map affects: it reroutes walkers, moves people out of places that have
/// moved, shrunk or gone, and finds new homes and workplaces for them.
///
/// Finding them takes a look at everyone, so it is done in slices. The first is part of the edit, and in all but a
/// large world it covers everyone. Its people go on from exactly where they were. Anyone in a later slice is unseen,
/// and until their turn counts as being as far along their new route as they were along the old.
class EditSweeper {
public:
    explicit EditSweeper(Simulation& sim) : sim_(sim), sweep_(sim.state.edit_sweep), footholds_(sim) {}

    /// Call this just before an edit within those patches. `displaced` places are about to move or go, and `shrunk`
    /// ones to have fewer slots than are taken; both lists are sorted. `for_places` is true for any edit of places.
    void prepare(const nav::Patches& patches, bool for_places, std::span<const PlaceId> displaced = {},
                 std::span<const PlaceId> shrunk = {});
    /// Call this next if the edit can take away the ground under people. `moves_walls` is as `Footholds::note` has it.
    void note_footholds(const nav::Patches& patches, bool moves_walls);
    /// Call this just after the edit.
    void finish();
    /// Takes the next slice of a sweep that is under way.
    void take_slice();

private:
    struct Evicted {
        PersonId person;
        std::vector<SuspendedFrame> frames;
    };

    /// Moves the sweep on through one slice, and calls `look(id)` for each person, which returns the effort that it
    /// took.
    void each_in_slice(const auto& look);
    /// Returns the effort of tracing the person's trip if they are an unseen walker who may pass the patches, or else
    /// 0.
    std::size_t effort_to_reroute(PersonId id, const nav::Patches& patches) const;
    /// Suspends the person's activities, and with `leaves`, has them stand at no place.
    void evict(PersonId id, bool leaves);
    void resume_evicted();
    /// Replaces a home or a workplace that has gone, and sees to someone who stands in an area that has lost its roof.
    void mend(PersonId id);
    void look_before(PersonId id, std::span<const PlaceId> displaced, std::span<const PlaceId> shrunk);
    /// Has a walker go on from `was` if their walk has changed in length. If no route is left, the walk fails there.
    void reroute(PersonId id, const NavPoint& was);
    /// Reroutes a walker of a later slice.
    void reroute_late(PersonId id);

    Simulation& sim_;
    EditSweep& sweep_;
    Footholds footholds_;
    std::vector<std::pair<PersonId, NavPoint>> walkers_; ///< Those of the first slice, and where they were.
    std::vector<Evicted> evicted_;
    std::array<std::uint32_t, 2> slice_{}; ///< The first row of the first slice, and its length.
    bool for_places_ = false;
};

} // namespace populace::world
