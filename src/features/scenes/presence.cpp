// Ties scenes into each person's turn. The kernel calls the `Presence` system as people begin and leave stages, and it
// keeps three things up to date: meetings (people brought together by a `pick` stage, who share the stages marked
// `together`), the casts of scripted scenes, and the list of who is staying at each social place. This file also adds
// all of the feature's systems to the simulation.

#include "features/scenes/casting.hpp"
#include "features/scenes/meetings.hpp"
#include "features/scenes/module.hpp"
#include "features/scenes/offers.hpp"
#include "features/scenes/queries.hpp"
#include "sim/stage_runner.hpp"
#include "sim/system.hpp"

namespace populace::scenes {
namespace {

class Presence final : public PersonSystem {
public:
    explicit Presence(Simulation& sim) : sim_(sim), state_(sim.state) {}

    /// This system runs first, so that the others see a person whose activity is ending as having left their company.
    Position position() const override { return Position::first; }

    Progress stage_beginning(PersonId id, const Stage& stage) override {
        const bool has_company = is_in_scene(state_, id);
        if (has_company && !stage.together) {
            leave_scene(sim_, id);
        }
        if (has_company || !stage.together || is_with_player(sim_.view, id)) {
            return Progress::running;
        }
        // This stage is shared, but the other members have gone. It counts as finished if a shared stay came before it,
        // and as failed otherwise.
        const Frame& frame = state_.people[id].top;
        const std::vector<Stage>& stages = sim_.content.activities[frame.activity].stages;
        const auto is_shared_stay = [](const Stage& each) { return each.together && each.stays(); };
        return std::any_of(stages.begin(), stages.begin() + frame.stage, is_shared_stay)
                   ? Progress::finished
                   : sim_.stages.fail({FailureCause::partner_left});
    }

    void stay_began(PersonId id) override {
        if (const PlaceId place = social_place_of(id); place && !sim_.abandon_speculation()) {
            list_at_place(sim_, id);
            if (sim_.map.admissions[place].staged) {
                cast_those_at(sim_, place, id);
            }
        }
    }

    /// Lists the person but does not cast them, since they get their saved part back once everyone has been restored.
    void stay_restored(PersonId id) override {
        if (social_place_of(id)) {
            list_at_place(sim_, id);
        }
    }

    bool cuts_stay_short(PersonId id, const Stage& stage) const override {
        return stage.together && !is_in_scene(state_, id) && !is_with_player(sim_.view, id);
    }

    /// Gives the members of a meeting the same random stream, so that they stay equally long. The same goes for a group
    /// that has stopped at a smart object.
    std::optional<Random> shared_draw(PersonId id, const Stage& stage) const override {
        const Person& person = state_.people[id];
        const bool with_group = person.flags.has(PersonFlag::grouped) && person.top.flags.has(FrameFlag::drawn);
        if (stage.together ? !is_in_scene(state_, id) : !with_group) {
            return std::nullopt;
        }
        const Company& company = state_.scenes.company[id];
        return Random(sim_.content.seed, Purpose::scene_duration,
                      state_.scenes.rows[stage.together ? company.scene : company.group].draw,
                      person.top.stage + (stage.together ? 0 : std::uint64_t{person.top.place.index} << 8U));
    }

    std::optional<Sharers> sharers_of_stay(PersonId id) const override {
        if (!is_in_scene(state_, id)) {
            return std::nullopt;
        }
        Sharers players = state_.scenes.rows[state_.scenes.company[id].scene].members;
        for (PersonId& other : players) {
            const bool alike = other && state_.people[other].top.flags.has(FrameFlag::running) &&
                               state_.people[other].top.stage == state_.people[id].top.stage;
            if (!alike) {
                other = PersonId{};
            }
        }
        return players;
    }

    /// A meeting cannot wait for one member, so an interrupt aborts that member's activity instead of pausing it.
    bool allows_pause(PersonId id) const override {
        return !is_in_scene(state_, id) && !sim_.stage_of(state_.people[id].top).together;
    }

    void stepping_away(PersonId id) override {
        if (state_.people[id].flags.has(PersonFlag::cast)) {
            leave_cast(sim_, id, false);
        }
    }

    void stage_left(PersonId id) override {
        if (state_.people[id].flags.has(PersonFlag::listed)) {
            unlist_at_place(sim_, id);
        }
    }

    void activity_ending(PersonId id, Outcome outcome) override {
        if (is_in_scene(state_, id)) {
            leave_scene(sim_, id);
        }
        if (state_.people[id].flags.has(PersonFlag::cast)) {
            leave_cast(sim_, id, outcome == Outcome::done);
        }
    }

    bool allows_speculation() const override { return true; }
    void copy_for_worker(Simulation& worker) const override { worker.systems.make<Presence>(worker); }

private:
    /// Returns the place that the person is at if it keeps a list of who is present, and otherwise none.
    PlaceId social_place_of(PersonId id) const {
        const PlaceId place = state_.people[id].at.place;
        return place && sim_.map.admissions[place].social ? place : PlaceId{};
    }

    Simulation& sim_;
    State& state_;
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.content.has_scenes) {
        sim.systems.make<Presence>(sim);
    }
    if (sim.content.has_groups) {
        add_groups(sim);
    }
    if (!sim.content.scripts.empty()) {
        add_director(sim);
    }
}

} // namespace populace::scenes
