// The C API's functions for what people notice and for dropped items. A stimulus is a sight or a sound that people may
// react to: the game can raise one, and ask what a person last noticed and why they did or did not react. A "thing" is
// a pile of items that has been dropped or thrown. `populace_perform`, which applies the deeds of an activity at once,
// where the person stands, is also here.

#include "api/handle.hpp"
#include "features/goods/queries.hpp"
#include "features/host/performing.hpp"
#include "features/senses/emit.hpp"
#include "features/senses/field_of_view.hpp"
#include "features/things/queries.hpp"
#include "features/things/things.hpp"
#include "model/census.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns a sentence that lists the person's reactions to the stimulus, each with the condition that it needs.
std::string misfits_text(const world::World& world, const senses::Notice& notice) {
    const Archetype& archetype = world.content.archetypes[world.state.people[notice.person].archetype];
    std::string text;
    for (const std::uint8_t option : archetype.reactions) {
        const Activity& activity = world.content.activities[archetype.options[option].activity];
        if (std::ranges::count(activity.reaction->to, notice.last.kind) > 0) {
            text += cat(text.empty() ? "" : "; ", activity.name, " needs ", activity.reaction->when.text);
        }
    }
    return cat("None of their reactions to it fitted: ", text, ".");
}

/// Returns a sentence that says what the person did about the stimulus, or why they did nothing.
std::string verdict_text(const world::World& world, const senses::Notice& notice) {
    const senses::StimulusKind& kind = world.content.stimuli[notice.last.kind];
    const std::string activity = notice.activity ? world.content.activities[notice.activity].name : "what lay beneath";
    switch (notice.verdict) {
    case senses::Verdict::out_of_view: return "It was outside their field of view.";
    case senses::Verdict::too_dark: return "It was too dark for them to see that far.";
    case senses::Verdict::behind_wall: return "A wall was in the way.";
    case senses::Verdict::source_unseen: return "They could not see whoever caused it.";
    case senses::Verdict::unless: return cat("They paid no heed, since ", kind.unless[notice.detail].text, ".");
    case senses::Verdict::worn_off:
        return cat("It has worn off: they have fallen for it ", +kind.wears_off,
                   kind.wears_off == 1 ? " time." : " times.");
    case senses::Verdict::no_reaction: return "They have no reaction to it.";
    case senses::Verdict::none_fits: return misfits_text(world, notice);
    case senses::Verdict::ruled_out:
        return cat("Their reaction ", activity, " was ruled out by its hours, its count, its condition or its place.");
    case senses::Verdict::busy: return cat("They were busy with ", activity, ", which it does not outrank.");
    case senses::Verdict::ordered: return "The game's order does not let a stimulus break in.";
    case senses::Verdict::glanced: return cat("They looked up, but stayed at ", activity, ".");
    case senses::Verdict::reacted: return cat("They reacted with ", activity, ".");
    }
    return {};
}

/// Describes a dropped item. One that is in flight is placed on an arc from where it was thrown to where it will land.
populace_thing_info describe_thing(const world::World& world, const things::Thing& thing) {
    const bool flying = thing.lands != PlayTime::never();
    Point point = thing.point;
    if (flying) {
        const auto whole = static_cast<double>((thing.lands - thing.thrown) * Clock::us_per_play_tick);
        const double share = std::clamp(
            static_cast<double>(world.state.clock.play_us - (thing.thrown.count * Clock::us_per_play_tick)) / whole,
            0.0, 1.0);
        point = blend(thing.from, thing.point, share);
        point.z += static_cast<float>((1 - share) * (0.5 + (share * norm(thing.point - thing.from))));
    }
    return {{thing.id}, thing.item, thing.count, outer(point), world.map.areas[thing.area].name.c_str(), flying};
}

void perform_or_throw(world::World& world, PersonId id, ActivityId base, PersonId partner) {
    const Activity& activity = world.content.activities[own_way(world.content, world.state.people[id], base)];
    if (activity.for_players) {
        world.begin_tracking();
    }
    const host::Hindrance hindrance = host::perform(world.simulation(), id, base, partner);
    switch (hindrance.kind) {
    case host::Hindrance::Kind::none: return;
    case host::Hindrance::Kind::takes_them_elsewhere:
        throw Problem{POPULACE_BAD_ARGUMENT, "it goes somewhere or needs someone else; give an order instead"};
    case host::Hindrance::Kind::condition:
        throw Problem{POPULACE_REFUSED, "its condition is false: " + activity.when.text};
    case host::Hindrance::Kind::no_thing: throw Problem{POPULACE_REFUSED, "nothing that it fetches lies within reach"};
    case host::Hindrance::Kind::nobody: throw Problem{POPULACE_REFUSED, "nobody who fits is within reach"};
    case host::Hindrance::Kind::shortage:
        throw Problem{POPULACE_REFUSED,
                      shortage_text(world.content, hindrance.shortage,
                                    hindrance.partner ? title_of(world, hindrance.partner) : "this place")};
    }
}

} // namespace

populace_status populace_raise_stimulus(populace_world* world, const populace_stimulus_def* def) {
    if (is_recording(world)) {
        return record("raise_stimulus", populace_raise_stimulus, world, def);
    }
    return explained(world, [&](world::World& in) {
        demand(has_size(def), lacks_size);
        const populace_stimulus_def known = receive(def);
        demand(known.kind != nullptr, "a stimulus needs a kind; give a key of [stimuli]");
        demand(inner(known.position) && inner(known.source_position), "a stimulus must be within 1000000 m of 0");
        demand(known.range >= 0 && known.range <= 10'000, "the range of a stimulus must be from 0 to 10000 m");
        const std::size_t kind = require_row("stimulus", known.kind != nullptr ? known.kind : "", in.content.stimuli);
        senses::Stimulus stimulus{static_cast<std::uint16_t>(kind), *inner(known.position),
                                  require_area(in, known.area), require_person(in, known.source, true)};
        stimulus.range = known.range > 0 ? known.range : in.content.stimuli[kind].range;
        stimulus.source_point = known.has_source_position ? *inner(known.source_position) : stimulus.point;
        stimulus.target = require_person(in, known.target, true);
        if (stimulus.source) {
            stimulus.source_point = pose_of(in.view(), stimulus.source).point;
            stimulus.item = static_cast<std::uint16_t>(
                goods::item_in_hand(in.content, in.state, stimulus.source).value_or(senses::Stimulus::none));
        }
        in.begin_tracking();
        senses::emit(in.simulation(), stimulus);
    });
}

populace_status populace_get_perception(populace_world* world, populace_person person,
                                        populace_perception* perception) {
    return about_person(world, person, has_size(perception), [&](world::World& in, PersonId id) {
        Pose pose = pose_of(in.view(), id);
        if (const bodies::Body* body = bodies::find_body(in.state.sight.bodies, id);
            body != nullptr && in.state.people[id].flags.has(PersonFlag::embodied)) {
            pose.point = body->position;
        }
        senses::FieldOfView(in.view(), id, pose).outline(world->view);
        populace_perception out{};
        out.view = array_of(world->view);
        out.reaction = -1;
        out.clauses.stride = sizeof(populace_clause);
        if (const senses::Notice* notice = row_of(in.state.stimuli.notices, id);
            notice != nullptr && notice->kept_until >= in.state.clock.play) {
            world->verdict = verdict_text(in, *notice);
            out.stimulus = in.content.stimuli[notice->last.kind].name.c_str();
            out.position = outer(notice->last.point);
            out.source = outer(in, notice->last.source);
            out.time = notice->last.time.count;
            out.reaction = notice->verdict == senses::Verdict::reacted ? outer(in.content, notice->activity) : -1;
            out.reason = world->verdict.c_str();
            world->stimulus_clauses.clear();
            if (const DecisionLog::Records* records = in.decision_log.records_of(id)) {
                out.clauses = world->stimulus_clauses.add(in, records->stimulus_conditions);
            }
        }
        return deliver(perception, out);
    });
}

populace_status populace_get_things(populace_world* world, populace_array* things) {
    return world == nullptr || things == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        world->things.clear();
        for (const things::Thing& thing : world->world->state.things.rows) {
            if (thing.count > 0) {
                world->things.push_back(describe_thing(*world->world, thing));
            }
        }
        *things = array_of(world->things);
        return POPULACE_OK;
    });
}

populace_status populace_drop(populace_world* world, const populace_drop_def* def, populace_thing* thing) {
    if (is_recording(world)) {
        return record("drop", populace_drop, world, def, thing);
    }
    if (thing != nullptr) {
        *thing = {};
    }
    return explained(world, [&](world::World& in) {
        demand(has_size(def), lacks_size);
        const populace_drop_def known = receive(def);
        demand(inner(known.position).has_value(), "a thing must be within 1000000 m of 0");
        demand(known.count >= 0 && known.count <= limits::amount, "a count must be from 0 to 1000000000");
        if (known.item < 0 || known.item >= std::ssize(in.content.items)) {
            throw Problem{POPULACE_NOT_FOUND, "there is no such item; give an index into POPULACE_ITEMS"};
        }
        const auto item = static_cast<std::size_t>(known.item);
        const goods::Count count = std::max(known.count, 1);
        const PersonId id = require_person(in, known.person, true);
        const Pose at{*inner(known.position), require_area(in, known.area), {}};
        if (id && in.state.goods.held[{id}][item] < count) {
            throw Problem{POPULACE_REFUSED, shortage_text(in.content, {deeds::Shortage::Kind::lacking, item}, {})};
        }
        const Point from = id ? pose_of(in.view(), id).point : at.point;
        const std::uint32_t made =
            things::put_down(in.simulation(), {id}, item, count, at, known.thrown ? std::optional(from) : std::nullopt);
        if (thing != nullptr) {
            *thing = {made};
        }
    });
}

populace_status populace_pick_up(populace_world* world, populace_person person, populace_thing thing) {
    if (is_recording(world)) {
        return record("pick_up", populace_pick_up, world, person, thing);
    }
    return explained(world, [&](world::World& in) {
        const PersonId id = require_living(in, person, true);
        const things::Thing* found = thing.value <= UINT32_MAX
                                         ? things::find_thing(in.state.things, static_cast<std::uint32_t>(thing.value))
                                         : nullptr;
        if (found == nullptr) {
            throw Problem{POPULACE_NOT_FOUND, cat("thing ", thing.value, " is not in this world")};
        }
        if (!id) {
            things::destroy_thing(in.simulation(), *found);
        } else if (!things::pick_up(in.simulation(), id, found->id)) {
            throw Problem{POPULACE_REFUSED,
                          shortage_text(in.content, {deeds::Shortage::Kind::no_room, found->item}, {})};
        }
    });
}

populace_status populace_perform(populace_world* world, populace_person person, int32_t activity) {
    if (is_recording(world)) {
        return record("perform", populace_perform, world, person, activity);
    }
    return explained(world, [&](world::World& in) {
        const PersonId id = require_living(in, person, false);
        if (activity < 0 || std::cmp_greater_equal(activity, in.content.named_activities)) {
            throw Problem{POPULACE_NOT_FOUND, "there is no such activity; give an index into POPULACE_ACTIVITIES"};
        }
        perform_or_throw(in, id, ActivityId(static_cast<std::size_t>(activity)), {});
    });
}

populace_status populace_perform_with(populace_world* world, populace_person person, const char* activity,
                                      populace_person partner) {
    if (is_recording(world)) {
        return record("perform_with", populace_perform_with, world, person, activity, partner);
    }
    return explained(world, [&](world::World& in) {
        demand(activity != nullptr, "the activity is null; give a key of [activities]");
        demand(person.value != partner.value, "a partner must be someone else");
        const std::size_t row =
            require_row("activity", activity, std::span(in.content.activities).first(in.content.named_activities));
        perform_or_throw(in, require_living(in, person, false), ActivityId(row), require_person(in, partner, true));
    });
}
