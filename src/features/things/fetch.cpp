// The verb `fetch`, as in `{ fetch = "ball", within = 2 }`: the person walks to the nearest dropped item of a listed
// kind and picks it up. The loader calls `read_stage` to read such a stage, and the stage runner calls `begin_fetch` to
// run it.

#include "features/goods/read.hpp"
#include "features/things/module.hpp"
#include "features/things/things.hpp"
#include "sim/basic_verbs.hpp"
#include "sim/movement.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/stage_runner.hpp"

namespace populace::things {
namespace {

/// Picks up the nearest thing if it is in reach, and otherwise walks to it. The walk sets `FrameFlag::returning`, so
/// the stage begins again on arrival and then finds the thing in reach. It fails if there is nothing to fetch.
Progress begin_fetch(Simulation& sim, PersonId id, const Stage& stage) {
    const Thing* thing = OptionEvaluator(sim.view, id).thing_for(stage.settings_as<Fetch>());
    if (thing == nullptr) {
        return sim.stages.fail({FailureCause::no_thing});
    }
    const NavPoint here = goal_of(sim.view.navigator, sim.state, id);
    const nav::Walls walls = sim.view.navigator.walls();
    const auto reaches_from = [&](Point point) {
        return norm(thing->point - point) <= arms_length && walls.is_in_reach(point, thing->point, thing->area);
    };
    if (reaches_from(here.point)) {
        return pick_up(sim, id, thing->id) ? Progress::finished : sim.stages.fail({FailureCause::no_thing});
    }
    // Stop just short of the thing, unless that would leave it out of reach. For a thing in water or in a wall,
    // `footing_at` gives the nearest bank.
    const bool afloat = walls.is_in_wall(thing->point, thing->area);
    NavPoint goal =
        footing_at(sim.view, id, afloat ? thing->point : short_of(here.point, thing->point, 0.3F), thing->area);
    if (!reaches_from(goal.point)) {
        goal = footing_at(sim.view, id, thing->point, thing->area);
    }
    sim.state.people[id].top.flags.set(FrameFlag::returning);
    return sim.movement.walk_to(id, goal) == Progress::running ? Progress::running
                                                               : sim.stages.fail({FailureCause::no_route});
}

/// Reads an item or a list of items. "anything" means every item that is held in the hand, unless an item has that
/// name.
std::vector<std::size_t> items_to_fetch(const load::Reading& reading, const toml::Field& fetch) {
    if (fetch.is(toml::Value::Type::text) && lower_case(fetch.text()) == "anything" &&
        !find_name("anything", reading.items)) {
        return goods::items_in_hand(reading, fetch);
    }
    std::vector<std::size_t> items;
    for (const toml::Field& name : fetch.list(limits::items)) {
        if (const auto item = name.choice(reading.items, "item")) {
            items.push_back(*item);
        }
    }
    return items;
}

} // namespace

constexpr Verb fetch_verb{
    .kind = Verb::Kind::roam, .begin = begin_fetch, .check = check_play_timer, .is_unpredictable = true};

std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& /*context*/,
                                Activity& /*activity*/) {
    const toml::Field fetch = keys["fetch"];
    if (!fetch) {
        return std::nullopt;
    }
    Stage stage;
    stage.verb = &fetch_verb;
    stage.name = "fetch";
    stage.settings = std::make_shared<const Fetch>(
        Fetch{items_to_fetch(reading, fetch), static_cast<float>(keys["within"].number(10'000, {0, 10'000}))});
    return stage;
}

} // namespace populace::things
