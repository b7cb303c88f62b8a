#include "economy/deeds.hpp"
#include "economy/things.hpp"
#include "people/needs.hpp"
#include "perception/perception.hpp"

namespace populace {
namespace {

/// The nearest of them that their own hands reach.
const Thing* thing_at_hand(const Executor& run, PersonId id, const Seeking& seeking) {
    const Pose own = pose_of(run.view, id);
    return nearest_thing(run.state.things, seeking.items, own.point, own.area, arms_length,
                         [](const Thing& /*any*/) { return true; });
}

Hindrance hindrance_to(Executor& run, PersonId id, const Activity& activity) {
    if (!std::ranges::all_of(activity.stages, [](const Stage& stage) {
            return stage.verb == Verb::stay || stage.verb == Verb::work ||
                   (stage.seeking && stage.seeking->aim == Seeking::Aim::thing);
        })) {
        return {Hindrance::Kind::takes_them_elsewhere};
    }
    // A refusal changes nothing, so their needs are not settled yet.
    std::array<Level, limits::needs> levels{};
    std::ranges::copy(run.state.needs[id], levels.begin());
    NeedCurves(run.definitions, run.state, id).advance(levels);
    WorldFacts facts(run.definitions, run.state, id);
    facts.levels = levels.data();
    facts.place = run.state.people[id].flags.has(PersonFlag::walking) ? PlaceId{} : facts.place;
    if (!activity.when.holds(facts)) {
        return {Hindrance::Kind::condition};
    }
    if (const Seeking* first = activity.stages.front().seeking.get()) {
        const Thing* thing = thing_at_hand(run, id, *first);
        const Deeds none;
        if (thing == nullptr || Dealing(facts, none).room({id}, thing->item) == 0) {
            return {Hindrance::Kind::no_thing};
        }
    }
    const Shortage shortage = activity.demands == Stage::none
                                  ? Shortage{}
                                  : Dealing(facts, activity.stages[activity.demands].deeds).shortage(true);
    return shortage ? Hindrance{Hindrance::Kind::shortage, shortage} : Hindrance{};
}

void show_deed(Executor& run, PersonId id, ActivityId activity) {
    const std::vector<Stage>& stages = run.definitions.activities[activity].stages;
    const auto stay = std::ranges::find_if(stages, &Stage::stays);
    const Person& person = run.state.people[id];
    const auto position = static_cast<std::uint32_t>(stay == stages.end() ? 0 : stay - stages.begin());
    run.events.raise({EventKind::action_started, run.state.now(), id, activity, person.at.place, {}, position});
    if (stay != stages.end() && person.flags.has(PersonFlag::embodied)) {
        const double seconds = stay->play_time ? stay->lasts.fixed : stay->typical / run.state.clock.game_per_play();
        row_of(run.state.sight.bodies, id)->aside = {
            run.state.clock.play + static_cast<std::int64_t>(std::min(seconds, 60.0) * play_ticks_per_second),
            stay->animation_look,
            0,
            {}};
    }
}

} // namespace

Hindrance perform(Executor& run, PersonId id, ActivityId base) {
    const ActivityId own = run.own_way(id, base);
    const Activity& activity = run.definitions.activities[own];
    if (const Hindrance hindrance = hindrance_to(run, id, activity); hindrance.kind != Hindrance::Kind::none) {
        return hindrance;
    }
    run.catch_up(id);
    const Person& person = run.state.people[id];
    for (const Stage& stage : activity.stages) {
        const Thing* thing = stage.seeking ? thing_at_hand(run, id, *stage.seeking) : nullptr;
        if (stage.seeking && (thing == nullptr || !pick_up(run, id, thing->id))) {
            break;
        }
        Deal deal(run, stage.deeds, id, person.flags.has(PersonFlag::walking) ? PlaceId{} : person.at.place);
        if (stage.verb == Verb::work && (deal.shortage(true) || !deal.perform()) && !stage.optional) {
            break;
        }
    }
    show_deed(run, id, own);
    run.nudge(id);
    return {};
}

} // namespace populace
