// The first part of a save's audit, which checks each value by itself: an id is within its table, an enum has a name,
// and a number is finite and in range. It visits the values through the same `fields` functions that save them, so an
// added field is checked with no change here. The sizes of tables come from the manifest (the save's lists of names),
// so no content is needed. A failed `insist` throws a TextError that names the damaged part.

#include "save/audit.hpp"
#include "serial/archive.hpp"

namespace populace::save {
namespace {

/// Visits every field, and runs the overload of `check` for its type.
class Auditor : public Archive<Auditor> {
public:
    static constexpr bool reads = false;
    Auditor(const Manifest& manifest, const State& state) : manifest_(&manifest), state_(&state) {}

    /// Checks a value and all within it. `fields` also serves for reading, so it is not const, but nothing is written.
    template <class Value> void walk(const Value& value) {
        (*this)(const_cast<Value&>(value)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
    }
    /// `Archive` requires these two. The checks need typed fields, so raw words and lengths are ignored.
    static void word(auto /*value*/) {}
    static void count(const auto& /*rows*/, bool /*grows*/) {}

    template <class Value> void field(const char* /*name*/, Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            insist(saved_name(value) != nullptr, "kinds and statuses");
        } else if constexpr (!std::is_same_v<Value, Clock> && !std::is_same_v<Value, society::Plan>) {
            // The members of a `Clock` or a `Plan` may be larger than the general limits on numbers allow.
            item(value); // Those two have larger numbers than the rest.
        }
        check(std::as_const(value));
    }

private:
    /// Each overload returns the size of the table that ids of its type refer to.
    std::size_t rows(PersonId /*any*/) const { return state_->people.size(); }
    std::size_t rows(SceneId /*any*/) const { return state_->scenes.rows.size(); }
    std::size_t rows(PlaceId /*any*/) const { return manifest_->places.size(); }
    std::size_t rows(ActivityId /*any*/) const { return manifest_->activities.size(); }
    std::size_t rows(AreaId /*any*/) const { return manifest_->areas.size(); }
    std::size_t rows(ArchetypeId /*any*/) const { return manifest_->archetypes.size(); }
    std::size_t rows(FittingId /*any*/) const { return std::max<std::size_t>(manifest_->fittings.size(), 1); }
    /// The bodies' audit checks terrains, which a manifest does not list.
    static std::size_t rows(TerrainId /*any*/) { return TerrainId::none; }
    /// So do the audits of buildings and of bodies for these.
    static std::size_t rows(BuildingId /*any*/) { return BuildingId::none; }
    static std::size_t rows(buildings::FlatId /*any*/) { return buildings::FlatId::none; }
    static std::size_t rows(buildings::FurnitureId /*any*/) { return buildings::FurnitureId::none; }

    template <class Value> static void check(const Value& /*needs_no_more*/) {}
    template <class Tag, class Rep> void check(const Id<Tag, Rep>& id) const {
        insist(!id || id.index < rows(id), "ids");
    }
    // These limits leave room for arithmetic without overflow, and a NaN fails them.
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
    void check(const Person& person) const { insist(person.archetype && person.settled <= state_->now(), "people"); }
    static void check(const NavPoint& nav_point) {
        insist(nav_point.area && nav_point.spur < unreachable, "positions");
    }
    static void check(const Trip& trip) { insist(trip.way < unreachable, "trips"); }
    void check(const Request& request) const {
        using enum Request::Kind;
        const bool awaited =
            request.kind == choice || request.kind == stage || request.kind == walk || request.kind == offer;
        insist(request.kind == transfer ? request.task <= 1 : request.task == int{awaited}, "requests");
        insist(awaited == (request.expires == GameTime::never()), "requests");
        insist(request.kind != death || request.detail < state_->census.causes.size(), "requests");
        const goods::Transfer& goods = request.transfer;
        insist(request.kind != transfer ||
                   (goods.item < manifest_->items.size() && goods.from && goods.to && goods.count >= 0 &&
                    goods.price >= 0 && std::int64_t{goods.count} * goods.price <= INT32_MAX),
               "requests");
    }
    static void check(const Individual& own) {
        insist(own.origin && saved_name(own.mover().value_or(bodies::Mover::library)) != nullptr, "people");
    }
    static void check(const CellEdit& cell) { insist(cell.side >= 0, "cells"); }
    static void check(const LaneEdit& lane) {
        insist(lane.points.size() != 1 && within(lane.width, 0, 1000) && within(lane.length, 0, limits::coordinate),
               "lanes");
    }

    static void check(const Manifest::SavedSite& ground) { insist(ground.area && ground.fitting, "list of places"); }
    static void check(const Manifest::SavedArchetype& archetype) {
        insist(archetype.options.size() <= limits::options && std::ranges::count(archetype.options, ActivityId{}) == 0,
               "list of people");
    }
    void check(const DerivedState::ReservedGoods& reservation) const {
        insist(reservation.person && reservation.item < manifest_->items.size() && reservation.count >= 0, "goods");
    }

    const Manifest* manifest_;
    const State* state_;
};

} // namespace

void audit_edits(const Edits& edits) {
    insist(edits.places.size() <= limits::places, "list of places");
    // Edits refer to things by name, so there are no ids to look up.
    const Snapshot empty;
    Auditor(empty.manifest, empty.state).walk(edits);
}

void audit_values(const Manifest& manifest, const State& state) { Auditor(manifest, state).walk(state); }

void audit_values(const Manifest& manifest, const State& state, const DerivedState& derived) {
    Auditor auditor(manifest, state);
    auditor.walk(manifest);
    auditor.walk(derived);
    auditor.walk(state);
}

} // namespace populace::save
