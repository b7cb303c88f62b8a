// Counts who serves at each `staffed` place. Someone serves while they stay at their own workplace in an activity that
// `serves`. That needs no commitment, so it costs nothing in anyone else's turn. The last one to serve does not walk
// out on the customers: the place takes no more in, and they stay on until it is empty or a colleague takes over.

#include "features/posts/module.hpp"
#include "sim/changes.hpp"
#include "sim/need_curves.hpp"
#include "sim/system.hpp"

namespace populace::posts {
namespace {

/// The longest that someone stays on for the last customers.
constexpr Seconds longest_closing_up = 3 * hour;
/// How often they look whether the place has emptied.
constexpr Seconds look_round_every = 2 * minute;

class Servers final : public PersonSystem {
public:
    explicit Servers(Simulation& sim) : sim_(sim), state_(sim.state), posts_(sim.state.posts) {}

    void stay_began(PersonId id) override {
        const Person& person = state_.people[id];
        if (serves(person) && person.work && person.at.place == person.work &&
            sim_.map.admissions[person.work].staffed && !sim_.abandon_speculation()) {
            posts_.serving[id] = person.work;
            ++posts_.staff[person.work];
            note_change(person.work);
        }
    }
    void stay_restored(PersonId id) override { stay_began(id); }

    void stage_left(PersonId id) override {
        if (serves(state_.people[id]) && posts_.serving[id] && !sim_.abandon_speculation()) {
            const PlaceId place = std::exchange(posts_.serving[id], {});
            --posts_.staff[place];
            note_change(place);
        }
    }

    bool stays_on(PersonId id) override {
        Person& person = state_.people[id];
        const PlaceId place = serves(person) ? posts_.serving[id] : PlaceId{};
        if (!place || !is_due_to_leave(id) || sim_.abandon_speculation() || posts_.staff[place] > 1 ||
            !has_customers(id, place)) {
            return false;
        }
        GameTime& since = posts_.closing_up[place];
        if (since == GameTime::never()) {
            since = state_.now();
            state_.place_changes.note(place);
            sim_.changes.presence_changed(place);
        }
        if (state_.now() - since >= longest_closing_up) {
            return false;
        }
        if (person.ends <= state_.now() || person.play_wake != PlayTime::never()) {
            person.ends = state_.now() + look_round_every;
            person.play_wake = PlayTime::never();
        }
        return true;
    }

    bool allows_speculation() const override { return true; }
    void copy_for_worker(Simulation& worker) const override { worker.systems.make<Servers>(worker); }

private:
    bool serves(const Person& person) const {
        return person.top.activity && sim_.content.activities[person.top.activity].serves;
    }

    /// Returns true if the person's stay is over, by its time or by a need, and they have no other to make here.
    bool is_due_to_leave(PersonId id) const {
        const Person& person = state_.people[id];
        const bool is_over =
            person.ends <= state_.now() || person.play_wake <= state_.clock.play ||
            (person.top.option != Option::none && !person.top.flags.has(FrameFlag::committed) &&
             any_crossed(sim_.content.archetypes[person.archetype].options[person.top.option].stops, state_.needs[id]));
        const std::span<const Stage> later =
            std::span(sim_.content.activities[person.top.activity].stages).subspan(person.top.stage + 1U);
        const auto next =
            std::ranges::find_if(later, [](const Stage& stage) { return !stage.stays() || stage.typical > 0; });
        return is_over && !person.flags.has(PersonFlag::asking) && (next == later.end() || !next->stays());
    }

    /// Returns true if anyone else is at the place or on their way. Pupils count, though it is their own workplace. For
    /// someone who lives over the shop only visitors do, since the family does not leave.
    bool has_customers(PersonId id, PlaceId place) const {
        const Person& server = state_.people[id];
        const Occupancy& occupancy = state_.occupancy[place];
        const bool holds_one = server.top.place == place && seat_of(state_, id).name == ordinary;
        if (server.home == place ? occupancy.visitors > 0 : occupancy.taken > (holds_one ? 1U : 0U)) {
            return true;
        }
        // Named slots, such as the one at a counter, are not counted in the occupancy.
        for (std::size_t slot = 0; slot < sim_.map.fitting_of(place).slots.size(); ++slot) {
            const PersonId holder = state_.seating.holders[sim_.map.first_slots[place.index] + slot];
            if (holder && holder != id && !state_.people[holder].top.flags.has(FrameFlag::posted)) {
                return true;
            }
        }
        return !state_.queues.line_at(place).empty();
    }

    void note_change(PlaceId place) {
        posts_.closing_up[place] = GameTime::never();
        state_.place_changes.note(place);
        state_.queues.stir(place);
        sim_.changes.presence_changed(place);
    }

    Simulation& sim_;
    State& state_;
    Posts& posts_;
};

} // namespace

void add_servers(Simulation& sim) {
    if (sim.content.has_servers) {
        sim.systems.make<Servers>(sim);
    }
}

} // namespace populace::posts
