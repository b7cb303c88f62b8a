// Runs a `contest` stage, such as a fight or a hunt. The stage runner calls `contest_verb`. The stage passes its time
// as a `do` stage does, and then one random draw, weighted by the strengths of the two sides, settles it for everyone.
// Each contestant's result waits in the status of their `deeds::Batch` until they next wake. The winners' stage then
// finishes, and the losers' fails.

#include "core/small_list.hpp"
#include "features/contests/queries.hpp"
#include "features/deeds/deal.hpp"
#include "features/scenes/queries.hpp"
#include "sim/basic_verbs.hpp"
#include "sim/scheduler.hpp"
#include "sim/stage_runner.hpp"
#include "sim/turns.hpp"

namespace populace::contests {
namespace {

struct Side {
    SmallList<PersonId, 64> people;
    double strength = 0;
};

/// Returns the side of the challenger `id`, and then the opposing side. The challenger's partners are opponents, and
/// the conditions `foes` and `allies` sort out the others at the place. Nothing here is random.
std::array<Side, 2> form_sides(Simulation& sim, PersonId id, const Stage& stage) {
    const Contest& contest = *contest_of(stage);
    std::array<Side, 2> sides;
    const auto enlist = [&](PersonId person, Side& side) {
        sim.turns.catch_up(person);
        side.people.push_back(person);
        side.strength += std::max(contest.strength.value(WorldFacts(sim.content, sim.map, sim.state, person)), 0.0);
    };
    enlist(id, sides[0]);
    WorldFacts facts(sim.content, sim.map, sim.state, id);
    sides[1].strength = std::max(contest.against.value(facts), 0.0);

    const scenes::Scenes& scenes = sim.state.scenes;
    const SceneId scene = scenes::is_in_scene(sim.state, id) ? scenes.company[id].scene : SceneId{};
    for (std::size_t i = 0; scene && i < scenes.rows[scene].size; ++i) {
        if (const PersonId member = scenes.rows[scene].members[i]; member != id) {
            enlist(member, sides[1]);
        }
    }
    const PersonId sought = !scene && sim.state.people[id].top.flags.has(FrameFlag::sought)
                                ? scenes::partner_of(sim.state, id)
                                : PersonId{};
    if (sought) {
        enlist(sought, sides[1]);
    }
    const auto sort_out = [&](PersonId other) {
        facts.partner = other;
        if (other != id && other != sought && (!scene || scenes.company[other].scene != scene)) {
            if (contest.foes.holds(facts)) {
                enlist(other, sides[1]);
            } else if (contest.allies.holds(facts)) {
                enlist(other, sides[0]);
            }
        }
        return true;
    };
    if (facts.place && stage.looks_around) {
        scenes::each_present(scenes, facts.place, sort_out);
    }
    return sides;
}

/// Returns true if `other` is in the same contest stage and has no result yet. Such a person gets the `won` or `lost`
/// deeds and ends the stage too. Anyone else on a side only adds strength and risks the `harm`.
bool takes_part(Simulation& sim, PersonId other, const Frame& contest) {
    const Person& person = sim.state.people[other];
    return person.top.activity && person.top.stage == contest.stage && !person.flags.has(PersonFlag::walking) &&
           sim.content.activities[person.top.activity].base == sim.content.activities[contest.activity].base &&
           sim.stage_of(person.top).verb == &contest_verb &&
           batch_of(sim.state, other).status == deeds::Batch::Status::none;
}

/// Draws the result, does each contestant's deeds, and harms the losing side. It is one draw for everyone, whether or
/// not the game is watching.
void settle(Simulation& sim, PersonId id, const Stage& stage) {
    Person& person = sim.state.people[id];
    const std::array<Side, 2> sides = form_sides(sim, id, stage);
    const double odds = sides[1].strength == 0 ? 1 : sides[0].strength / (sides[0].strength + sides[1].strength);
    const bool won = Random(sim.content.seed, Purpose::contest, id.index, person.draws++).unit() < odds;
    sim.events.raise({EventKind::contest_settled, sim.state.now(), id, person.top.activity, person.at.place,
                      sides[1].people.all().empty() ? PersonId{} : sides[1].people.all().front(),
                      static_cast<std::uint32_t>(won ? Outcome::done : Outcome::failed), odds});

    for (std::size_t side = 0; side < sides.size(); ++side) {
        const bool wins = won == (side == 0);
        bool first = true;
        for (const PersonId member : sides[side].people.all()) {
            if (takes_part(sim, member, person.top)) {
                const Contest& own = *contest_of(sim.stage_of(sim.state.people[member].top));
                batch_of(sim.state, member).status = wins ? deeds::Batch::Status::won : deeds::Batch::Status::lost;
                deeds::Deal deal(sim, wins ? own.won : own.lost, member, person.at.place,
                                 scenes::partner_of(sim.state, member));
                // A story, or a variable of the place or the world, lands only once for each side.
                deal.follows = !std::exchange(first, false);
                deal.perform();
            }
            if (!wins) {
                deeds::change_needs(sim, WorldFacts(sim.content, sim.map, sim.state, member), contest_of(stage)->harm,
                                    -1);
            }
            sim.scheduler.wake_next_tick(member);
        }
    }
}

/// Ends the person's stage with their result. It settles the contest first if nobody else has.
Progress conclude(Simulation& sim, PersonId id, const Stage& stage) {
    if (batch_of(sim.state, id).status == deeds::Batch::Status::none) {
        settle(sim, id, stage);
    }
    return std::exchange(batch_of(sim.state, id), {}).status == deeds::Batch::Status::won
               ? Progress::finished
               : sim.stages.fail({FailureCause::lost_contest});
}

Progress begin_contest(Simulation& sim, PersonId id, const Stage& stage) {
    const Stay stay = plan_stay(sim, id, stage);
    if (batch_of(sim.state, id).status != deeds::Batch::Status::none) {
        return conclude(sim, id, stage);
    }
    if (stay.shut) {
        return sim.stages.fail_as_shut(id);
    }
    return begin_planned_stay(sim, id, stage, stay) == Progress::running ? Progress::running : conclude(sim, id, stage);
}

Progress check_contest(Simulation& sim, PersonId id, const Stage& stage) {
    if (batch_of(sim.state, id).status != deeds::Batch::Status::none) {
        return conclude(sim, id, stage);
    }
    if (stage.together && !scenes::is_in_scene(sim.state, id)) {
        return sim.stages.fail({FailureCause::partner_left});
    }
    // A guest, who was drawn into the contest by someone else, waits for that challenger to settle it.
    const bool waits = sim.state.people[id].top.flags.has(FrameFlag::guest) &&
                       !sim.state.people[scenes::partner_of(sim.state, id)].top.flags.has(FrameFlag::guest);
    return waits || check_stay(sim, id, stage) == Progress::running ? Progress::running : conclude(sim, id, stage);
}

} // namespace

constexpr Verb contest_verb{
    .kind = Verb::Kind::stay, .begin = begin_contest, .check = check_contest, .is_unpredictable = true};

} // namespace populace::contests
