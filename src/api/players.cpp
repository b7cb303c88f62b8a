// The C API's functions for players, for speech and for standing with factions. A player is someone who has a `play`
// order, which every other order outranks.

#include "api/handle.hpp"
#include "features/bodies/bodies.hpp"
#include "features/deeds/queries.hpp"
#include "features/factions/queries.hpp"
#include "features/factions/standing.hpp"
#include "features/host/commands.hpp"
#include "features/orders/orders.hpp"
#include "features/speech/queries.hpp"
#include "features/speech/speaking.hpp"
#include "generate/population.hpp"
#include "model/census.hpp"
#include "sim/population.hpp"
#include "sim/turns.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns the first of the entry's people who is alive and no player, or none.
PersonId free_member_of(const world::World& world, ArchetypeId entry) {
    PersonId found;
    each_member(world.content, world.state, entry, [&](PersonId id) {
        found = is_alive(world.state, id) && !world.state.orders.is_player(id) ? id : PersonId{};
        return !found;
    });
    return found;
}

/// Returns the highest index that has no observer, or throws a Problem.
std::size_t free_observer(const State& state) {
    for (std::size_t index = limits::observers; index-- > 0;) {
        if (!state.sight.observers.at(index).area) {
            return index;
        }
    }
    throw Problem{POPULACE_REFUSED,
                  cat("all ", limits::observers, " observers are in use; remove one, or give no radius")};
}

void check_player(const populace_player_def& def) {
    check_name("name", def.name);
    demand(inner(def.position).has_value(), "a player's position must be within 1000000 m of 0");
    demand(def.radius >= 0 && def.radius <= 4 * limits::coordinate, "a player's radius must be from 0 to 4000000 m");
    demand(def.interrupts <= (POPULACE_BY_NEEDS | POPULACE_BY_CONDITIONS | POPULACE_BY_STIMULI),
           "a player's interrupts must be a mask of POPULACE_BY_NEEDS and the like");
    demand(def.person.value == 0 || def.entry == nullptr,
           "a player is a person or is of an entry; give one of the two");
}

/// Finds or adds the person whom the definition names. It throws a Problem before it changes anything.
PersonId person_to_play(world::World& world, const populace_player_def& def) {
    if (const PersonId id = require_living(world, def.person, true)) {
        if (world.state.orders.is_player(id) || world.state.people[id].flags.has(PersonFlag::extra)) {
            throw Problem{POPULACE_REFUSED,
                          "they are a player already, or an extra whom populace_change_person has not kept"};
        }
        return id;
    }
    const ArchetypeId entry(
        require_row("entry of people", def.entry != nullptr ? def.entry : "player", world.content.archetypes));
    if (const PersonId id = free_member_of(world, entry)) {
        return id;
    }
    if (world.state.people.size() >= limits::people && world.state.census.vacant.empty()) {
        throw Problem{POPULACE_REFUSED, cat("a world has at most ", limits::people, " people; remove some")};
    }
    return world.simulation().population.add_person({entry});
}

std::size_t require_faction(const world::World& world, const char* faction) {
    demand(faction != nullptr, "the faction is null; give a key of [factions]");
    return require_row("faction", faction, world.content.factions);
}

} // namespace

populace_status populace_add_player(populace_world* world, const populace_player_def* def, populace_person* person) {
    if (is_recording(world)) {
        return record("add_player", populace_add_player, world, def, person);
    }
    if (person != nullptr) {
        *person = {};
    }
    return explained(world, [&](world::World& in) {
        demand(has_size(def), lacks_size);
        const populace_player_def known = receive(def);
        check_player(known);
        const AreaId area = require_area(in, known.area);
        orders::Order play;
        play.observer = known.radius > 0 ? static_cast<std::uint8_t>(free_observer(in.state) + 1) : 0;
        const PersonId id = play.person = person_to_play(in, known);
        play.kind = orders::Order::Kind::play;
        play.priority = INT32_MIN;
        play.interrupts = static_cast<std::uint8_t>(known.interrupts);
        play.is_quiet = 1;
        if (known.name != nullptr) {
            ensure_individual(in.content, in.state, id).name = known.name;
        }
        in.begin_tracking();
        Simulation& sim = in.simulation();
        orders::give_order(sim, play);
        sim.turns.update_now(id);
        if (known.has_position) {
            host::teleport(sim, id, in.navigator.surface().snap(*inner(known.position), area));
        }
        if (play.observer != 0) {
            const NavPoint at = shown_at(in.view(), id);
            in.set_observer(play.observer - 1U,
                            {at.point, at.area, known.radius, 0, {1, 0}, -2, known.radius, known.radius});
            sim.body_lod->fill(id);
        }
        if (person != nullptr) {
            *person = outer(in, id);
        }
    });
}

populace_status populace_release_player(populace_world* world, populace_person person) {
    if (is_recording(world)) {
        return record("release_player", populace_release_player, world, person);
    }
    return about_person(world, person, true, [](world::World& in, PersonId id) {
        if (!in.state.orders.is_player(id)) {
            return POPULACE_NOT_FOUND;
        }
        orders::fail_orders(in.simulation(), [id](const orders::Order& order) {
            return order.person == id && order.kind == orders::Order::Kind::play;
        });
        const Individual* own = row_of(in.state.census.individuals, id);
        bodies::set_mover(in.simulation(), id, own != nullptr ? own->mover() : std::nullopt);
        return POPULACE_OK;
    });
}

populace_status populace_get_players(populace_world* world, populace_array* players) {
    return world == nullptr || players == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        world->players.clear();
        for (const orders::Order& order : world->world->state.orders.rows) {
            if (order.kind == orders::Order::Kind::play) {
                world->players.push_back(outer(*world->world, order.person));
            }
        }
        *players = array_of(world->players);
        return POPULACE_OK;
    });
}

populace_status populace_say(populace_world* world, const populace_say_def* def) {
    if (is_recording(world)) {
        return record("say", populace_say, world, def);
    }
    return explained(world, [&](world::World& in) {
        demand(has_size(def), lacks_size);
        const populace_say_def known = receive(def);
        if (known.topic == nullptr) {
            throw Problem{POPULACE_BAD_ARGUMENT, "the topic is null; give one that an entry of [lines] has"};
        }
        demand(known.person.value != known.partner.value, "the speaker and the listener must be two people");
        const speech::Occasion occasion{require_living(in, known.person, false),
                                        require_living(in, known.partner, true),
                                        require_person(in, known.subject, true), true};
        const auto topic = static_cast<std::uint32_t>(require_row("topic", known.topic, in.content.speech.topics));
        in.begin_tracking();
        if (speech::speak(in.simulation(), occasion, {speech::none, topic}) == speech::none) {
            throw Problem{POPULACE_REFUSED, "no line of that topic fits them, or nobody is in earshot"};
        }
    });
}

populace_status populace_get_lines(populace_world* world, populace_array* lines) {
    return world == nullptr || lines == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        const speech::Settings& speech = world->world->content.speech;
        const auto name_of_topic = [&speech](std::uint32_t topic) {
            return topic == speech::none ? nullptr : speech.topics[topic].name.c_str();
        };
        constexpr std::uint32_t of_subject =
            speech::blanks(speech::Blank::subject, speech::Blank::subject_first, speech::Blank::subject_place);
        world->lines.clear();
        for (const speech::Wording& wording : speech.wordings) {
            const speech::Line& line = speech.lines[wording.line];
            world->lines.push_back({wording.id.c_str(), wording.text.c_str(), name_of_topic(line.topic),
                                    line.when.constant() ? nullptr : line.when.text.c_str(), name_of_topic(line.reply),
                                    line.about == speech::Line::About::asked && line.to == speech::Line::To::partner &&
                                        (line.blanks & of_subject) != 0});
        }
        *lines = array_of(world->lines);
        return POPULACE_OK;
    });
}

populace_status populace_get_standing(populace_world* world, populace_person person, const char* faction,
                                      double* standing) {
    return explained(world, [&](const world::World& in) {
        demand(standing != nullptr, "the result is null");
        *standing =
            factions::standing_of(in.content, in.state, require_faction(in, faction), require_person(in, person));
    });
}

populace_status populace_change_standing(populace_world* world, populace_person person, const char* faction,
                                         double change) {
    if (is_recording(world)) {
        return record("change_standing", populace_change_standing, world, person, faction, change);
    }
    return explained(world, [&](world::World& in) {
        demand(std::abs(change) <= 200, "a change of standing must be from -200 to 200");
        const PersonId id = require_person(in, person);
        factions::change_standing(in.simulation(), require_faction(in, faction), id, change);
        in.state.census.mark_changed(id);
    });
}

populace_status populace_get_price(populace_world* world, populace_person person, populace_holder trader, int32_t item,
                                   populace_price* price) {
    return about_person(world, person, has_size(price), [&](const world::World& in, PersonId id) -> populace_status {
        const std::optional<Holder> other = inner(in, trader);
        const auto row = static_cast<std::size_t>(item);
        if (!other || !*other || row >= in.content.items.size() || !in.content.items[row].priced) {
            return POPULACE_NOT_FOUND;
        }
        WorldFacts facts(in.content, in.map, in.state, id);
        facts.partner = other->person;
        facts.place = other->place ? other->place : facts.place;
        const deeds::Deeds none;
        const deeds::Dealing dealing(facts, none);
        return deliver(price, {0, dealing.price(row), dealing.price(row, false),
                               factions::terms_for(in.content, in.map, in.state, *other, id).is_refused});
    });
}
