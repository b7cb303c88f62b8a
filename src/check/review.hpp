// What the checks behind `warn_of_likely_mistakes` share, including the `warn` hooks of the features. Each check works
// by archetype (an entry of `[people]`) or on a sample, so that its cost hardly grows with the population.

#pragma once

#include "check/estimates.hpp"
#include "nav/navigator.hpp"

#include <functional>

namespace populace::check {

/// An archetype with one of its options. An option is an activity as those people may do it.
struct Doer {
    const Archetype* archetype;
    const Option* option;
};

/// The loaded world, as each check is given it.
struct Review {
    const Content& content;
    const Map& map;
    const State& state;
    const nav::Navigator& navigator;
    nav::Query& query;
    Report& report;
    Estimator estimator;
    /// For each activity of the files, all who have it, with or without overrides.
    Table<ActivityId, std::vector<Doer>> doers;
    std::set<ActivityId> forced{}; ///< The activities that some activity or rule `forces` on people.
    /// Someone may claim a home or be born in one, so the files do not settle who lives where.
    bool gives_homes = false;

    const Activity& activity_of(const Option& option) const { return content.activities[option.activity]; }
};

/// A set of places, given one by one or by kind, such as those where some people may live or work.
class PlaceSet {
public:
    explicit PlaceSet(const Map& map) : map_(&map) {}

    void add(PlaceId place) { places_.insert(place); }
    void add(const Archetype::Address& address);
    bool has(PlaceId place) const;
    bool empty() const { return places_.empty() && kinds_.empty(); }
    /// Returns true if `test` holds for any place in the set.
    bool any(const std::function<bool(PlaceId)>& test) const;

private:
    const Map* map_;
    std::set<PlaceId> places_;
    std::set<KindId> kinds_;
};

/// Returns true if these people choose the activity, or have it in their schedule or appointments. It is false for
/// those who are only drawn in by others, who need not all be able to come.
bool is_expected(const Doer& doer);
/// Returns true if a schedule, an appointment, a post or forcing may send these people to the activity, whether or not
/// they also choose it.
bool may_be_committed(const Review& review, const Doer& doer);
/// Returns true for a `go` stage other than the walk to where the activity begins. Choosers do not look at its place.
bool is_later_walk(const Activity& activity, const Stage& stage);
/// Returns how many slots of that name the place has, which may be `unlimited`.
std::uint32_t slots_at(const Map& map, PlaceId place, SlotName name);
/// Returns true if some effect or deed of the stage may raise the need, for a positive `sign`, or lower it, for a
/// negative one.
bool may_move(const Review& review, const Stage& stage, std::size_t need, double sign);
/// Returns true if the need falls for these people and nothing restores it, of which `check_needs` warns.
bool is_never_restored(const Review& review, const Archetype& archetype, std::size_t need);
/// Formats a duration as "2h30min", to the nearest minute, or in seconds if that would be zero.
std::string as_duration(Seconds seconds);
/// Returns true if the trigger's condition is never true, or no need can fall under any of its thresholds.
bool never_triggers(const Review& review, const Trigger& trigger);

void check_activities(const Review& review);
void check_destinations(const Review& review);
void check_later_stages(const Review& review);
void check_unread(const Review& review);
void check_people(const Review& review);
void check_minimums(const Review& review);
void check_needs(const Review& review);
void check_ground(const Review& review);
void check_walks(const Review& review, const nav::Navigator& navigator, nav::Query& query);

} // namespace populace::check
