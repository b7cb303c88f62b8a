// Defines and reads the two walks that go by what a person knows. The stage `go = "unknown"` sends an explorer to a
// cell of the map that they have not seen. An activity that has `with` gets a first stage that goes to an acquaintance,
// called the quarry, and follows them if they move. The stage runner calls each verb's `begin` as its stage starts.

#include "features/deaths/queries.hpp"
#include "features/pursuit/pursuit.hpp"
#include "features/scenes/queries.hpp"
#include "features/society/fog.hpp"
#include "features/society/module.hpp"
#include "features/society/queries.hpp"
#include "sim/basic_verbs.hpp"
#include "sim/movement.hpp"
#include "sim/option_evaluator.hpp"
#include "sim/stage_runner.hpp"
#include "sim/whereabouts.hpp"

namespace populace::society {
namespace {

/// Walks to an unseen cell. It fails for someone who is not an explorer, and finishes at once if no cell is left or the
/// cell cannot be reached.
Progress begin_explore(Simulation& sim, PersonId id, const Stage& stage) {
    if (!explores(sim.content, sim.state, id)) {
        return sim.stages.fail({FailureCause::not_an_explorer});
    }
    const double distance = stage.settings_as<Expression>().value(WorldFacts(sim.content, sim.map, sim.state, id));
    const NavPoint here = goal_of(sim.view.navigator, sim.state, id);
    const Random random(sim.content.seed, Purpose::exploring, id.index, sim.state.people[id].draws++);
    const std::optional<Point> goal =
        somewhere_unseen(sim.content, sim.map, sim.state, id, here.point, std::max(distance, 0.0), random);
    if (!goal) {
        return Progress::finished;
    }
    // The cell is marked before the walk, so that one which cannot be reached is not tried again.
    lift_fog(sim.content, sim.map, sim.state, id, *goal, *goal, 0.1F);
    const nav::Surface surface = sim.view.navigator.surface();
    const NavPoint nav_point = surface.onto_ground(surface.snap(*goal, outdoors));
    return sim.movement.walk_to(id, nav_point) == Progress::running ? Progress::running : Progress::finished;
}

/// Walks to within that many metres of the other person, as they are at present.
Progress approach(Simulation& sim, PersonId id, PersonId other, float distance) {
    const Point own = goal_of(sim.view.navigator, sim.state, id).point;
    const NavPoint theirs = locate(sim.view, other);
    if (norm(theirs.point - own) <= distance) {
        return Progress::finished;
    }
    sim.state.people[id].top.flags.set(FrameFlag::returning);
    return sim.movement.walk_to(id,
                                footing_at(sim.view, id, short_of(own, theirs.point, 0.8F * distance), theirs.area));
}

/// Chases the person who was sought out. The stage's settings are the play ticks after which the chaser gives up.
Progress begin_chase(Simulation& sim, PersonId id, const Stage& stage) {
    const PersonId other = scenes::partner_of(sim.state, id);
    if (!other) {
        pursuit::stop_pursuing(sim.state, id);
        return sim.stages.fail({FailureCause::not_caught});
    }
    const PlayTime until = sim.state.clock.play + stage.settings_as<std::int64_t>();
    return pursuit::pursue(sim, id, {pursuit::Aim::Kind::chase, other, {}, outdoors, {}, 1.5F, stage.pace, until});
}

/// Picks whom to visit, and walks to where that person is or is going. `FrameFlag::returning` has this stage begin
/// again after each walk or wait, until both people are there. It fails if the other is dead, or after five tries.
Progress begin_visit(Simulation& sim, PersonId id, const Stage& stage) {
    constexpr std::uint8_t most_tries = 5;
    State& state = sim.state;
    Person& person = state.people[id];
    Quarry& quarry = state.society.quarries[id];
    if (!person.top.flags.has(FrameFlag::sought)) {
        deeds::Shortage ignored;
        quarry = {known_as(
            state, OptionEvaluator(sim.view, id).partner_for(sim.content.activities[person.top.activity], ignored))};
        quarry.is_dead =
            sim.content.activities[person.top.activity].choosing->among == VisitSettings::Among::dead ? 1 : 0;
        person.top.flags.set(FrameFlag::sought);
    }
    const PersonId other = quarry.is_dead != 0 ? present(state, quarry.who) : reachable(state, quarry.who);
    const float distance = sim.content.activities[person.top.activity].choosing->distance;
    if (other && (stage.pace != 1 || state.orders.is_player(other) || row_of(state.pursuits, id) != nullptr)) {
        // Nobody knows where a player is going, and someone in a hurry does not wait to see.
        constexpr std::int64_t longest_search = 120 * play_ticks_per_second;
        return pursuit::pursue(sim, id,
                               {pursuit::Aim::Kind::chase,
                                other,
                                {},
                                outdoors,
                                {},
                                std::max(distance, 1.5F),
                                stage.pace,
                                state.clock.play + longest_search});
    }
    if (!other || quarry.tries++ == most_tries) {
        return sim.stages.fail({other ? FailureCause::not_caught : FailureCause::no_partner});
    }
    if (distance > 0) {
        return approach(sim, id, other, distance);
    }
    const Person& theirs = state.people[other];
    const NavPoint own = goal_of(sim.view.navigator, state, id);
    const NavPoint goal = goal_of(sim.view.navigator, state, other);
    const bool there = theirs.at.place
                           ? theirs.at.place == person.at.place && quarry.tries > 1
                           : own.area == goal.area && norm(goal.point - own.point) < 2 * things::arms_length &&
                                 sim.view.navigator.walls().is_in_reach(own.point, goal.point, own.area);
    if (there && !theirs.flags.has(PersonFlag::walking)) {
        return Progress::finished;
    }
    person.top.flags.set(FrameFlag::returning);
    if (there) {
        // The other person is still on the way here, so the visitor waits for them to arrive.
        return sim.stages.hold(id, GameTime::never(), std::max(theirs.play_wake, state.clock.play) + 1);
    }
    if (!theirs.at.place) {
        return sim.movement.walk_to(id, footing_at(sim.view, id, short_of(own.point, goal.point, 1), goal.area));
    }
    const bool seated = theirs.at.y == Location::on_slot;
    return sim.movement.walk(
        id,
        seated ? spread_over(theirs.at.place, {sim.content.seed, Purpose::reaction, id.index, person.draws++})
               : theirs.at,
        std::nullopt);
}

constexpr Verb explore_verb{
    .kind = Verb::Kind::roam, .begin = begin_explore, .check = check_play_timer, .is_unpredictable = true};
constexpr Verb chase_verb{
    .kind = Verb::Kind::roam, .begin = begin_chase, .check = check_play_timer, .is_unpredictable = true};
constexpr Verb visit_verb{.kind = Verb::Kind::roam, .begin = begin_visit, .check = check_play_timer};

void read_among(load::Reading& reading, const toml::Field& field, VisitSettings& settings) {
    const std::string word = field.is(toml::Value::Type::text) ? field.text() : "";
    if ((word == "players" || word == "dead") && !reading.members.contains(word)) {
        settings.among = word == "dead" ? VisitSettings::Among::dead : VisitSettings::Among::players;
        reading.out.deaths.used = reading.out.deaths.used || word == "dead";
    } else if (field) {
        settings.among = VisitSettings::Among::listed;
        settings.listed = reading.audience(field);
    }
}

void read_choosing(load::Reading& reading, toml::Fields& keys, Activity& activity) {
    const toml::Field with = keys["with"].otherwise(keys["among"]);
    if (with) {
        VisitSettings& settings = activity.choosing.emplace();
        settings.with = keys["with"].expression(
            1, reading.vocabulary, {Type::condition, load::pair_sources, load::no_partner}, load::any_number);
        settings.within =
            static_cast<float>(keys["within"].number(activity.for_players ? 3 : 100, {0, limits::coordinate}));
        settings.distance = static_cast<float>(keys["stops_at"].number(0, {0, 1000}));
        read_among(reading, keys["among"], settings);
        reading.out.society.used = reading.out.society.used || !activity.for_players;
        if (keys["at"] || keys["forces"] || keys["reacts"]) {
            with.fail_at_key(
                cat(in_quotes(with.key()), R"( takes them to a person; remove it, or "at", "forces" and "reacts")"));
        }
    }
    if (const toml::Field prefer = keys["prefer"]) {
        activity.prefer = prefer.expression(
            0, reading.vocabulary, {Type::number, with ? load::pair_sources : load::person_sources, load::no_partner},
            load::any_number);
    }
}

} // namespace

void read_activity_keys(load::Reading& reading, toml::Fields& keys, Activity& activity) {
    read_choosing(reading, keys, activity);
    activity.may_lose = keys["may_lose"].flag(false);
    if (activity.choosing && !activity.for_players) {
        Stage& visit = activity.stages.emplace_back();
        visit.verb = &visit_verb;
        visit.name = "go";
        visit.pace = static_cast<float>(keys["pace"].number(1, {0.1, 10}));
        activity.paced = visit.pace != 1;
        visit.animation = visit.pace >= 2 ? "run" : "walk";
        visit.held = keys["holds"].is(toml::Value::Type::text) ? keys["holds"].text() : "";
    }
}

std::optional<Stage> read_stage(load::Reading& reading, toml::Fields& keys, const load::StageContext& context,
                                Activity& activity) {
    Stage stage;
    stage.name = "go";
    if (activity.choosing && !activity.for_players && !context.in_company &&
        reading.go_word(keys["go"], std::array<std::string, 1>{"partner"})) {
        stage.verb = &chase_verb;
        stage.settings =
            std::make_shared<const std::int64_t>(load::play_ticks(keys["lasts"], 10 * play_ticks_per_second));
        return stage;
    }
    if (!reading.go_word(keys["go"], std::array<std::string, 1>{"unknown"})) {
        return std::nullopt;
    }
    activity.explores = true;
    stage.verb = &explore_verb;
    stage.settings = std::make_shared<const Expression>(keys["distance"].expression(
        0, reading.vocabulary, {Type::number, load::person_sources, load::no_partner}, {0, 10'000}));
    return stage;
}

} // namespace populace::society
