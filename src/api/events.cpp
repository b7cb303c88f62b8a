// The C API's functions for events. The game listens to the kinds that it wants, for one person or for everyone, and
// reads them after each step. The simulation keeps an event as a compact `Event`, whose `detail`, `amount` and `ticket`
// mean something different for each kind, and `describe` expands that into the public struct. A hot reload carries over
// the events that have not been reported yet.

#include "api/handle.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// In the order of `EventKind`.
constexpr std::array<const char*, event_kind_count> event_names{"activity_started",
                                                                "activity_ended",
                                                                "activity_paused",
                                                                "activity_resumed",
                                                                "stage_started",
                                                                "trip_started",
                                                                "trip_ended",
                                                                "slot_taken",
                                                                "slot_freed",
                                                                "scene_joined",
                                                                "scene_left",
                                                                "idle_started",
                                                                "weather_changed",
                                                                "activity_stalled",
                                                                "made",
                                                                "used",
                                                                "lost",
                                                                "traded",
                                                                "transferred",
                                                                "contest_settled",
                                                                "post_taken",
                                                                "post_left",
                                                                "var_changed",
                                                                "story",
                                                                "cue",
                                                                "order_arrived",
                                                                "order_ended",
                                                                "stage_ended",
                                                                "appeared",
                                                                "vanished",
                                                                "died",
                                                                "revived",
                                                                "requested",
                                                                "request_cancelled",
                                                                "request_expired",
                                                                "action_started",
                                                                "group_joined",
                                                                "group_left",
                                                                "group_led",
                                                                "stimulus_raised",
                                                                "noticed",
                                                                "dropped",
                                                                "landed",
                                                                "picked_up",
                                                                "born",
                                                                "built",
                                                                "wed",
                                                                "goal_reached",
                                                                "learned",
                                                                "door_passed",
                                                                "queue_joined",
                                                                "queue_left",
                                                                "door_opened",
                                                                "door_shut",
                                                                "said",
                                                                "buried",
                                                                "fined",
                                                                "jailed",
                                                                "standing_changed",
                                                                "visit_began",
                                                                "visit_ended",
                                                                "staked",
                                                                "cleared",
                                                                "offered"};
/// In the order of `queues::Leaving`.
constexpr std::array leaving_names{"served", "out_of_patience", "too_long", "closed", "called_away"};
/// In the order of `deeds::Reply`.
constexpr std::array reply_names{"offered", "countered", "accepted", "refused"};

/// In the order of `Request::Kind`.
constexpr std::array request_names{"choice", "stage", "walk", "transfer", "death", "body", "offer"};

/// Checks the kind and the person, and calls `change(events, kind, id)`. A person of zero means everyone.
populace_status change_listener(populace_world* world, populace_event_kind kind, populace_person person,
                                const auto& change) {
    if (world == nullptr || populace_event_name(kind) == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    const PersonId id = inner(*world->world, person);
    if (!id && person.value != 0) {
        return POPULACE_NOT_FOUND;
    }
    return guarded(*world, [&] {
        change(world->world->events, static_cast<EventKind>(kind), id);
        return POPULACE_OK;
    });
}

/// What came of noticing a stimulus, in the order of `senses::Verdict`.
constexpr std::array verdict_names{"out_of_view", "too_dark",    "behind_wall", "source_unseen", "unless",
                                   "worn_off",    "no_reaction", "none_fits",   "ruled_out",     "busy",
                                   "ordered",     "glanced",     "reacted"};

/// Returns the wording whose index is the event's `amount`, as it is written, or null if nothing was said.
const char* line_of(const Content& content, const Event& event) {
    return event.amount == speech::none ? nullptr
                                        : content.speech.wordings[static_cast<std::size_t>(event.amount)].text.c_str();
}

/// Fills in the names for an event of a scene. In a scripted scene, `detail` has the script's index plus one above its
/// low byte, and a part or a rule in the low byte. Otherwise the `detail` of an action is a stage of the activity.
void describe_scene(const Content& content, const Event& event, populace_event& out) {
    const scenes::Script* script = event.detail > UINT8_MAX ? &content.scripts[(event.detail >> 8U) - 1] : nullptr;
    const std::size_t row = event.detail & UINT8_MAX;
    out.amount = 0;
    if (event.kind != EventKind::action_started) {
        out.name = script != nullptr ? script->parts[row].name.c_str() : nullptr;
        out.text = script != nullptr ? script->name.c_str() : nullptr;
    } else if (script != nullptr) {
        out.name = script->rules[row].name.c_str();
        out.animation = or_null(script->rules[row].gesture);
        out.text = line_of(content, event);
    } else {
        out.name = content.activities[event.activity].stages[row].name.c_str();
        out.animation = content.activities[event.activity].stages[row].animation.c_str();
    }
}

/// Fills in how an activity has ended and, unless it is done, at which stage and why.
void describe_ending(const Content& content, const Event& event, populace_event& out) {
    out.outcome = static_cast<populace_outcome>(event.detail);
    if (out.outcome != POPULACE_DONE) {
        out.name = content.activities[event.activity].stages[static_cast<std::size_t>(event.amount)].name.c_str();
        out.amount = event.amount + 1;
        out.text = failure_cause_names.at(event.ticket);
        out.item = event.paid > 0 ? content.items[static_cast<std::size_t>(event.paid) - 1].name.c_str() : nullptr;
        out.paid = 0;
    }
}

/// Returns the public form of an event. The event holds serial numbers instead of rows for its people and places, so
/// each public id is that number plus one. Any text that has to be made is kept in `texts`.
populace_event describe(const world::World& world, const Event& event, std::list<std::string>& texts) {
    const Content& content = world.content;
    populace_event out{};
    out.kind = static_cast<populace_event_kind>(event.kind);
    out.activity = outer(content, event.activity);
    out.time = event.time.count;
    const auto serial = [](auto id) { return id ? id.index + std::uint64_t{1} : 0; };
    out.person = {serial(event.person)};
    out.place = {serial(event.place)};
    out.partner = {serial(event.partner)};
    out.role = event.archetype ? content.archetypes[event.archetype].role.index : -1;
    out.from = {{serial(event.from.person)}, {serial(event.from.place)}};
    out.to = {{serial(event.to.person)}, {serial(event.to.place)}};
    out.position = outer(event.position);
    out.paid = event.paid;
    out.amount = event.amount;
    switch (event.kind) {
    case EventKind::activity_ended:
    case EventKind::activity_stalled: describe_ending(content, event, out); break;
    case EventKind::stage_ended: {
        const Stage& stage = content.activities[event.activity].stages[event.detail];
        out.name = stage.name.c_str();
        // `amount` is set if the stage's exit animation is to be played.
        out.animation = event.amount != 0 ? stage.exit.c_str() : nullptr;
        out.amount = 0;
        break;
    }
    case EventKind::scene_joined:
    case EventKind::scene_left:
    case EventKind::action_started: describe_scene(content, event, out); break;
    case EventKind::noticed: out.text = verdict_names.at(event.ticket); [[fallthrough]];
    case EventKind::learned:
    case EventKind::stimulus_raised: out.name = content.stimuli[event.detail].name.c_str(); break;
    case EventKind::said:
        out.name = content.speech.wordings[event.detail].id.c_str();
        out.text = texts.emplace_back(spoken_text(world, event)).c_str();
        out.amount = out.paid = 0;
        out.from.place = {};
        out.to = {};
        break;
    case EventKind::standing_changed: out.name = content.factions[event.detail].name.c_str(); break;
    case EventKind::staked:
    case EventKind::cleared: out.name = world.map.kinds[KindId(event.detail)].name.c_str(); break;
    case EventKind::offered:
        out.name = content.items[event.detail].name.c_str();
        out.item = content.items[event.ticket >> 8U].name.c_str();
        out.text = reply_names.at(event.ticket & UINT8_MAX);
        break;
    case EventKind::goal_reached: out.name = content.society.goals[event.detail].name.c_str(); break;
    case EventKind::died: out.name = world.state.census.causes[event.detail].text.c_str(); break;
    case EventKind::requested:
    case EventKind::request_cancelled:
    case EventKind::request_expired:
        out.name = request_names.at(event.detail);
        out.request = request_of(out.person, event.ticket);
        break;
    case EventKind::stage_started: {
        const Stage& stage = content.activities[event.activity].stages[event.detail];
        out.name = stage.name.c_str();
        out.animation = stage.animation.c_str();
        out.held = or_null(stage.held);
        break;
    }
    case EventKind::trip_started: {
        // A person who is ordered to go somewhere walks without an activity. Otherwise `amount` is the stage.
        const Stage* stage = event.activity
                                 ? &content.activities[event.activity].stages[static_cast<std::size_t>(event.amount)]
                                 : nullptr;
        out.length = metres(event.detail);
        out.animation = stage != nullptr ? walking_animation(*stage) : "walk";
        out.held = stage != nullptr ? or_null(stage->held) : nullptr;
        out.amount = 0;
        break;
    }
    case EventKind::weather_changed: out.name = content.climate.weathers[event.detail].name.c_str(); break;
    case EventKind::made:
    case EventKind::used:
    case EventKind::lost:
    case EventKind::traded:
    case EventKind::transferred:
    case EventKind::dropped:
    case EventKind::landed:
    case EventKind::picked_up:
        out.name = content.items[event.detail].name.c_str();
        out.thing = {event.ticket};
        break;
    case EventKind::post_taken:
    case EventKind::post_left: out.name = content.posts[event.detail].name.c_str(); break;
    case EventKind::queue_left: out.text = leaving_names.at(event.detail); break;
    case EventKind::door_passed:
    case EventKind::door_opened:
    case EventKind::door_shut:
        out.name = event.detail < world.map.doors.size() ? world.map.doors[event.detail].name.c_str() : nullptr;
        break;
    case EventKind::story: out.name = content.stories[event.detail].c_str(); break;
    case EventKind::var_changed:
        out.name = content.vars[event.detail].name.c_str();
        out.text = word_of(content.vars[event.detail], event.amount);
        break;
    case EventKind::cue: {
        const cues::Cue& cue = content.cues[event.detail];
        out.name = cue.name.c_str();
        out.animation = cue.animation.c_str();
        out.text = line_of(content, event);
        out.amount = 0;
        break;
    }
    default:
        out.outcome = static_cast<populace_outcome>(event.detail);
        out.order = {event.ticket};
        break;
    }
    return out;
}

} // namespace

void populace::api::carry_events(populace_world& from, populace_world& to) {
    std::vector<populace_event> events = from.pending_events.events;
    for (const Event& event : from.world->events.pending()) {
        events.push_back(describe(*from.world, event, from.spoken));
    }
    const auto index_here = [&](std::size_t table, std::int32_t index) {
        const std::vector<const char*>& names = to.names.at(table);
        const std::string_view name = index < 0 ? "" : from.names.at(table)[static_cast<std::size_t>(index)];
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? -1 : static_cast<std::int32_t>(found - names.begin());
    };
    for (populace_event& event : events) {
        event.activity = activity_after_reload(*from.world, *to.world, event.activity);
        event.role = index_here(POPULACE_ROLES, event.role);
        for (const char** text : {&event.name, &event.text, &event.animation, &event.held, &event.item}) {
            *text = *text == nullptr ? nullptr : to.pending_events.texts.emplace_back(*text).c_str();
        }
    }
    to.pending_events.events = std::move(events);
}

const char* populace_event_name(populace_event_kind kind) {
    return kind >= 0 && kind < std::ssize(event_names) ? event_names[static_cast<std::size_t>(kind)] : nullptr;
}

populace_status populace_listen(populace_world* world, populace_event_kind kind, populace_person person, bool once) {
    return change_listener(world, kind, person,
                           [once](Events& events, EventKind which, PersonId id) { events.listen(which, id, once); });
}

populace_status populace_stop_listening(populace_world* world, populace_event_kind kind, populace_person person) {
    return change_listener(world, kind, person,
                           [](Events& events, EventKind which, PersonId id) { events.stop_listening(which, id); });
}

populace_status populace_get_events(populace_world* world, populace_array* events) {
    if (world == nullptr || events == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return guarded(*world, [&] {
        world->spoken.clear();
        world->events.assign(world->told.events.begin(), world->told.events.end());
        for (const Event& event : world->world->events.heard()) {
            world->events.push_back(describe(*world->world, event, world->spoken));
        }
        *events = array_of(world->events);
        return POPULACE_OK;
    });
}
