#include "bodies/bodies.hpp"

#include "activity/requests.hpp"
#include "api/handle.hpp"
#include "people/needs.hpp"

#include <numbers>

using namespace populace;
using namespace populace::api;

static_assert(POPULACE_MAX_OBSERVERS == limits::observers && sizeof(populace_record) == 32);

namespace {

/// How someone looks at this instant.
struct Appearance {
    Spot spot;
    double facing = 0;
    std::int16_t animation = -1;
    std::int16_t held = -1;
};

/// Leaves the route of someone who walks by timer in the search.
Appearance appearance_of(const World& world, PersonId id) {
    const Definitions& definitions = world.definitions;
    const Person& person = world.state.people[id];
    const bool walking = person.flags.has(PersonFlag::walking);
    Appearance look{shown_at(world.view(), id)};
    const Array<Leg>& legs = world.view().search.legs;
    const Seat seat = seat_of(world.state, id);
    if (!walking && seat.slot != Seat::none && definitions.map.fitting_of(person.top.place).slots[seat.slot].facing) {
        look.facing = *definitions.map.fitting_of(person.top.place).slots[seat.slot].facing;
    } else if (person.flags.has(PersonFlag::steered)) {
        look.facing = row_of(world.state.sight.bodies, id)->facing;
    } else if (walking && !legs.empty()) {
        const double share = progress_of(world.state, id);
        const double step = 25.0 / std::max<Length>(world.state.trips[id].way, 1);
        const Point behind = spot_along(legs, std::max(share - step, 0.0)).point;
        const Point ahead = spot_along(legs, std::min(share + step, 1.0)).point;
        // It is only shown and never feeds back, so the C library's rounding does no harm.
        look.facing = std::atan2(double{ahead.y} - behind.y, double{ahead.x} - behind.x) * 180 / std::numbers::pi;
    }
    const Stage* stage =
        person.top.activity ? &definitions.activities[person.top.activity].stages[person.top.stage] : nullptr;
    if (stage != nullptr && (walking || effective_stage(definitions, person) != nullptr)) {
        look.animation = stage->animation_look;
        look.held = stage->held_look;
    }
    if (walking && (stage == nullptr || (stage->verb != Verb::go && stage->verb != Verb::approach))) {
        look.animation =
            static_cast<std::int16_t>(std::ranges::lower_bound(definitions.looks, "walk") - definitions.looks.begin());
    }
    return look;
}

populace_body body_of(World& world, PersonId id) {
    const Definitions& definitions = world.definitions;
    const Person& person = world.state.people[id];
    const Appearance look = appearance_of(world, id);
    const auto name_of = [&definitions](std::int16_t index) {
        return index < 0 ? nullptr : definitions.looks[static_cast<std::size_t>(index)].c_str();
    };
    const Request* task = task_of(world.state, id);
    return {outer(world, id),
            task != nullptr ? request_of(outer(world, id), task->id) : populace_request{},
            outer(look.spot.point),
            static_cast<float>(look.facing),
            definitions.map.areas[look.spot.area].name.c_str(),
            name_of(look.animation),
            name_of(look.held),
            outer(definitions, person.top.activity),
            static_cast<float>(shown_progress(world.view(), id)),
            person.flags.has(PersonFlag::walking),
            person.flags.has(PersonFlag::dead)};
}

populace_record record_of(const World& world, PersonId id) {
    if (!id) {
        return {{}, {}, -1, -1, -1, -1, 0, 0, 0, 0};
    }
    const Person& person = world.state.people[id];
    const Appearance look = appearance_of(world, id);
    const int flags = (person.flags.has(PersonFlag::walking) ? POPULACE_IS_WALKING : 0) +
                      (person.exposure == Exposure::sheltered ? POPULACE_IS_SHELTERED : 0) +
                      (person.flags.has(PersonFlag::dead) ? POPULACE_IS_DEAD : 0) +
                      (person.flags.has(PersonFlag::embodied) ? POPULACE_HAS_BODY : 0);
    return {outer(world, id),
            outer(look.spot.point),
            static_cast<std::int16_t>(look.spot.area.index),
            static_cast<std::int16_t>(outer(world.definitions, person.top.activity)),
            look.animation,
            look.held,
            person.top.stage,
            static_cast<std::uint8_t>(std::lround(shown_progress(world.view(), id) * 255)),
            static_cast<std::uint8_t>(wrap(std::lround(look.facing * 256 / 360), 256)),
            static_cast<std::uint8_t>(flags)};
}

} // namespace

populace_status populace_set_observer(populace_world* world, uint32_t index, const populace_observer_def* def) {
    if (world == nullptr || index >= limits::observers || (def != nullptr && !has_size(def))) {
        return POPULACE_BAD_ARGUMENT;
    }
    Observer observer;
    if (def != nullptr) {
        const populace_observer_def known = receive(def);
        if (!inner(known.position) || std::isnan(known.radius) || known.radius <= 0 ||
            known.radius > 4 * limits::coordinate) {
            return POPULACE_BAD_ARGUMENT;
        }
        observer = {*inner(known.position), area_called(*world->world, known.area), known.radius};
    }
    return def != nullptr && !observer.area ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        world->world->set_observer(index, observer);
        return POPULACE_OK;
    });
}

populace_status populace_set_streamed(populace_world* world, const char* area, bool streamed) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const AreaId id = area_called(*world->world, area);
    return !id ? POPULACE_NOT_FOUND : guarded(*world, [&] {
        std::vector<AreaId>& unstreamed = world->world->state.sight.unstreamed;
        std::erase(unstreamed, id);
        if (!streamed) {
            unstreamed.insert(std::ranges::upper_bound(unstreamed, id), id);
            recall_bodies(world->world->executor(), id);
        }
        return POPULACE_OK;
    });
}

populace_status populace_get_bodies(populace_world* world, populace_array* bodies) {
    if (world == nullptr || bodies == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded([&] {
        world->bodies.clear();
        for (const Body& body : world->world->state.sight.bodies) {
            if (body.status == Body::Status::lent) {
                world->bodies.push_back(body_of(*world->world, body.person));
            }
        }
        *bodies = array_of(world->bodies);
        return POPULACE_OK;
    });
}

populace_status populace_release_body(populace_world* world, populace_person person) {
    return about_person(world, person, true, [](World& in, PersonId id) {
        if (!in.state.people[id].flags.has(PersonFlag::embodied)) {
            return POPULACE_NOT_FOUND;
        }
        refuse_body(in.executor(), id);
        return POPULACE_OK;
    });
}

populace_status populace_report_poses(populace_world* world, const populace_pose* poses, size_t count) {
    if (world == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    World& in = *world->world;
    const populace_status status = receive_each(poses, count, [&in](const populace_pose& pose) {
        if (!inner(pose.position) || !std::isfinite(pose.facing)) {
            return POPULACE_BAD_ARGUMENT;
        }
        return area_called(in, pose.area) ? POPULACE_OK : POPULACE_NOT_FOUND;
    });
    return status != POPULACE_OK ? status : guarded(*world, [&] {
        Executor& run = in.executor();
        return receive_each(poses, count, [&](const populace_pose& pose) {
            if (const PersonId id = inner(in, pose.person); id && in.state.people[id].flags.has(PersonFlag::steered)) {
                report_pose(run, id, *inner(pose.position),
                            pose.area != nullptr ? area_called(in, pose.area) : AreaId{},
                            std::fmod(pose.facing, 360.0F));
            }
            return POPULACE_OK;
        });
    });
}

populace_status populace_get_records(populace_world* world, const populace_person* people, size_t count,
                                     populace_array* records) {
    if (world == nullptr || records == nullptr || (people == nullptr && count > 0)) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded([&] {
        const World& in = *world->world;
        world->records.clear();
        for (const populace_person person : std::span(people, count)) {
            world->records.push_back(record_of(in, inner(in, person)));
        }
        *records = array_of(world->records);
        return POPULACE_OK;
    });
}
