#pragma once

#include "generate/population.hpp"
#include "sim/roster.hpp"
#include "sim/simulation.hpp"

namespace populace::inline sim {

/// Adds, changes, kills and removes people while the world runs. Each of those calls the matching hook of every
/// `Module`, so that the kernel need not know which tables refer to a person.
class Population : KernelPart {
public:
    explicit Population(Simulation& owner) : KernelPart(owner) {}

    /// Makes one more person, in a vacant row or a new one, and has them woken at the next tick.
    PersonId add_person(const generate::Newcomer& newcomer);
    /// Gives someone another archetype, home or workplace. They drop all that they were doing.
    void change_person(PersonId id, generate::Newcomer change);
    /// For someone who is alive. `cause` is a position in `Census::causes`.
    void kill(PersonId id, std::uint32_t cause);
    /// For someone who is dead.
    void revive(PersonId id);
    /// Takes someone out of the world for good, dead or alive.
    void remove_person(PersonId id);

    /// These two are for extras, who have no home, work or post and so are in no roster. `enrol` takes a row that
    /// `generate_newcomer` has filled.
    void enrol(PersonId id);
    void remove_unlisted(PersonId id);

    /// Aborts the person's stack, and whatever is suspended for them.
    void abort_everything(PersonId id);
    /// Makes the rosters again from the people.
    void rebuild_rosters();

    Roster residents; ///< These two are filled only in a world that has commitments.
    Roster workers;

private:
    /// Adds someone to the rosters and to the systems' indexes, under their present archetype, home and work.
    void list_person(PersonId id);
    /// Takes them out again. It must come before any change to those.
    void unlist_person(PersonId id);
    /// Leaves nothing that refers to the options of the person's archetype.
    void start_afresh(PersonId id);
    void end_life(PersonId id);
    void apply_change(PersonId id, const generate::Newcomer& change);
};

} // namespace populace::inline sim
