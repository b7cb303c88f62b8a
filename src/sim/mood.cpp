// Works out a person's mood from their needs and the influences on them. The loader turns a stage's varying effects
// into an influence with a channel of its own, and here those count as the activity's doing.

#include "sim/mood.hpp"

#include "sim/need_curves.hpp"

namespace populace::inline sim {
namespace {

/// Returns what an influence of the environment or of a region does to the person's need, per game hour.
double felt_rate(const View& view, PersonId id, std::size_t row, std::size_t need) {
    const Influence& influence = view.content.influences[row];
    if (influence.channel > view.content.regions.size()) {
        return 0;
    }
    const Person& person = view.state.people[id];
    const std::size_t situation = situation_of(view.content.archetypes[person.archetype].trait_set, person.exposure);
    double rate = 0;
    for (const Effect& effect : influence.effects) {
        if (effect.need == need) {
            rate += influence_rate(view.content, view.map, view.state, situation, row, effect);
        }
    }
    return influence.channel == 0 ? rate : rate * view.state.region_strengths[id][influence.channel - 1] / UINT16_MAX;
}

} // namespace

double activity_rate(const View& view, PersonId id, std::size_t need) {
    const Person& person = view.state.people[id];
    const Stage* stage = effective_stage(view.content, person);
    if (stage == nullptr) {
        return 0;
    }
    std::int64_t rate = stage->rates.empty() ? 0 : stage->rates[need];
    if (stage->channel != 0) {
        const std::size_t trait_set = view.content.archetypes[person.archetype].trait_set;
        rate += present_rate(view.content, view.state.history, situation_of(trait_set, person.exposure), stage->channel,
                             need);
    }
    return hourly(rate);
}

Mood mood_of(const View& view, PersonId id) {
    if (view.content.needs.empty() || view.state.people[id].flags.has(PersonFlag::dead)) {
        return {};
    }
    std::array<Level, limits::needs> all{};
    const std::span<Level> levels = std::span(all).first(view.content.needs.size());
    std::ranges::copy(view.state.needs[id], levels.begin());
    NeedCurves(view.content, view.state, id).advance(levels);
    const auto need = static_cast<std::size_t>(std::ranges::min_element(levels) - levels.begin());
    Mood mood{need, level_value(levels[need]), {}};
    double worst = std::min(activity_rate(view, id, need), 0.0);
    for (std::size_t row = 0; row < view.content.influences.size(); ++row) {
        if (const double rate = felt_rate(view, id, row, need); rate < worst) {
            worst = rate;
            mood.influence = row;
        }
    }
    return mood;
}

} // namespace populace::inline sim
