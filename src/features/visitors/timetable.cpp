// Brings visitors into the world as their hours begin, and takes them out once they have reached their way out. Who
// comes, and in which second, follows from the seed and the time, so nothing is saved but who is away.

#include "features/visitors/module.hpp"
#include "model/census.hpp"
#include "model/facts.hpp"
#include "sim/activity_stack.hpp"
#include "sim/movement.hpp"
#include "sim/population.hpp"
#include "sim/system.hpp"
#include "sim/turns.hpp"

namespace populace::visitors {
namespace {

/// The visitors of one timetable step in over this long, so that they do not all stand on one spot.
constexpr Seconds disembarking = minute;

class Timetables final : public PersonSystem {
public:
    explicit Timetables(Simulation& sim) : sim_(sim), content_(sim.content), state_(sim.state) {
        for (const ArchetypeId id : content_.archetypes.ids()) {
            if (content_.archetypes[id].visits) {
                entries_.push_back(id);
                batch_.reserve(batch_.capacity() + content_.archetypes[id].count);
            }
        }
        leaving_.reserve(batch_.capacity());
        state_.census.individuals.reserve(state_.census.individuals.size() + batch_.capacity());
        if (state_.begun == 0) {
            keep_away_those_not_due();
        }
        has_strays_ = std::ranges::any_of(state_.census.individuals, [this](const Individual& own) {
            return is_away(state_, own.person) && timetable_of(own.person) == nullptr;
        });
    }

    GameTime next_tick() const override {
        const GameTime soon = state_.now() + 1;
        GameTime next = has_strays_ ? soon : GameTime::never();
        for (const ArchetypeId id : entries_) {
            const Schedule& hours = content_.schedules[content_.archetypes[id].visits->hours];
            auto visit = hours.stretch_from(soon.count);
            if (visit && visit->begin + disembarking <= soon.count) {
                visit = visit->end < GameTime::never().count ? hours.stretch_from(visit->end) : std::nullopt;
            }
            if (visit) {
                next = std::min(next, std::max(soon, GameTime::at(visit->begin)));
            }
        }
        return next;
    }

    void tick() override {
        for (const PersonId id : leaving_) {
            if (is_ready_to_leave(id)) {
                // This ends their wait as done, whereas being sent away would abort it.
                sim_.turns.catch_up(id);
                sim_.stack.clear_stack(id);
                sim_.population.send_away(id);
                sim_.events.raise({EventKind::visit_ended, state_.now(), id, {}, state_.people[id].at.place});
            }
        }
        leaving_.clear();
        for (const ArchetypeId id : entries_) {
            let_arrive(id);
        }
        if (std::exchange(has_strays_, false)) {
            bring_back_strays();
        }
    }

    /// Notes a visitor who is ready to leave. They go as the tick ends, since nobody can be taken out in mid-turn.
    GameTime update(PersonId id) override {
        if (!is_departing(id)) {
            return GameTime::never();
        }
        if (is_ready_to_leave(id)) {
            leaving_.push_back(id);
            return state_.now() + 1;
        }
        const GameTime due = state_.commitments[id].active.from;
        return due > state_.now() ? due : GameTime::never();
    }

    void person_listed(PersonId id) override {
        has_strays_ = has_strays_ || (is_away(state_, id) && timetable_of(id) == nullptr);
    }

private:
    const Timetable* timetable_of(PersonId id) const {
        const std::optional<Timetable>& own = content_.archetypes[state_.people[id].archetype].visits;
        return own ? &*own : nullptr;
    }

    bool is_departing(PersonId id) const {
        const Frame& top = state_.people[id].top;
        const Timetable* timetable = timetable_of(id);
        return timetable != nullptr && top.flags.has(FrameFlag::committed) && top.option == timetable->option;
    }

    bool is_ready_to_leave(PersonId id) const {
        return is_departing(id) && !state_.people[id].flags.has(PersonFlag::walking) &&
               state_.commitments[id].active.from <= state_.now();
    }

    /// Returns true if the person makes the visit that begins at that time.
    bool comes(PersonId id, const Timetable& timetable, Seconds begins) const {
        Random random(content_.seed, Purpose::visit, state_.person_serials.number_of(id),
                      static_cast<std::uint64_t>(begins));
        return !sim_.map.admissions[timetable.via].gone && random.unit() < timetable.chance &&
               timetable.when.holds(WorldFacts(content_, sim_.map, state_, id));
    }

    /// Fills `batch_` with the members of the entry that pass the test. The caller may then change the census.
    void gather(ArchetypeId entry, const auto& passes) {
        batch_.clear();
        each_member(content_, state_, entry, [&](PersonId id) {
            if (passes(id)) {
                batch_.push_back(id);
            }
            return true;
        });
    }

    /// As the world begins, only those are in it who are in the middle of a visit.
    void keep_away_those_not_due() {
        const Seconds now = state_.now().count;
        for (const ArchetypeId entry : entries_) {
            const Timetable& timetable = *content_.archetypes[entry].visits;
            const auto visit = content_.schedules[timetable.hours].stretch_from(now);
            gather(entry, [&](PersonId id) {
                return is_alive(state_, id) && !state_.census.is_changed(id) &&
                       !state_.people[id].flags.has(PersonFlag::ordered) &&
                       (!visit || visit->begin > now || !comes(id, timetable, visit->begin));
            });
            for (const PersonId id : batch_) {
                sim_.population.send_away(id);
            }
        }
    }

    void let_arrive(ArchetypeId entry) {
        const Timetable& timetable = *content_.archetypes[entry].visits;
        const Seconds now = state_.now().count;
        const auto visit = content_.schedules[timetable.hours].stretch_from(now);
        if (!visit || visit->begin > now || visit->begin + disembarking <= now) {
            return;
        }
        const Seconds spread = std::min(disembarking, visit->end - visit->begin);
        gather(entry, [&](PersonId id) {
            return (Seconds{id.index} * 7) % spread == now - visit->begin && is_away(state_, id) &&
                   comes(id, timetable, visit->begin);
        });
        for (const PersonId id : batch_) {
            if (state_.people[id].at.place != timetable.via) {
                sim_.movement.put_at(id, sim_.view.navigator.nav_point(timetable.via));
            }
            sim_.population.bring_back(id);
            sim_.events.raise({EventKind::visit_began, state_.now(), id, {}, timetable.via});
        }
    }

    /// Brings back whoever is away but has no timetable, since the game or an edit has taken it from them.
    void bring_back_strays() {
        // Each of them has a record already, so the list does not move.
        for (const Individual& own : state_.census.individuals) {
            const PersonId id = own.person;
            if (is_away(state_, id) && timetable_of(id) == nullptr) {
                sim_.population.bring_back(id);
                sim_.events.raise({EventKind::visit_began, state_.now(), id, {}, state_.people[id].at.place});
            }
        }
    }

    Simulation& sim_;
    const Content& content_;
    State& state_;
    std::vector<ArchetypeId> entries_; ///< Those that have a timetable.
    std::vector<PersonId> batch_;
    std::vector<PersonId> leaving_;
    bool has_strays_ = false;
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.content.has_visitors || std::ranges::count(sim.state.census.individuals, 1, &Individual::away) > 0) {
        sim.systems.make<Timetables>(sim);
    }
}

} // namespace populace::visitors
