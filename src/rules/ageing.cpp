#include "activity/requests.hpp"
#include "economy/deeds.hpp"
#include "economy/social_deeds.hpp"
#include "people/memory.hpp"
#include "people/ties.hpp"
#include "rules/rules.hpp"

namespace populace {
namespace {

/// What time does to each person by themselves: skills fade, goals come and are reached, and they grow up and grow old.
class Ageing final : public Feature {
public:
    explicit Ageing(Executor& run) : run_(run), state_(run.state), settings_(run.definitions.society) {}

    GameTime attend(PersonId id) override {
        const Person& person = state_.people[id];
        Life& life = state_.society.lives[id];
        const GameTime now = state_.now();
        if (person.flags.has(PersonFlag::extra)) {
            return GameTime::never();
        }
        if (now >= life.review) {
            review(id, life);
        }
        if (now >= life.dies) {
            // If the game refuses, or revives them, they get another day.
            life.dies = now + day;
            doom(run_, id, "old_age");
        }
        if (!person.flags.has(PersonFlag::in_stage)) {
            check_goals(id);
        }
        return std::min(life.review, life.dies);
    }

    void activity_ending(PersonId id, Outcome outcome) override {
        const Person& person = state_.people[id];
        if (outcome != Outcome::done || person.top.flags.has(FrameFlag::interrupt)) {
            state_.society.plans[id] = {};
        }
        if (person.at.place && settings_.has_explorers && !person.flags.has(PersonFlag::walking)) {
            learn_of(run_.definitions, state_, id, person.at.place);
        }
    }

    GameTime next_tick() const override {
        const Array<Passage>& passages = state_.society.passages;
        return passages.empty() ? GameTime::never() : std::max(passages.front().time, state_.now() + 1);
    }

private:
    const Character& character_of(PersonId id) const {
        return run_.definitions.cohorts[state_.people[id].cohort].character;
    }

    Ambition::Status status_of(PersonId id, const Ambition& goal) const {
        return static_cast<Ambition::Status>(state_.vars.own.people[id][run_.definitions.vars[goal.var].column]);
    }

    void review(PersonId id, Life& life) {
        life.review = state_.now() + day;
        for (const Skill& skill : settings_.skills) {
            double& level = state_.vars.own.people[id][skill.column];
            level = std::max(level - skill.fades, 0.0);
        }
        find_circles(run_.definitions, state_, id);
        const Character& character = character_of(id);
        if (character.becomes && state_.now().count - life.born >= character.grows_up) {
            add_passage(state_, {Passage::Kind::coming_of_age, state_.now(), known_as(state_, id)});
        }
        for (const std::size_t row : character.goals) {
            consider_goal(id, row);
        }
    }

    /// The draw for a lifelong goal comes out the same each day.
    void consider_goal(PersonId id, std::size_t row) {
        const Ambition& goal = settings_.goals[row];
        if (goal.lifelong && status_of(id, goal) != Ambition::Status::none) {
            return;
        }
        const WorldFacts facts(run_.definitions, state_, id);
        const bool held = status_of(id, goal) == Ambition::Status::held;
        Random random(run_.definitions.seed, Purpose::goal, (row << 32U) | state_.person_serials.number_of(id),
                      goal.lifelong ? 0 : state_.now().count);
        const bool holds = goal.wanted.holds(facts) && (held || (random.unit() < goal.chance && !is_met(goal, facts)));
        set_var(run_, goal.var, {id}, static_cast<double>(holds ? Ambition::Status::held : Ambition::Status::none));
    }

    void check_goals(PersonId id) {
        for (std::size_t row = 0; row < settings_.goals.size(); ++row) {
            const Ambition& goal = settings_.goals[row];
            if (status_of(id, goal) == Ambition::Status::held && is_met(goal, {run_.definitions, state_, id})) {
                set_var(run_, goal.var, {id}, static_cast<double>(Ambition::Status::reached));
                run_.raise(EventKind::goal_reached, id, static_cast<std::uint32_t>(row));
                Deal(run_, goal.deeds, id, state_.people[id].at.place).perform();
            }
        }
    }

    Executor& run_;
    State& state_;
    const SocietySettings& settings_;
};

} // namespace

std::unique_ptr<Feature> make_ageing(Executor& run) { return std::make_unique<Ageing>(run); }

} // namespace populace
