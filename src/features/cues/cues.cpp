#include "features/cues/module.hpp"
#include "features/scenes/queries.hpp"
#include "sim/need_curves.hpp"
#include "sim/system.hpp"

namespace populace::cues {
namespace {

/// Cues fall on multiples of this.
constexpr Seconds beat = 10;

/// Each person has one beat in each period of a cue, which follows from the time alone. So cues need no state,
/// are the same for whoever listens, and cost nothing for people whom nobody listens to.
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
            const auto beats = static_cast<std::uint64_t>(view_.content.cues[index].every / beat);
            const auto count = static_cast<std::uint64_t>(now / beat);
            // A large prime keeps neighbours apart, and a fresh offset each period hides the rhythm.
            const std::uint64_t offset = Random(view_.content.seed, Purpose::cue, index, count / beats).below(beats);
            const std::size_t first = ((count % beats * 1'000'003) + offset) % beats;
            events_.each_listened_to(EventKind::cue, first, beats, view_.state.people.size(),
                                     [&](PersonId id) { show(index, id); });
        }
    }

private:
    void show(std::size_t index, PersonId id) const {
        const Cue& cue = view_.content.cues[index];
        const State& state = view_.state;
        const Person& person = state.people[id];
        Random random(view_.content.seed, Purpose::cue, (std::uint64_t{index + 1} << 32U) | id.index,
                      state.now().count);
        if (random.unit() >= cue.chance || person.flags.has(PersonFlag::dead)) {
            return;
        }
        std::array<Level, limits::needs> levels{};
        std::ranges::copy(state.needs[id], levels.begin());
        NeedCurves(view_.content, state, id).advance(levels);
        WorldFacts facts(view_.content, view_.map, state, id);
        facts.levels = levels.data();
        facts.place = person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place;
        if (cue.when.holds(facts)) {
            events_.raise({EventKind::cue, state.now(), id, person.top.activity, facts.place,
                           scenes::partner_of(state, id), static_cast<std::uint32_t>(index),
                           static_cast<double>(random.below(cue.lines.size()))});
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
