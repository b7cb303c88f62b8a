// Applies the passing of time to each person, as part of their turn. Once a game day a person has a review: their
// skills fade, they sort the people they know into circles, they may come of age, and they take up or drop goals. Goals
// are checked between activities, and a person whose life span is over dies of old age. Extras do not age.

#include "features/ageing/module.hpp"
#include "features/deeds/deal.hpp"
#include "features/goods/changes.hpp"
#include "features/society/queries.hpp"
#include "features/society/social_deeds.hpp"
#include "features/society/ties.hpp"
#include "sim/requests.hpp"
#include "sim/system.hpp"

namespace populace::ageing {
namespace {

class Ageing final : public PersonSystem {
public:
    explicit Ageing(Simulation& sim) : sim_(sim), state_(sim.state), settings_(sim.content.society) {}

    GameTime update(PersonId id) override {
        const Person& person = state_.people[id];
        society::Life& life = state_.society.lives[id];
        const GameTime now = state_.now();
        if (person.flags.has(PersonFlag::extra)) {
            return GameTime::never();
        }
        if (now >= life.review) {
            review(id, life);
        }
        if (now >= life.dies) {
            // If the game refuses the death, or revives the person, they live for another day.
            life.dies = now + day;
            doom(sim_, id, "old_age");
        }
        if (!person.flags.has(PersonFlag::in_stage)) {
            check_goals(id);
        }
        return std::min(life.review, life.dies);
    }

private:
    const society::Character& character_of(PersonId id) const {
        return sim_.content.archetypes[state_.people[id].archetype].character;
    }

    society::Ambition::Status status_of(PersonId id, const society::Ambition& goal) const {
        return static_cast<society::Ambition::Status>(state_.vars.own.people[id][sim_.content.vars[goal.var].column]);
    }

    /// Does the person's daily review, and sets the time of the next.
    void review(PersonId id, society::Life& life) {
        life.review = state_.now() + day;
        for (const society::Skill& skill : settings_.skills) {
            double& level = state_.vars.own.people[id][skill.column];
            level = std::max(level - skill.fades, 0.0);
        }
        society::find_circles(sim_.content, state_, id);
        const society::Character& character = character_of(id);
        if (character.becomes && state_.now().count - life.born >= character.grows_up) {
            society::add_life_event(
                state_, {society::LifeEvent::Kind::coming_of_age, state_.now(), society::known_as(state_, id)});
        }
        for (const std::size_t row : character.goals) {
            consider_goal(id, row);
        }
    }

    /// Has the person take up, keep or drop goal number `row`. A lifelong goal is never dropped or taken up again, and
    /// its `chance` comes out the same each day, so that it is in effect drawn once.
    void consider_goal(PersonId id, std::size_t row) {
        const society::Ambition& goal = settings_.goals[row];
        if (goal.lifelong && status_of(id, goal) != society::Ambition::Status::none) {
            return;
        }
        const WorldFacts facts(sim_.content, sim_.map, state_, id);
        const bool held = status_of(id, goal) == society::Ambition::Status::held;
        Random random(sim_.content.seed, Purpose::goal,
                      (std::uint64_t{row} << 32U) | state_.person_serials.number_of(id),
                      goal.lifelong ? 0 : state_.now().count);
        const bool holds = goal.wanted.holds(facts) && (held || (random.unit() < goal.chance && !is_met(goal, facts)));
        goods::set_var(sim_, goal.var, {id},
                       static_cast<double>(holds ? society::Ambition::Status::held : society::Ambition::Status::none));
    }

    /// Marks as reached each goal that the person holds and has met, tells the game, and does the goal's deeds.
    void check_goals(PersonId id) {
        for (std::size_t row = 0; row < settings_.goals.size(); ++row) {
            const society::Ambition& goal = settings_.goals[row];
            if (status_of(id, goal) == society::Ambition::Status::held &&
                is_met(goal, {sim_.content, sim_.map, state_, id})) {
                goods::set_var(sim_, goal.var, {id}, static_cast<double>(society::Ambition::Status::reached));
                sim_.raise(EventKind::goal_reached, id, static_cast<std::uint32_t>(row));
                deeds::Deal(sim_, goal.deeds, id, state_.people[id].at.place).perform();
            }
        }
    }

    Simulation& sim_;
    State& state_;
    const society::SocietySettings& settings_;
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.content.society.used) {
        sim.systems.make<Ageing>(sim);
        add_life_events(sim);
    }
}

} // namespace populace::ageing
