// Builds `ConditionIndex`, the index from what can change to the conditions of rules and interrupts that read it. The
// constructor scans each condition's compiled steps for the people, places, variables and hours that it reads.
// `ConditionWatcher` asks the index after each change. A site is a rule of the world, or a rule at one of its places.

#include "features/rules/readers.hpp"

#include "features/rules/conditions.hpp"

namespace populace::rules {
namespace {

template <class Value> void sort_without_repeats(std::vector<Value>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace

ConditionIndex::ConditionIndex(const Content& content, const Map& map, std::span<const Site> sites)
    : content_(&content), map_(&map) {
    std::uint32_t number = 0;
    for (const Rule& rule : content.rules) {
        add_condition(rule.when, number++);
        if (rule.hours != any_time) {
            hours_.push_back(rule.hours);
        }
    }
    for (const Interrupt& interrupt : content.interrupts) {
        add_condition(interrupt.when, number++);
    }
    for (std::uint32_t row = 0; row < sites.size(); ++row) {
        const Expression& when = content.rules[sites[row].row].when;
        if (sites[row].place && reads(when, Source::place)) {
            sites_.emplace_back(key_of({{}, sites[row].place}), row);
            add_place(when, sites[row].place, 0);
        }
    }
    sort_without_repeats(naming_);
    sort_without_repeats(sites_);
    sort_without_repeats(hours_);
    sort_without_repeats(turns_of_the_day_);
}

/// Indexes a condition under the world, and under each person and place that it names.
void ConditionIndex::add_condition(const Expression& when, std::uint32_t number) {
    turns_each_second_ = !add_turns_of_the_hour(when, turns_of_the_day_) || turns_each_second_;
    if (reads(when, Source::world_vars) || reads(when, Source::dropped_items)) {
        naming_.emplace_back(key_of({}), number);
    }
    for (const Expression::Step& step : when.steps) {
        if (step.op != Op::read || step.fact.subject == 0) {
            continue;
        }
        if (static_cast<Source>(step.fact.source) == Source::place) {
            const PlaceId place(step.fact.subject - 1);
            naming_.emplace_back(key_of({{}, place}), number);
            add_place(when, place, step.fact.subject);
        } else if (const Archetype& archetype = content_->archetypes[ArchetypeId(step.fact.subject - 1)];
                   archetype.count > 0) {
            naming_.emplace_back(key_of({PersonId(archetype.first)}), number);
            names_people_ = true;
        }
    }
}

/// Notes whether `when` may read who is at the place, or its opening hours. `subject` is the `Fact::subject` by which
/// the expression refers to that place: 0 for `place.`, and otherwise the place's row plus 1.
void ConditionIndex::add_place(const Expression& when, PlaceId place, std::uint32_t subject) {
    for (const Expression::Step& step : when.steps) {
        if (step.op != Op::read || static_cast<Source>(step.fact.source) != Source::place ||
            step.fact.subject != subject) {
            continue;
        }
        const auto aspect = static_cast<Aspect>(step.fact.aspect);
        reads_presence_ = reads_presence_ || aspect == Aspect::built_in || aspect == Aspect::role ||
                          aspect == Aspect::part || aspect == Aspect::household;
        if (const ScheduleId hours = map_->admissions[place].hours; aspect == Aspect::built_in && hours != any_time) {
            hours_.push_back(hours);
            reads_opening_hours_ = true;
        }
    }
}

GameTime ConditionIndex::turn_after(GameTime time) const {
    GameTime turn = turns_each_second_ ? time + 1 : GameTime::never();
    for (const ScheduleId hours : hours_) {
        turn = std::min(turn, content_->schedules[hours].at(time).until);
    }
    if (!turns_of_the_day_.empty()) {
        const Seconds second = time.count % day;
        const auto next = std::ranges::upper_bound(turns_of_the_day_, second);
        turn = std::min(turn, time + ((next != turns_of_the_day_.end() ? *next : day) - second));
    }
    return turn;
}

} // namespace populace::rules
