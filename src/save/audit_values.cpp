#include "core/text.hpp"
#include "save/archive.hpp"
#include "save/audit.hpp"
#include "state/saved_names.hpp"

namespace populace {
namespace {

template <class Number>
constexpr bool within(Number value, std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
    return value >= least && value <= most;
}

/// Walks every field, and puts it to the test for its type.
class Auditor : public Archive<Auditor> {
public:
    static constexpr bool reads = false;
    Auditor(const Manifest& manifest, const State& state) : manifest_(&manifest), state_(&state) {}

    /// `fields` serves reading too, so it cannot be const.
    template <class Value> void walk(const Value& value) {
        (*this)(const_cast<Value&>(value)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    }
    static void word(auto /*value*/) {}
    static void count(const auto& /*rows*/, bool /*grows*/) {}

    template <class Value> void field(const char* /*name*/, Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            insist(saved_name(value) != nullptr, "kinds and statuses");
        } else if constexpr (!std::is_same_v<Value, Clock> && !std::is_same_v<Value, Plan>) {
            item(value); // Those two have larger numbers than the rest.
        }
        check(std::as_const(value));
    }

private:
    std::size_t rows(PersonId /*any*/) const { return state_->people.size(); }
    std::size_t rows(SceneId /*any*/) const { return state_->scenes.rows.size(); }
    std::size_t rows(PlaceId /*any*/) const { return manifest_->places.size(); }
    std::size_t rows(ActivityId /*any*/) const { return manifest_->activities.size(); }
    std::size_t rows(AreaId /*any*/) const { return manifest_->areas.size(); }
    std::size_t rows(CohortId /*any*/) const { return manifest_->cohorts.size(); }
    std::size_t rows(FittingId /*any*/) const { return std::max<std::size_t>(manifest_->fittings.size(), 1); }
    /// A spot that is not in use may be of earlier lanes, so `audit_state` looks at those that are.
    static std::size_t rows(EdgeId /*any*/) { return EdgeId::none; }

    template <class Value> static void check(const Value& /*needs_no_more*/) {}
    template <class Tag, class Rep> void check(const Id<Tag, Rep>& id) const {
        insist(!id || id.index < rows(id), "ids");
    }
    // These leave room for arithmetic, and no NaN is within them.
    static void check(float value) { insist(std::abs(value) <= 4 * limits::coordinate, "numbers"); }
    static void check(double value) { insist(std::abs(value) <= 1e15, "numbers"); }
    static void check(std::int64_t value) { insist(within(value, INT64_MIN / 16, INT64_MAX / 16), "numbers"); }

    static void check(const Clock& clock) {
        insist(within(clock.scale, 100, 10'000'000) && within(clock.spare_ns, 0, clock.scale - 1) &&
                   clock.game_ns >= 0 && clock.game_ns / Clock::ns_per_second == clock.now.count &&
                   clock.play_us >= 0 && clock.play_us / Clock::us_per_play_tick == clock.play.count &&
                   clock.now.count <= limits::clock_days * day && clock.play.count <= limits::play_ticks,
               "clock");
    }
    void check(const Environment& environment) const {
        insist(environment.next_tick > state_->now() && environment.weather < manifest_->weathers.size() &&
                   within(environment.light, 0, 1),
               "environment");
    }
    void check(const History& history) const {
        const auto is_rate = [](Rate rate) { return within(rate, -full_level, full_level); };
        insist(within(history.entries, 1U, state_->now().count + 1) && std::ranges::all_of(history.rates, is_rate) &&
                   std::ranges::max(history.starts) <= state_->now(),
               "history of needs");
    }
    void check(const TimeSpent& time) const { insist(time.people <= state_->people.size(), "totals"); }
    void check(const Person& person) const { insist(person.cohort && person.settled <= state_->now(), "people"); }
    static void check(const Spot& spot) { insist(spot.area && spot.spur < unreachable, "positions"); }
    static void check(const Trip& trip) { insist(trip.way < unreachable, "trips"); }
    static void check(const Holdings<Count>& held) {
        const auto is_debt = [](Count count) { return count < 0; };
        insist(std::ranges::none_of(held.people.values, is_debt) && std::ranges::none_of(held.places.values, is_debt),
               "goods");
    }
    void check(const Call& call) const {
        insist(call.kind == CallKind::post ? call.source < manifest_->stations.size() && call.place : call.present == 0,
               "calls");
        insist(call.kind != CallKind::forced || !PersonId(call.source) || call.source < state_->people.size(), "calls");
    }
    static void check(const Rules& rules) {
        insist(rules.sweep_at < std::max<std::size_t>(rules.others.size(), 1) &&
                   rules.sweep_left <= rules.others.size(),
               "rules");
    }
    void check(const Order& order) const {
        // One whose activity has gone with a change of content has only to end.
        insist(within(order.id, 1U, state_->orders.last_id) && order.in_charge <= 1 &&
                   (order.kind != Order::Kind::act || order.activity || order.until <= state_->now()),
               "orders");
    }
    void check(const Request& request) const {
        using enum Request::Kind;
        const bool awaited = request.kind == choice || request.kind == stage || request.kind == walk;
        insist(request.kind == transfer ? request.task <= 1 : request.task == int{awaited}, "requests");
        insist(awaited == (request.expires == GameTime::never()), "requests");
        insist(request.kind != death || request.detail < state_->census.causes.size(), "requests");
        const Transfer& goods = request.transfer;
        insist(request.kind != transfer ||
                   (goods.item < manifest_->items.size() && goods.from && goods.to && goods.count >= 0 &&
                    goods.price >= 0 && std::int64_t{goods.count} * goods.price <= INT32_MAX),
               "requests");
    }
    static void check(const Individual& own) {
        insist(own.origin && saved_name(own.mover().value_or(Mover::library)) != nullptr, "people");
    }
    static void check(const Observer& observer) { insist(observer.radius >= 0 && observer.everyone <= 1, "observers"); }
    static void check(const Obstacle& obstacle) { insist(obstacle.area && within(obstacle.radius, 0, 1), "obstacles"); }
    void check(const Body& body) const {
        const bool lent = body.status == Body::Status::lent;
        insist((!lent || body.area) && within(body.radius, 0, 10) && body.rank < limits::group_members - 1 &&
                   (body.course == Body::no_course || (lent && body.course < state_->sight.courses.size())),
               "bodies");
    }
    static void check(const Course& course) {
        insist(course.count <= course.waypoints.size() && (course.count == 0 || course.next < course.count), "bodies");
    }
    static void check(const Scene& scene) { insist(scene.size <= scene.members.size(), "scenes"); }
    static void check(const Play& play) { insist(play.tuple_count <= play.tuples.size(), "scenes"); }
    void check(const Stimulus& stimulus) const {
        insist(stimulus.area && (stimulus.kind == Stimulus::none || stimulus.kind < manifest_->stimuli.size()) &&
                   (stimulus.item == Stimulus::none || stimulus.item < manifest_->items.size()),
               "stimuli");
    }
    static void check(const Notice& notice) { insist(notice.last.kind != Stimulus::none, "stimuli"); }
    static void check(const Stimuli& stimuli) {
        insist(std::ranges::count(stimuli.waiting, Stimulus::none, &Stimulus::kind) == 0, "stimuli");
    }
    void check(const Thing& thing) const {
        insist(thing.item < manifest_->items.size() && thing.count >= 0 && thing.area && thing.thrown < thing.lands &&
                   thing.id <= state_->things.last_id,
               "things");
    }
    void check(const Things& things) const {
        insist(things.next_expiry > state_->now() && things.next_landing > state_->clock.play, "things");
    }
    void check(const News& news) const { insist(!news.culprit || news.kind < manifest_->stimuli.size(), "news"); }
    static void check(const Plan& plan) { insist(plan.size <= plan.steps.size(), "plans"); }
    static void check(const Passage& passage) {
        insist(passage.kind != Passage::Kind::birth || passage.cohort, "births");
    }
    static void check(const CellEdit& cell) { insist(cell.side >= 0, "cells"); }
    static void check(const LaneEdit& lane) {
        insist(lane.points.size() != 1 && within(lane.width, 0, 1000) && within(lane.length, 0, limits::coordinate),
               "lanes");
    }

    static void check(const Manifest::Ground& ground) { insist(ground.area && ground.fitting, "list of places"); }
    static void check(const Manifest::SavedCohort& cohort) {
        insist(cohort.options.size() <= limits::options && std::ranges::count(cohort.options, ActivityId{}) == 0,
               "list of people");
    }
    void check(const Reckoning::Pledge& pledge) const {
        insist(pledge.person && pledge.item < manifest_->items.size() && pledge.count >= 0, "goods");
    }

    const Manifest* manifest_;
    const State* state_;
};

} // namespace

void refuse_damage(const char* part) {
    throw TextError{cat("this save is damaged, in its ", part, "; use another copy of it")};
}

void audit_edits(const Edits& edits) {
    insist(edits.places.size() <= limits::places, "list of places");
    const Snapshot empty;
    Auditor(empty.manifest, empty.state).walk(edits);
}

void audit_values(const Manifest& manifest, const State& state) { Auditor(manifest, state).walk(state); }

void audit_values(const Manifest& manifest, const State& state, const Reckoning& reckoning) {
    Auditor auditor(manifest, state);
    auditor.walk(manifest);
    auditor.walk(reckoning);
    auditor.walk(state);
}

} // namespace populace
