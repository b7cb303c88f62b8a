// Has someone do an activity instantly, where they stand, as when a player presses a button to throw a ball. The C
// API's `populace_perform` calls this. It first checks that the activity can be done, without changing anything. Then
// it runs each stage's deeds (its effects, such as using or making goods) and shows a gesture. The person's own stack
// of activities carries on undisturbed.

#include "features/host/performing.hpp"

#include "features/deeds/deal.hpp"
#include "features/deeds/work.hpp"
#include "features/things/queries.hpp"
#include "features/things/things.hpp"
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

/// Returns why the person cannot perform the activity, or a hindrance of `Kind::none` if they can.
Hindrance hindrance_to(Simulation& sim, PersonId id, const Activity& activity) {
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
    if (sim.state.people[id].flags.has(PersonFlag::walking)) {
        facts.place = PlaceId{};
    }
    if (!activity.when.holds(facts)) {
        return {Hindrance::Kind::condition};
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
    return shortage ? Hindrance{Hindrance::Kind::shortage, shortage} : Hindrance{};
}

/// Raises `action_started`, and has the person's body, if they have one, play the animation of the activity's first
/// stay as a gesture. That lasts as long as the stay would, up to a minute of play.
void show_deed(Simulation& sim, PersonId id, ActivityId activity) {
    const std::vector<Stage>& stages = sim.content.activities[activity].stages;
    const auto stay = std::ranges::find_if(stages, &Stage::stays);
    const Person& person = sim.state.people[id];
    const auto position = static_cast<std::uint32_t>(stay == stages.end() ? 0 : stay - stages.begin());
    sim.events.raise({EventKind::action_started, sim.state.now(), id, activity, person.at.place, {}, position});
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

Hindrance perform(Simulation& sim, PersonId id, ActivityId base) {
    const ActivityId own = own_way(sim.content, sim.state.people[id], base);
    const Activity& activity = sim.content.activities[own];
    if (const Hindrance hindrance = hindrance_to(sim, id, activity); hindrance.kind != Hindrance::Kind::none) {
        return hindrance;
    }
    sim.turns.catch_up(id);
    const Person& person = sim.state.people[id];
    // A failed fetch, or a failed stage that is not optional, skips the rest. What earlier stages did stands.
    for (const Stage& stage : activity.stages) {
        const things::Fetch* fetch = things::fetch_of(stage);
        const things::Thing* thing = fetch != nullptr ? thing_at_hand(sim, id, *fetch) : nullptr;
        if (fetch != nullptr && (thing == nullptr || !things::pick_up(sim, id, thing->id))) {
            break;
        }
        deeds::Deal deal(sim, stage.deeds, id, person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place);
        if (stage.verb == &deeds::work_verb && (deal.shortage(true) || !deal.perform()) && !stage.optional) {
            break;
        }
    }
    show_deed(sim, id, own);
    sim.scheduler.wake_next_tick(id);
    return {};
}

} // namespace populace::host
