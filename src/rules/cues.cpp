#include "people/needs.hpp"
#include "rules/rules.hpp"
#include "scenes/scenes.hpp"

namespace populace {
namespace {

/// Cues fall on multiples of this.
constexpr Seconds beat = 10;

/// Each person has one beat in each period of a cue, which follows from the time alone. So cues need no state,
/// are the same for whoever listens, and cost nothing for people whom nobody listens to.
class Cues final : public Feature {
public:
    explicit Cues(Executor& run) : run_(run) {}

    GameTime next_tick() const override {
        const GameTime now = run_.state.now();
        return run_.events.wanted(EventKind::cue) ? now + (beat - (now.count % beat)) : GameTime::never();
    }

    void tick() override {
        const Seconds now = run_.state.now().count;
        if (now % beat != 0 || !run_.events.wanted(EventKind::cue)) {
            return;
        }
        for (std::size_t index = 0; index < run_.definitions.cues.size(); ++index) {
            const auto beats = static_cast<std::uint64_t>(run_.definitions.cues[index].every / beat);
            const auto count = static_cast<std::uint64_t>(now / beat);
            // A large prime keeps neighbours apart, and a fresh offset each period hides the rhythm.
            const std::uint64_t offset = Random(run_.definitions.seed, Purpose::cue, index, count / beats).below(beats);
            const std::size_t first = ((count % beats * 1'000'003) + offset) % beats;
            run_.events.each_listened_to(EventKind::cue, first, beats, run_.state.people.size(),
                                         [&](PersonId id) { show(index, id); });
        }
    }

private:
    void show(std::size_t index, PersonId id) const {
        const Cue& cue = run_.definitions.cues[index];
        const State& state = run_.state;
        const Person& person = state.people[id];
        Random random(run_.definitions.seed, Purpose::cue, ((index + 1) << 32U) | id.index, state.now().count);
        if (random.unit() >= cue.chance || person.flags.has(PersonFlag::dead)) {
            return;
        }
        std::array<Level, limits::needs> levels{};
        std::ranges::copy(state.needs[id], levels.begin());
        NeedCurves(run_.definitions, state, id).advance(levels);
        WorldFacts facts(run_.definitions, state, id);
        facts.levels = levels.data();
        facts.place = person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place;
        if (cue.when.holds(facts)) {
            run_.events.raise({EventKind::cue, state.now(), id, person.top.activity, facts.place, partner_of(state, id),
                               static_cast<std::uint32_t>(index), static_cast<double>(random.below(cue.lines.size()))});
        }
    }

    Executor& run_;
};

} // namespace

std::unique_ptr<Feature> make_cues(Executor& run) { return std::make_unique<Cues>(run); }

} // namespace populace
