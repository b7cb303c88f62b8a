// Runs the environment forward in a state of its own, and answers each name of an expression either from that state or
// from the real one.

#include "predict/future.hpp"

#include "sim/environment.hpp"
#include "sim/influences.hpp"

namespace populace::predict {

Future::Future(const View& view, PersonId id, Seconds from, Seconds to)
    : view_(view), trait_set_(view.content.archetypes[view.state.people[id].archetype].trait_set),
      real_facts_(view.content, view.map, view.state, id), imagined_facts_(view.content, view.map, imagined_),
      step_(std::max(view.content.climate.tick, 5 * minute)), first_step_(from / step_) {
    imagined_.people.push_back(view.state.people[id]);
    imagined_.environment = view.state.environment;
    imagined_.vars.world = view.state.vars.world;
    imagined_facts_.self = PersonId(0);
    real_facts_.levels = levels_.data();
    moments_.reserve(static_cast<std::size_t>((to / step_) - first_step_ + 1));
    for (Seconds step = first_step_; step <= to / step_; ++step) {
        if (step * step_ > view.state.now().count) {
            imagined_.clock.now = GameTime::at(step * step_);
            update_environment(view.content, view.map, imagined_);
        }
        moments_.push_back({imagined_.environment});
    }
    std::swap(imagined_.environment, moments_.front().environment);
}

void Future::set_time(Seconds time) {
    imagined_.clock.now = GameTime::at(time);
    const std::size_t moment = std::min(static_cast<std::size_t>((time / step_) - first_step_), moments_.size() - 1);
    if (moment != moment_) {
        std::swap(imagined_.environment, moments_[moment_].environment);
        std::swap(imagined_.environment, moments_[moment].environment);
        moment_ = moment;
    }
}

double Future::value(const Expression& expression, PlaceId place) {
    real_facts_.place = place;
    real_facts_.exposure = person().exposure;
    return expression.value(*this);
}

const Future::Rates& Future::rates(Exposure exposure) {
    std::optional<Rates>& known = moments_[moment_].rates.at(static_cast<std::size_t>(exposure));
    if (!known) {
        known.emplace();
        const std::vector<Influence>& influences = view_.content.influences;
        for (std::size_t row = 0; row < influences.size(); ++row) {
            if (influences[row].channel != 0) {
                continue;
            }
            for (const Effect& effect : influences[row].effects) {
                known->at(effect.need) += influence_rate(view_.content, view_.map, imagined_,
                                                         situation_of(trait_set_, exposure), row, effect);
            }
        }
    }
    return *known;
}

double Future::read(Fact fact) const {
    const auto source = static_cast<Source>(fact.source);
    const bool is_own_state =
        source == Source::self && fact.subject == 0 && static_cast<Aspect>(fact.aspect) == Aspect::built_in;
    if (source <= Source::clock || is_own_state) {
        return imagined_facts_.read(fact);
    }
    if (const PlaceId place = is_fact(fact, PlaceFact::open) ? real_facts_.subject_of(fact).place : PlaceId{}) {
        return truth(view_.content.schedules[view_.map.admissions[place].hours].at(imagined_.now()).open);
    }
    return real_facts_.read(fact);
}

} // namespace populace::predict
