// Raises cue events: outward signs, such as a shiver or a remark, that the game may show and that change nothing. Game
// time is divided into beats. In each period of a cue (its `every`), each person has one beat at which the cue may
// show, and that beat follows from the time alone. So cues need no state, come out the same whoever listens, and cost
// nothing for people whose cue events the game does not listen to.

#include "features/cues/module.hpp"
#include "features/scenes/queries.hpp"
#include "features/speech/speaking.hpp"
#include "sim/need_curves.hpp"
#include "sim/system.hpp"

namespace populace::cues {
namespace {

/// The length of a beat in game seconds. Cues are raised only at multiples of it.
constexpr Seconds beat = 10;

class Cues final : public System {
public:
    Cues(const View& view, Events& events) : view_(view), events_(events) {}

    GameTime next_tick() const override {
        const GameTime now = view_.state.now();
        return events_.wanted(EventKind::cue) ? now + (beat - (now.count % beat)) : GameTime::never();
    }

    void tick() override {
        const Seconds now = view_.state.now().count;
        if (now % beat != 0 || !events_.wanted(EventKind::cue)) {
            return;
        }
        for (std::size_t index = 0; index < view_.content.cues.size(); ++index) {
            const auto beats = static_cast<std::size_t>(view_.content.cues[index].every / beat);
            const auto count = static_cast<std::uint64_t>(now / beat);
            // This beat belongs to the people whose index is `first` modulo `beats`. The large prime keeps people with
            // neighbouring indexes off neighbouring beats, and a fresh offset in each period hides the rhythm.
            const std::uint64_t offset = Random(view_.content.seed, Purpose::cue, index, count / beats).below(beats);
            const auto first = static_cast<std::size_t>(((count % beats * 1'000'003) + offset) % beats);
            events_.each_listened_to(EventKind::cue, first, beats, view_.state.people.size(),
                                     [&](PersonId id) { show(index, id); });
        }
    }

private:
    /// Raises cue number `index` for the person, if its chance comes up and its `when` holds.
    void show(std::size_t index, PersonId id) const {
        const Cue& cue = view_.content.cues[index];
        const State& state = view_.state;
        const Person& person = state.people[id];
        Random random(view_.content.seed, Purpose::cue, (std::uint64_t{index + 1} << 32U) | id.index,
                      state.now().count);
        if (random.unit() >= cue.chance || person.flags.has(PersonFlag::dead)) {
            return;
        }
        // The needs are brought up to date in a copy, because a cue must not change the state.
        std::array<Level, limits::needs> levels{};
        std::ranges::copy(state.needs[id], levels.begin());
        NeedCurves(view_.content, state, id).advance(levels);
        WorldFacts facts(view_.content, view_.map, state, id);
        facts.levels = levels.data();
        facts.place = person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place;
        if (!cue.when.holds(facts)) {
            return;
        }
        const speech::Line* line = cue.line != speech::none ? &view_.content.speech.lines[cue.line] : nullptr;
        const std::uint32_t wording =
            line != nullptr ? line->first + static_cast<std::uint32_t>(random.below(line->count)) : speech::none;
        events_.raise({EventKind::cue, state.now(), id, person.top.activity, facts.place, scenes::partner_of(state, id),
                       static_cast<std::uint32_t>(index), static_cast<double>(wording)});
        if (line != nullptr) {
            events_.raise(speech::said_event(view_, {id}, wording));
        }
    }

    const View& view_;
    Events& events_;
};

} // namespace

void add_systems(Simulation& sim) {
    if (!sim.content.cues.empty()) {
        sim.systems.make<Cues>(sim.view, sim.events);
    }
}

} // namespace populace::cues
