#pragma once

#include "check/estimates.hpp"
#include "nav/navigator.hpp"

#include <functional>

/// What the checks share. Each works by archetype or on a sample, so that their cost hardly grows with the population.
namespace populace::check {

/// An activity on the menu of an archetype.
struct Doer {
    const Archetype* archetype;
    const Option* option;
};

struct Review {
    const Content& content;
    const Map& map;
    const State& state;
    Report& report;
    Estimator estimator;
    /// By base activity, in all its variants.
    Table<ActivityId, std::vector<Doer>> doers;
    std::set<ActivityId> forced{};
    /// Someone may claim a home, or be born in one.
    bool gives_homes = false;

    const Activity& activity_of(const Option& option) const { return content.activities[option.activity]; }
};

/// The places that some people may live or work at, or own.
class Haunts {
public:
    explicit Haunts(const Map& map) : map_(&map) {}

    void add(PlaceId place) { places_.insert(place); }
    void add(const Archetype::Address& address);
    bool has(PlaceId place) const;
    bool empty() const { return places_.empty() && kinds_.empty(); }
    bool any(const std::function<bool(PlaceId)>& test) const;

private:
    const Map* map_;
    std::set<PlaceId> places_;
    std::set<KindId> kinds_;
};

/// False for those who are only drawn in by others, who need not all be able to come.
bool is_expected(const Doer& doer);
/// By a schedule, an appointment, a post or forcing, whether or not they also choose it.
bool may_be_committed(const Review& review, const Doer& doer);
/// How many slots of that name it has, which may be `unlimited`.
std::uint32_t slots_at(const Map& map, PlaceId place, SlotName name);
/// Whether some effect or deed of it may raise the need, given a positive `sign`, or else lower it.
bool may_move(const Review& review, const Stage& stage, std::size_t need, double sign);
/// As "2h30min", to the minute.
std::string as_duration(Seconds seconds);
/// Whether the condition or the thresholds keep it from ever holding.
bool never_triggers(const Review& review, const Trigger& trigger);

void check_activities(const Review& review);
void check_destinations(const Review& review);
void check_people(const Review& review);
void check_minimums(const Review& review);
void check_needs(const Review& review);
void check_ground(const Review& review);
void check_walks(const Review& review, const nav::Navigator& navigator, nav::Query& query);

} // namespace populace::check
