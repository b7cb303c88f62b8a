// Has someone do an activity instantly, where they stand, as when a player presses a button to throw a ball. The C
// API's `populace_perform` calls this. It first checks that the activity can be done, without changing anything. Then
// it runs each stage's deeds (its effects, such as using or making goods) and shows a gesture. The person's own stack
// of activities carries on undisturbed.

#include "features/host/performing.hpp"

#include "features/deaths/queries.hpp"
#include "features/deeds/deal.hpp"
#include "features/deeds/work.hpp"
#include "features/pursuit/queries.hpp"
#include "features/speech/speaking.hpp"
#include "features/things/queries.hpp"
#include "features/things/things.hpp"
#include "model/census.hpp"
#include "sim/need_curves.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::host {
namespace {

/// Returns the nearest dropped item that the `fetch` stage wants and that the person can reach without moving, or null.
const things::Thing* thing_at_hand(const Simulation& sim, PersonId id, const things::Fetch& fetch) {
    const Pose own = pose_of(sim.view, id);
    return things::nearest_thing(sim.state.things, fetch.items, own.point, own.area, things::arms_length,
                                 [](const things::Thing& /*any*/) { return true; });
}

/// Returns where the deeds are done. A player is at whatever place they stand in.
PlaceId place_of_deed(const Simulation& sim, PersonId id, const Activity& activity) {
    const Person& person = sim.state.people[id];
    if (activity.for_players) {
        return pursuit::place_around(sim.view, id);
    }
    return person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place;
}

/// Returns `wanted` if they fit the activity's `with` and are in reach or, without one, the nearest who does.
PersonId partner_in_reach(Simulation& sim, const society::VisitSettings& settings, WorldFacts facts, PersonId wanted) {
    const pursuit::Standpoint own = pursuit::standpoint_of(sim.view, facts.self);
    Array<std::uint32_t> near;
    if (wanted) {
        near.push_back(wanted.index);
    } else {
        sim.body_lod->gather(own.point, settings.within, near, true);
        sim.body_lod->gather_bound_for(own.building ? sim.map.buildings.rows[own.building].door : own.point, 0, near);
        for (const bodies::Body& body : sim.state.sight.bodies) {
            near.push_back(body.person.index);
        }
        std::ranges::sort(near);
    }
    PersonId best;
    float least = HUGE_VALF;
    for (const std::uint32_t row : near) {
        const PersonId other = facts.partner = PersonId(row);
        const bool is_there = settings.among == society::VisitSettings::Among::dead
                                  ? deaths::is_at_hand(sim.state, other, facts.self)
                                  : is_alive(sim.state, other);
        const bool is_listed =
            (!settings.listed || std::ranges::binary_search(*settings.listed, sim.state.people[other].archetype)) &&
            (settings.among != society::VisitSettings::Among::players || sim.state.orders.is_player(other));
        if (other == facts.self || !is_there || !is_listed || !settings.with.holds(facts)) {
            continue;
        }
        if (const pursuit::Standpoint theirs = pursuit::standpoint_of(sim.view, other);
            norm(theirs.point - own.point) < least &&
            pursuit::is_within_reach(sim.view, own, theirs, settings.within)) {
            least = norm(theirs.point - own.point);
            best = other;
        }
    }
    return best;
}

/// Returns why the person cannot perform the activity, or a hindrance of `Kind::none` if they can. Either has the
/// partner.
Hindrance hindrance_to(Simulation& sim, PersonId id, const Activity& activity, PlaceId place, PersonId partner) {
    if (!std::ranges::all_of(activity.stages, [](const Stage& stage) {
            return stage.verb->can_be_cut_short || things::fetch_of(stage) != nullptr;
        })) {
        return {Hindrance::Kind::takes_them_elsewhere};
    }
    // A refusal must change nothing, so the needs are brought up to date in a copy.
    std::array<Level, limits::needs> levels{};
    std::ranges::copy(sim.state.needs[id], levels.begin());
    NeedCurves(sim.content, sim.state, id).advance(levels);
    WorldFacts facts(sim.content, sim.map, sim.state, id);
    facts.levels = levels.data();
    facts.place = place;
    if (!activity.when.holds(facts)) {
        return {Hindrance::Kind::condition};
    }
    facts.partner = activity.choosing ? partner_in_reach(sim, *activity.choosing, facts, partner) : partner;
    if (activity.choosing && !facts.partner) {
        return {Hindrance::Kind::nobody};
    }
    if (const things::Fetch* first = things::fetch_of(activity.stages.front())) {
        const things::Thing* thing = thing_at_hand(sim, id, *first);
        const deeds::Deeds none;
        if (thing == nullptr || deeds::Dealing(facts, none).room({id}, thing->item) == 0) {
            return {Hindrance::Kind::no_thing};
        }
    }
    const deeds::Shortage shortage =
        activity.demands == Stage::none ? deeds::Shortage{}
                                        : deeds::Dealing(facts, activity.stages[activity.demands].deeds).shortage(true);
    return {shortage ? Hindrance::Kind::shortage : Hindrance::Kind::none, shortage, facts.partner};
}

/// Raises `action_started`, and has the person's body, if they have one, play the animation of the activity's first
/// stay as a gesture. That lasts as long as the stay would, up to a minute of play.
void show_deed(Simulation& sim, PersonId id, ActivityId activity, PersonId partner) {
    const std::vector<Stage>& stages = sim.content.activities[activity].stages;
    const auto stay = std::ranges::find_if(stages, &Stage::stays);
    const Person& person = sim.state.people[id];
    const auto position = static_cast<std::uint32_t>(stay == stages.end() ? 0 : stay - stages.begin());
    sim.events.raise({EventKind::action_started, sim.state.now(), id, activity, person.at.place, partner, position});
    if (stay != stages.end() && person.flags.has(PersonFlag::embodied)) {
        const double seconds = stay->play_time ? stay->lasts.fixed : stay->typical / sim.state.clock.game_per_play();
        bodies::find_body(sim.state.sight.bodies, id)->aside = {
            sim.state.clock.play + static_cast<std::int64_t>(std::min(seconds, 60.0) * play_ticks_per_second),
            stay->animation_look,
            0,
            {}};
    }
}

} // namespace

Hindrance perform(Simulation& sim, PersonId id, ActivityId base, PersonId partner) {
    const ActivityId own = own_way(sim.content, sim.state.people[id], base);
    const Activity& activity = sim.content.activities[own];
    const PlaceId place = place_of_deed(sim, id, activity);
    const Hindrance hindrance = hindrance_to(sim, id, activity, place, partner);
    if (hindrance.kind != Hindrance::Kind::none) {
        return hindrance;
    }
    sim.turns.catch_up(id);
    if (hindrance.partner) {
        sim.turns.catch_up(hindrance.partner);
    }
    // A failed fetch, or a failed stage that is not optional, skips the rest. What earlier stages did stands.
    for (const Stage& stage : activity.stages) {
        const things::Fetch* fetch = things::fetch_of(stage);
        const things::Thing* thing = fetch != nullptr ? thing_at_hand(sim, id, *fetch) : nullptr;
        if (fetch != nullptr && (thing == nullptr || !things::pick_up(sim, id, thing->id))) {
            break;
        }
        deeds::Deal deal(sim, stage.deeds, id, place, hindrance.partner);
        if (stage.verb == &deeds::work_verb && (deal.shortage(true) || !deal.perform()) && !stage.optional) {
            break;
        }
        speech::speak(sim, {id, hindrance.partner, {}, true}, stage.speech);
    }
    show_deed(sim, id, own, hindrance.partner);
    sim.scheduler.wake_next_tick(id);
    return {};
}

} // namespace populace::host
