// The C API's functions for requests. A request is a question that the simulation puts to the game, such as which
// activity a person chooses, whether a walk has ended or whether someone may die. The game says which matters it owns,
// reads the open requests, and answers or extends each before it expires. A `quiet` request is the library's own, and
// is never shown to the game.

#include "api/handle.hpp"
#include "features/bodies/bodies.hpp"
#include "features/host/answers.hpp"
#include "features/scenes/queries.hpp"
#include "sim/whereabouts.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Finds the open request, and then runs `body(world, request)` with exceptions turned into a status. `arguments_good`
/// is the result of the caller's checks on its other arguments; false gives POPULACE_BAD_ARGUMENT.
populace_status about_request(populace_world* handle, populace_request request, bool arguments_good, const auto& body) {
    if (handle == nullptr || !arguments_good) {
        return POPULACE_BAD_ARGUMENT;
    }
    world::World& world = *handle->world;
    // The high 32 bits of a request's public id are the public id of its person.
    const populace_person person{request.value >> 32U};
    const std::span<Request> own = rows_of(world.state.requests.rows, inner(world, person));
    const auto found = std::ranges::find_if(own, [&](const Request& each) {
        return each.quiet == 0 && request_of(outer(world, each.person), each.id).value == request.value;
    });
    return found != own.end() ? guarded(*handle, [&]() -> populace_status { return body(world, *found); })
                              : POPULACE_NOT_FOUND;
}

populace_request_info describe(const world::World& world, const Request& request) {
    const Content& content = world.content;
    const Map& map = world.map;
    populace_request_info out{};
    out.size = sizeof(out);
    out.kind = static_cast<populace_request_kind>(request.kind);
    out.person = outer(world, request.person);
    out.request = request_of(out.person, request.id);
    out.place = outer(world, request.place);
    out.expires = static_cast<double>(host::expiry_of(world.state, request)) / Clock::ns_per_second;
    const Person& person = world.state.people[request.person];
    const NavPoint nav_point = request.kind == Request::Kind::walk ? bodies::end_of_request(world.view(), request)
                                                                   : shown_at(world.view(), request.person);
    out.position = outer(nav_point.point);
    out.area = map.areas[nav_point.area].name.c_str();
    out.activity = outer(content, person.top.activity);
    out.speed = static_cast<float>(speed_of(content, world.state, request.person));
    out.partner = outer(world, scenes::partner_of(world.state, request.person));
    if (request.kind == Request::Kind::stage) {
        out.name = content.activities[person.top.activity].stages[person.top.stage].name.c_str();
    } else if (request.kind == Request::Kind::death) {
        out.name = world.state.census.causes[request.detail].text.c_str();
    } else if (const goods::Transfer& transfer = request.transfer; request.kind == Request::Kind::transfer) {
        out.name = content.items[transfer.item].name.c_str();
        out.from = outer(world, transfer.from);
        out.to = outer(world, transfer.to);
        out.count = transfer.count;
        out.paid = transfer.count * transfer.price;
    }
    return out;
}

} // namespace

populace_status populace_set_owned(populace_world* world, uint32_t owned) {
    if (is_recording(world)) {
        return record("set_owned", populace_set_owned, world, owned);
    }
    if (world == nullptr || owned >= 2 * POPULACE_OWNS_DEATHS) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        host::set_owned(world->world->simulation(), static_cast<std::uint8_t>(owned));
        return POPULACE_OK;
    });
}

populace_status populace_get_requests(populace_world* world, populace_array* requests) {
    if (world == nullptr || requests == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        world->requests.clear();
        for (const Request& request : world->world->state.requests.rows) {
            if (request.quiet == 0) {
                world->requests.push_back(describe(*world->world, request));
            }
        }
        *requests = array_of(world->requests);
        return POPULACE_OK;
    });
}

populace_status populace_get_request(populace_world* world, populace_request request, populace_request_info* info) {
    return about_request(world, request, has_size(info), [info](const world::World& in, const Request& own) {
        return deliver(info, describe(in, own));
    });
}

populace_status populace_answer(populace_world* world, populace_request request, populace_outcome outcome) {
    if (is_recording(world)) {
        return record("answer", populace_answer, world, request, outcome);
    }
    return about_request(world, request, outcome >= POPULACE_DONE && outcome <= POPULACE_ABORTED,
                         [outcome](world::World& in, const Request& own) {
                             host::answer(in.simulation(), own, static_cast<Outcome>(outcome));
                             return POPULACE_OK;
                         });
}

populace_status populace_extend(populace_world* world, populace_request request, double game_seconds) {
    if (is_recording(world)) {
        return record("extend", populace_extend, world, request, game_seconds);
    }
    return about_request(world, request, game_seconds >= 0 && game_seconds <= limits::duration_days * day,
                         [game_seconds](world::World& in, Request& own) {
                             host::extend(in.simulation(), own, game_seconds);
                             return POPULACE_OK;
                         });
}

populace_status populace_choose(populace_world* world, populace_request request, int32_t activity) {
    if (is_recording(world)) {
        return record("choose", populace_choose, world, request, activity);
    }
    return about_request(world, request, true, [activity](world::World& in, const Request& own) {
        if (own.kind != Request::Kind::choice || activity < 0 ||
            std::cmp_greater_equal(activity, in.content.named_activities)) {
            return POPULACE_BAD_ARGUMENT;
        }
        return host::answer_choice(in.simulation(), own.person, ActivityId(static_cast<std::size_t>(activity)))
                   ? POPULACE_OK
                   : POPULACE_REFUSED;
    });
}
