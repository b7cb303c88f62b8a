#include "activity/basic_verbs.hpp"
#include "core/small_list.hpp"
#include "economy/deeds.hpp"
#include "economy/work.hpp"
#include "scenes/scenes.hpp"

#include <utility>

namespace populace {
namespace {

struct Side {
    SmallList<PersonId, 64> people;
    double strength = 0;
};

/// The challenger's side, and the other.
std::array<Side, 2> draw_sides(Executor& run, PersonId id, const Stage& stage) {
    const Contest& contest = *stage.contest;
    std::array<Side, 2> sides;
    const auto enlist = [&](PersonId person, Side& side) {
        run.catch_up(person);
        side.people.push_back(person);
        side.strength += std::max(contest.strength.value(WorldFacts(run.definitions, run.state, person)), 0.0);
    };
    enlist(id, sides[0]);
    WorldFacts facts(run.definitions, run.state, id);
    sides[1].strength = std::max(contest.against.value(facts), 0.0);

    const Scenes& scenes = run.state.scenes;
    const SceneId scene = run.in_scene(id) ? scenes.company[id].scene : SceneId{};
    for (std::size_t i = 0; scene && i < scenes.rows[scene].size; ++i) {
        if (const PersonId member = scenes.rows[scene].members[i]; member != id) {
            enlist(member, sides[1]);
        }
    }
    const PersonId sought =
        !scene && run.state.people[id].top.flags.has(FrameFlag::sought) ? partner_of(run.state, id) : PersonId{};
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
    if (facts.place && stage.looks_around()) {
        each_present(scenes, facts.place, sort_out);
    }
    return sides;
}

/// Whether they are in the same contest, and so share its end rather than only its dangers.
bool takes_part(Executor& run, PersonId other, const Frame& contest) {
    const Person& person = run.state.people[other];
    return person.top.activity && person.top.stage == contest.stage && !person.flags.has(PersonFlag::walking) &&
           run.definitions.activities[person.top.activity].base == run.definitions.activities[contest.activity].base &&
           run.stage_of(person.top).contest && batch_of(run.state, other).status == Batch::Status::none;
}

/// One draw decides it for everyone, whoever may be watching.
void settle(Executor& run, PersonId id, const Stage& stage) {
    Person& person = run.state.people[id];
    const std::array<Side, 2> sides = draw_sides(run, id, stage);
    const double odds = sides[1].strength == 0 ? 1 : sides[0].strength / (sides[0].strength + sides[1].strength);
    const bool won = Random(run.definitions.seed, Purpose::contest, id.index, person.draws++).unit() < odds;
    run.events.raise({EventKind::contest_settled, run.state.now(), id, person.top.activity, person.at.place,
                      sides[1].people.all().empty() ? PersonId{} : sides[1].people.all().front(),
                      static_cast<std::uint32_t>(won ? Outcome::done : Outcome::failed), odds});

    for (std::size_t side = 0; side < sides.size(); ++side) {
        const bool wins = won == (side == 0);
        bool first = true;
        for (const PersonId member : sides[side].people.all()) {
            if (takes_part(run, member, person.top)) {
                const Contest& own = *run.stage_of(run.state.people[member].top).contest;
                batch_of(run.state, member).status = wins ? Batch::Status::won : Batch::Status::lost;
                Deal deal(run, wins ? own.won : own.lost, member, person.at.place, partner_of(run.state, member));
                deal.follows = !std::exchange(first, false);
                deal.perform();
            }
            if (!wins) {
                change_needs(run, WorldFacts(run.definitions, run.state, member), stage.contest->harm, -1);
            }
            run.nudge(member);
        }
    }
}

Progress conclude(Executor& run, PersonId id, const Stage& stage) {
    if (batch_of(run.state, id).status == Batch::Status::none) {
        settle(run, id, stage);
    }
    return std::exchange(batch_of(run.state, id), {}).status == Batch::Status::won ? Progress::finished
                                                                                   : Progress::failed;
}

Progress begin_contest(Executor& run, PersonId id, const Stage& stage) {
    const Stay stay = plan_stay(run, id, stage);
    if (batch_of(run.state, id).status != Batch::Status::none) {
        return conclude(run, id, stage);
    }
    if (stay.shut) {
        return Progress::failed;
    }
    return begin_planned_stay(run, id, stage, stay) == Progress::running ? Progress::running : conclude(run, id, stage);
}

Progress check_contest(Executor& run, PersonId id, const Stage& stage) {
    if (batch_of(run.state, id).status != Batch::Status::none) {
        return conclude(run, id, stage);
    }
    if (stage.together && !run.in_scene(id)) {
        return Progress::failed;
    }
    // A guest waits for whoever challenged them.
    const bool waits = run.state.people[id].top.flags.has(FrameFlag::guest) &&
                       !run.state.people[partner_of(run.state, id)].top.flags.has(FrameFlag::guest);
    return waits || check_stay(run, id, stage) == Progress::running ? Progress::running : conclude(run, id, stage);
}

} // namespace

void add_contests(Verbs& verbs) { verbs[Verb::contest] = {begin_contest, check_contest}; }

} // namespace populace
