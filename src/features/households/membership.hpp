// Changes who belongs to which household and who minds whom, and keeps the indexes of both in step. Only the main
// thread may call these.

#pragma once

#include "core/random.hpp"
#include "sim/simulation.hpp"

namespace populace::households {

inline bool is_involved(const State& state, PersonId id) {
    return (state.households.involved[id.index / 64] & bit(id.index % 64)) != 0;
}
inline bool is_adult(const Content& content, const State& state, PersonId id) {
    return state.households.members[id].age >= content.households.adult_at;
}
/// Returns true if the ward's school activity is running or paused.
bool is_in_lessons(const Content& content, const State& state, PersonId ward);

/// Returns an age, a sex and names for someone of that entry, who is as yet in no household.
Member draw_member(const Profile& profile, Random random);
void rebuild_indexes(const Content& content, State& state);

/// Moves the person into a household, which may be `none`. Both households are then in need of `review`.
void transfer(State& state, PersonId id, std::uint32_t household, Part part);
/// Puts the child in the charge of `minder`, or of nobody.
void set_minder(State& state, PersonId ward, PersonId minder, Care care);
/// Gives the household a carer if it has wards, and each ward a minder. `leaving`, who may be none, is passed over.
void appoint_carer(const Content& content, State& state, std::uint32_t household, PersonId leaving);
/// Returns a household that lives at the place and has an adult, or `none`.
std::uint32_t household_at(const Content& content, const State& state, PlaceId home);
/// Returns the first living adult of the household other than `leaving`, or none.
PersonId adult_of(const Content& content, const State& state, std::uint32_t household, PersonId leaving);
/// Sees to the household's children after someone has come, changed or gone. If it has no adult but `leaving`, kin,
/// friends or neighbours take them in.
void review(Simulation& sim, std::uint32_t household, PersonId leaving = {});
/// Puts a newborn who has an age into their parent's household, with its surname. A parent who is in none forms
/// one for a ward, with the `other` parent if there is one.
void join_parent(Simulation& sim, PersonId child, PersonId parent, PersonId other);

/// Ends whatever the person is doing, and starts the option. `goal` is the place at which they stand, or none.
void start_instead(Simulation& sim, PersonId id, std::uint8_t option, PlaceId goal, Reason reason, PersonId other);

} // namespace populace::households
