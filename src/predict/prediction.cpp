// Counts the rollouts of a forecast. The share of them that agree on a place is not quite the chance that it is right,
// since the model leaves out goods, crowding and other people. So it is corrected, by figures that the calibration in
// tests/queries_test.cpp holds to what happens.

#include "predict/prediction.hpp"

#include "predict/rollout.hpp"

namespace populace::predict {
namespace {

constexpr std::uint32_t rollouts = 32;

/// Plays every rollout. Someone who goes with a companion ends up where the companion's rollout of that number does.
std::array<Whereabouts, rollouts> play_all(const View& view, PersonId id, Seconds time) {
    std::array<Whereabouts, rollouts> ends;
    Rollout own(view, id, time);
    std::map<PersonId, Rollout> companions;
    for (std::uint32_t i = 0; i < rollouts; ++i) {
        Whereabouts& end = ends.at(i) = own.play(i);
        if (!end.companion || view.state.people[end.companion].flags.has(PersonFlag::dead)) {
            continue;
        }
        const Whereabouts other =
            companions.try_emplace(end.companion, view, end.companion, time).first->second.play(i);
        if (other.place != end.place || !other.is_known || end.basis == Basis::order) {
            end = {other.place, {}, Basis::company, other.is_known, end.companion};
        }
    }
    return ends;
}

/// Returns the chance that a place is right, given the share of the rollouts that end there.
double certainty_of(double share, Chooser chooser, Basis basis) {
    if (basis >= Basis::under_way) {
        return (basis == Basis::order ? 0.99 : 0.98) * share;
    }
    switch (chooser) {
    // Voters stray less than their rollouts do, in which no place is ever full, unstaffed or too dear.
    case Chooser::voters: return 0.1 + (0.88 * share);
    case Chooser::lowest_need: return 0.94 * share;
    // The other choosers go by goods, plans or the game, so voting is only a rough model of them.
    default: return 0.75 * share;
    }
}

} // namespace

Prediction predict_whereabouts(const View& view, PersonId id, Seconds time) {
    const Person& person = view.state.people[id];
    if (time <= view.state.now().count) {
        return {person.at.place, person.top.activity, Basis::under_way, {}, 1};
    }
    const std::array<Whereabouts, rollouts> ends = play_all(view, id, time);
    // The place is the commonest, and the activity and the basis are the commonest among those that end there.
    Prediction best{person.home, {}};
    std::pair<std::ptrdiff_t, std::ptrdiff_t> most;
    for (const Whereabouts& end : ends) {
        const auto is_there = [&end](const Whereabouts& other) { return other.is_known && other.place == end.place; };
        const auto is_alike = [&](const Whereabouts& other) {
            return is_there(other) && other.activity == end.activity && other.basis == end.basis;
        };
        const std::pair agreeing(std::ranges::count_if(ends, is_there), std::ranges::count_if(ends, is_alike));
        if (end.is_known && agreeing > most) {
            most = agreeing;
            best = {end.place, end.activity, end.basis, end.companion};
        }
    }
    if (most.first > 0) {
        best.certainty = certainty_of(static_cast<double>(most.first) / rollouts,
                                      view.content.archetypes[person.archetype].chooser, best.basis);
    }
    return best;
}

} // namespace populace::predict
