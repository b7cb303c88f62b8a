#include "activity/whereabouts.hpp"
#include "save/audit.hpp"

/// The part of the audit that needs the content.
namespace populace {
namespace {

void audit_spot(const LaneGraph& graph, const Spot& spot) {
    insist(!spot.edge || (spot.edge.index < graph.edges().size() && spot.along <= graph.edges()[spot.edge].length),
           "positions");
}

void audit_stance(const Map& map, Stance stance) {
    if (stance.y == Stance::on_slot && stance.place && map.admissions[stance.place].bounded) {
        const std::vector<Slot>& slots = map.fitting_of(stance.place).slots;
        insist(stance.x < slots.size() && slots[stance.x].offset, "positions");
    }
}

void audit_whereabouts(const Definitions& definitions, const Space& space, const State& state, PersonId id) {
    const Person& person = state.people[id];
    const bool walking = person.flags.has(PersonFlag::walking);
    const Stance from = state.trips[id].from;
    audit_stance(definitions.map, person.at);
    audit_stance(definitions.map, from);
    if (!(walking ? from : person.at).place) {
        audit_spot(space.graph(), state.stray_of(id).spot);
    }
    insist(!walking || !from.aims(), "trips");
    insist(person.at.place || (walking ? person.at.aims() && row_of(state.aims, id) != nullptr : !person.at.aims()),
           "trips");
}

/// What their flags say must be possible in their present stage.
void audit_present_stage(const Definitions& definitions, const State& state, PersonId id) {
    const Person& person = state.people[id];
    const Frame& top = person.top;
    const Stage& stage = definitions.activities[top.activity].stages[top.stage];
    const bool walking = person.flags.has(PersonFlag::walking);
    const bool in_company = stage.together || stage.verb == Verb::pick;
    insist(walking || (stage.verb != Verb::go && stage.verb != Verb::approach), "activities");
    insist(!top.flags.has(FrameFlag::guest) || in_company || (walking && !top.flags.has(FrameFlag::returning)),
           "activities");
    insist(!person.flags.has(PersonFlag::in_scene) || (in_company && person.at.place), "scenes");
    insist(!top.flags.has(FrameFlag::sought) || definitions.society.used, "activities");
    if (top.flags.has(FrameFlag::reacting)) {
        const Notice* notice = row_of(state.stimuli.notices, id);
        insist(notice != nullptr && notice->cause.kind != Stimulus::none, "stimuli");
    }
}

void audit_work(const Definitions& definitions, const Frame& frame, const Batch& batch) {
    audit_frame(definitions, frame);
    insist(batch.status != Batch::Status::open ||
               definitions.activities[frame.activity].stages[frame.stage].verb == Verb::work,
           "activities");
}

void audit_backlog(const State& state) {
    const Backlog& backlog = state.backlog;
    const std::size_t people = state.people.size();
    insist(std::max(backlog.head, backlog.sweep_at) < std::max<std::size_t>(people, 1) &&
               std::max(backlog.sweep_exposed, backlog.sweep_everyone) <= people &&
               backlog.size == count_flagged(state, PersonFlag::queued),
           "backlog");
    std::vector<PersonId> queued;
    for (std::size_t i = 0; i < backlog.size; ++i) {
        const PersonId id = queued.emplace_back(backlog.queue[(backlog.head + i) % people]);
        insist(id && state.people[id].flags.has(PersonFlag::queued), "backlog");
    }
    insist(are_distinct(queued) && backlog.sweep_bodies <= 100 &&
               std::ranges::all_of(backlog.waiting, [people](std::uint32_t row) { return row < people; }),
           "backlog");
}

/// Each slot that is taken belongs to someone's top frame.
void audit_slots(const Map& map, const State& state) {
    Table<PlaceId, Occupancy> claims(map.places.size());
    std::ptrdiff_t seated = 0;
    for (const PersonId id : state.people.ids()) {
        const Frame& top = state.people[id].top;
        const Seat seat = seat_of(state, id);
        insist(seat.name < map.slot_names.size() && (top.place || seat.name == ordinary), "slots");
        if (seat.slot != Seat::none) {
            insist(top.place && seat.slot < map.fitting_of(top.place).slots.size() &&
                       state.seating.holders[map.first_slots[top.place.index] + seat.slot] == id,
                   "slots");
            ++seated;
        }
        if (top.place && seat.name == ordinary) {
            ++claims[top.place].taken;
            claims[top.place].visitors += top.flags.has(FrameFlag::visitor) ? 1U : 0U;
        }
    }
    const auto same = [](Occupancy a, Occupancy b) { return a.taken == b.taken && a.visitors == b.visitors; };
    insist(std::ranges::equal(claims, state.occupancy, same) &&
               std::ssize(state.seating.holders) == seated + std::ranges::count(state.seating.holders, PersonId{}),
           "slots");
}

void audit_bodies(const Definitions& definitions, const LaneGraph& graph, const Sight& sight) {
    for (const Body& body : sight.bodies) {
        insist(body.aside.look < std::ssize(definitions.looks), "bodies");
        if (body.course == Body::no_course) {
            continue;
        }
        const Course& course = sight.courses[body.course];
        audit_spot(graph, course.origin);
        for (const Course::Waypoint& waypoint : std::span(course.waypoints).first(course.count)) {
            insist(waypoint.area && waypoint.light <= definitions.map.lights.size(), "bodies");
        }
    }
}

void audit_asking(const Definitions& definitions, const State& state) {
    for (const Request& request : state.requests.rows) {
        const Person& person = state.people[request.person];
        if (request.kind == Request::Kind::transfer) {
            insist(request.transfer.kind != Transfer::Kind::sale || definitions.money, "requests");
        }
        if (request.task != 0 && request.kind != Request::Kind::choice && request.kind != Request::Kind::walk) {
            const Stage& stage = definitions.activities[person.top.activity].stages[person.top.stage];
            const bool hosted = stage.host == Hosting::always ||
                                (stage.host == Hosting::seen && person.flags.has(PersonFlag::embodied));
            insist(request.kind == Request::Kind::stage ? hosted : stage.verb == Verb::work, "requests");
        }
    }
}

void audit_senses(const Definitions& definitions, const LaneGraph& graph, const State& state) {
    for (const Notice& notice : state.stimuli.notices) {
        audit_stance(definitions.map, notice.origin);
        insist(notice.verdict != Verdict::unless || notice.detail < definitions.stimuli[notice.last.kind].unless.size(),
               "stimuli");
    }
    for (const Aim& aim : state.aims) {
        const Person& person = state.people[aim.person];
        audit_spot(graph, aim.spot);
        insist(person.at.aims() && person.top.activity &&
                   definitions.activities[person.top.activity].stages[person.top.stage].seeking,
               "trips");
    }
}

void audit_society(const Definitions& definitions, const State& state) {
    for (const PersonId id : state.society.plans.ids()) {
        for (const std::uint8_t step : state.society.plans[id].list()) {
            insist(step < definitions.cohorts[state.people[id].cohort].options.size(), "plans");
        }
    }
    for (const Grade& grade : definitions.society.grades) {
        for (const PersonId id : state.people.ids()) {
            insist(std::abs(state.vars.own.people[id][grade.column]) <= 100, "variables");
        }
    }
    insist(definitions.society.used || state.society.passages.empty(), "births");
}

void audit_calls(const Definitions& definitions, const State& state) {
    for (const Summons& summons : state.summonses) {
        const Force* force = nullptr;
        if (summons.rule < definitions.rules.size() && definitions.rules[summons.rule].force) {
            force = &*definitions.rules[summons.rule].force;
        } else if (summons.rule == Summons::no_rule && summons.activity &&
                   definitions.activities[summons.activity].force) {
            force = &*definitions.activities[summons.activity].force;
        }
        const bool of_the_world =
            summons.rule < definitions.rules.size() && definitions.rules[summons.rule].owner != Owner::person;
        insist(force != nullptr && (summons.caller || of_the_world) &&
                   (summons.cohort || force->circle != Force::Circle::family) &&
                   std::ranges::count(summons.waiting, PersonId{}) == 0,
               "calls");
    }
    for (const Station& station : state.posts.stations) {
        insist(station.muster.crew.size() <= limits::post_people, "posts");
    }
}

void audit_surroundings(const Definitions& definitions, const State& state) {
    const Climate& climate = definitions.climate;
    insist(state.environment.season < climate.seasons.size() &&
               state.environment.moon_phase < climate.moon_phases.size(),
           "environment");
    for (const CellEdit& edit : state.edits.cells) {
        insist(definitions.map.grid.cell_at(edit.point).has_value(), "cells");
    }
    for (const Extra& extra : state.extras.rows) {
        insist(extra.kind < definitions.spawning.kinds.size(), "extras");
    }
    for (const Extras::Centre& centre : state.extras.centres) {
        for (const double tile : centre.tile) {
            insist((std::abs(tile) - 1) * definitions.spawning.cell <= 4 * limits::coordinate, "extras");
        }
    }
}

} // namespace

void audit_frame(const Definitions& definitions, const Frame& frame) {
    const Activity& activity = definitions.activities[frame.activity];
    insist(frame.stage < activity.stages.size() &&
               (!frame.flags.has(FrameFlag::interrupt) || frame.flags.has(FrameFlag::reacting) || activity.interrupt),
           "activities");
}

void audit_state(const Definitions& definitions, const Space& space, const State& state) {
    const Manifest manifest = manifest_of(definitions);
    const std::size_t annexes = state.annexes.strays.size();
    insist(state.annexes.paused.values.size() == annexes * state.annexes.paused.width &&
               state.annexes.batches.values.size() == annexes * state.annexes.batches.width,
           "sizes of tables");
    audit_values(manifest, state);
    audit_links(manifest, state);
    for (const PersonId id : state.people.ids()) {
        audit_whereabouts(definitions, space, state, id);
        if (state.people[id].top.activity) {
            each_frame(state, id, [&definitions](const Frame& frame, const Batch& batch) {
                audit_work(definitions, frame, batch);
            });
            audit_present_stage(definitions, state, id);
        }
    }
    for (const Shelved& each : state.orders.shelved) {
        audit_work(definitions, each.frame, each.batch);
    }
    audit_backlog(state);
    audit_slots(definitions.map, state);
    audit_bodies(definitions, space.graph(), state.sight);
    audit_asking(definitions, state);
    audit_senses(definitions, space.graph(), state);
    audit_society(definitions, state);
    audit_calls(definitions, state);
    audit_surroundings(definitions, state);
    audit_scenes(definitions, state);
}

} // namespace populace
