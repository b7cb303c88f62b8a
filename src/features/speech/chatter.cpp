// Gives people their chances to speak: as a stay begins, when an answer is due, and now and then while they have a
// body. Small talk is only for those who can be seen, so it costs by the bodies and never by the population.

#include "features/scenes/queries.hpp"
#include "features/speech/module.hpp"
#include "features/speech/speaking.hpp"
#include "sim/system.hpp"

namespace populace::speech {
namespace {

/// Play ticks from one round of answers and small talk to the next.
constexpr std::uint32_t round_ticks = 5;
/// About the most bodies that get a chance in one round.
constexpr std::size_t chances_a_round = 16;

class Chatter final : public PersonSystem {
public:
    explicit Chatter(Simulation& sim) : sim_(sim), state_(sim.state), settings_(sim.content.speech) {}

    /// A stay of no length never begins to run, so its line is said here.
    Progress stage_beginning(PersonId id, const Stage& stage) override {
        if (stage.speech.line != none && stage.lasts.constant() && stage.lasts.fixed == 0 &&
            !sim_.abandon_speculation()) {
            speak(sim_, {id}, stage.speech);
        }
        return Progress::running;
    }

    void stay_began(PersonId id) override {
        const Person& person = state_.people[id];
        Prompt prompt = sim_.stage_of(person.top).speech;
        // A guest only listens at first. What someone says to the one whom they came for is no small talk.
        const bool is_pointed = person.top.flags.has(FrameFlag::reacting) || person.top.flags.has(FrameFlag::sought);
        if (person.top.flags.has(FrameFlag::guest)) {
            return;
        }
        if (!is_pointed && (!person.flags.has(PersonFlag::embodied) || row_of(state_.speech.turns, id) != nullptr)) {
            prompt.topic = none;
        }
        if ((prompt.line != none || prompt.topic != none) && !sim_.abandon_speculation()) {
            const bool is_to_player = is_pointed && state_.orders.is_player(scenes::partner_of(state_, id));
            speak(sim_, {id, {}, {}, is_to_player}, prompt);
        }
    }

    PlayTime next_play_tick() const override {
        const PlayTime now = state_.clock.play;
        const bool has_work =
            !state_.speech.turns.empty() || (!settings_.topics.empty() && !state_.sight.bodies.empty());
        return has_work ? now + (round_ticks - (now.count % round_ticks)) : PlayTime::never();
    }

    void play_tick() override {
        if (state_.clock.play.count % round_ticks == 0) {
            end_turns();
            make_small_talk();
        }
    }

    bool allows_speculation() const override { return true; }
    void copy_for_worker(Simulation& worker) const override { worker.systems.make<Chatter>(worker); }

private:
    void end_turns() {
        Array<Turn>& turns = state_.speech.turns;
        const auto is_over = [this](const Turn& turn) { return turn.until <= state_.clock.play; };
        std::erase_if(turns, [&](const Turn& turn) { return is_over(turn) && turn.reply == 0; });
        // An answer adds turns, but none that is over.
        for (auto due = std::ranges::find_if(turns, is_over); due != turns.end();
             due = std::ranges::find_if(turns, is_over)) {
            const Turn turn = *due;
            turns.erase(due);
            const auto topic = std::ranges::find(settings_.topics, turn.reply, &Topic::key);
            if (topic != settings_.topics.end() && turn.to) {
                // Only a player is owed an answer that was lately given, so two lines cannot answer each other for
                // ever.
                speak(sim_, {turn.person, turn.to, turn.subject, state_.orders.is_player(turn.to)},
                      {none, static_cast<std::uint32_t>(topic - settings_.topics.begin())});
            }
        }
    }

    void make_small_talk() {
        const Array<bodies::Body>& bodies = state_.sight.bodies;
        const std::size_t rounds =
            std::max(static_cast<std::size_t>(settings_.every) / round_ticks, bodies.size() / chances_a_round);
        const std::size_t round = state_.clock.play.count / round_ticks;
        for (const bodies::Body& body : settings_.topics.empty() ? std::span<const bodies::Body>{} : bodies) {
            const PersonId id = body.person;
            // The prime keeps neighbours in the files, who are often together, out of step.
            if (body.status != bodies::Body::Status::lent || (round + (std::uint64_t{id.index} * 7919)) % rounds != 0 ||
                row_of(state_.speech.turns, id) != nullptr || state_.people[id].flags.has(PersonFlag::ordered) ||
                state_.orders.talk_of(id, state_.now()) != nullptr) {
                continue;
            }
            const Person& person = state_.people[id];
            const Stage* stage = person.top.activity ? &sim_.stage_of(person.top) : nullptr;
            const bool is_in_it = stage != nullptr && (stage->walks() || person.top.flags.has(FrameFlag::running));
            const std::uint32_t own = is_in_it ? stage->speech.topic : none;
            if (own != none || !person.top.flags.has_any(never_paused)) {
                speak(sim_, {id}, {none, own != none ? own : settings_.usual_topic});
            }
        }
    }

    Simulation& sim_;
    State& state_;
    const Settings& settings_;
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.state.sight.used != 0 && !sim.content.speech.lines.empty()) {
        sim.systems.make<Chatter>(sim);
    }
}

} // namespace populace::speech
