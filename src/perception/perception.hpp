#pragma once

#include "activity/executor.hpp"

/// Stimuli, who senses them, and where their reactions take them.
namespace populace {

/// Carries each stimulus to the people in its range, within a budget. The world must have a lookout.
std::unique_ptr<Feature> make_perception(Executor& run);
/// Adds the rules of the stages that go to no place.
void add_seeking(Verbs& verbs);
/// For someone in a reaction: has them aim again if they are after someone who has moved.
void keep_chasing(Executor& run, const Notice& notice);

/// Why an activity cannot be done on the spot.
struct Hindrance {
    enum class Kind : std::uint8_t { none, takes_them_elsewhere, condition, no_thing, shortage };
    Kind kind = Kind::none;
    Shortage shortage{};
};
/// Does all of an activity's deeds at once, beside whatever is on their stack, as for a player's button.
Hindrance perform(Executor& run, PersonId id, ActivityId base);

} // namespace populace
