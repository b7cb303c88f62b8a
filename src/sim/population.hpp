#pragma once

#include "generate/population.hpp"
#include "sim/roster.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Adds, changes, kills and removes people while the world runs, for the game and for features. Each of those steps
/// calls the matching hook of every `Module`, so that the kernel need not know which tables refer to a person.
class Population : KernelPart {
public:
    explicit Population(Simulation& owner) : KernelPart(owner) {}

    /// Makes one more person, in a vacant row or an added one, and wakes them at the next tick.
    PersonId add_person(const generate::Newcomer& newcomer);
    /// Gives the person another archetype, home or workplace. If any of those differs, their activities are aborted.
    void change_person(PersonId id, generate::Newcomer change);
    /// Kills a living person, whose row stays. `cause` is a position in `Census::causes`.
    void kill(PersonId id, std::uint32_t cause);
    /// Brings a dead person back to life, with freshly drawn needs.
    void revive(PersonId id);
    /// Takes a living visitor out of the world until `bring_back`. They keep their goods, variables and ties.
    void send_away(PersonId id);
    void bring_back(PersonId id);
    /// Takes a person out of the world for good, dead or alive.
    void remove_person(PersonId id);

    /// These two add and remove extras (ambient people), who have no home, work or post and so are in no roster.
    /// `enrol` takes a row that `generate_newcomer` has filled.
    void enrol(PersonId id);
    void remove_unlisted(PersonId id);

    /// Aborts the person's stack of activities, and any frames that an order has suspended.
    void abort_everything(PersonId id);
    /// Rebuilds `residents` and `workers` from the people's rows.
    void rebuild_rosters();
    /// Calls `move()`, which gives the person another home without stopping what they do, and has the lists follow.
    void rehouse(PersonId id, const auto& move) {
        unlist_person(id);
        move();
        list_person(id);
    }
    /// Gives the person another home or workplace if theirs has gone, and leaves what they are doing alone.
    void mend_addresses(PersonId id);

    Roster residents; ///< Who lives at each place. Filled only in a world that has commitments.
    Roster workers;   ///< Who works at each place. Filled only in a world that has commitments.

private:
    /// Adds the person to the rosters and to the systems' indexes, under their present archetype, home and work.
    void list_person(PersonId id);
    /// Undoes `list_person`. It must be called before the person's archetype, home or work changes.
    void unlist_person(PersonId id);
    /// Aborts the person's activities, and clears all else that refers to their archetype's options, such as daily
    /// counts.
    void start_afresh(PersonId id);
    /// Does what death and removal have in common: stops everything, and marks the person as dead.
    void end_life(PersonId id);
    /// Undoes `end_life`.
    void resume_life(PersonId id);
    void apply_change(PersonId id, const generate::Newcomer& change);
};

} // namespace populace::inline sim
