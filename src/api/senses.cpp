#include "perception/senses.hpp"

#include "api/handle.hpp"
#include "economy/things.hpp"
#include "perception/perception.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Why each of their reactions to it does not fit.
std::string misfits_text(const World& world, const Notice& notice) {
    const Cohort& cohort = world.definitions.cohorts[world.state.people[notice.person].cohort];
    std::string text;
    for (const std::uint8_t option : cohort.reactions) {
        const Activity& activity = world.definitions.activities[cohort.options[option].activity];
        if (std::ranges::count(activity.reaction->to, notice.last.kind) > 0) {
            text += cat(text.empty() ? "" : "; ", activity.name, " needs ", activity.reaction->when.text);
        }
    }
    return cat("None of their reactions to it fitted: ", text, ".");
}

std::string verdict_text(const World& world, const Notice& notice) {
    const StimulusKind& kind = world.definitions.stimuli[notice.last.kind];
    const std::string activity =
        notice.activity ? world.definitions.activities[notice.activity].name : "what lay beneath";
    switch (notice.verdict) {
    case Verdict::out_of_view: return "It was outside their field of view.";
    case Verdict::too_dark: return "It was too dark for them to see that far.";
    case Verdict::behind_wall: return "A wall was in the way.";
    case Verdict::source_unseen: return "They could not see whoever caused it.";
    case Verdict::unless: return cat("They paid no heed, since ", kind.unless[notice.detail].text, ".");
    case Verdict::worn_off:
        return cat("It has worn off: they have fallen for it ", +kind.wears_off,
                   kind.wears_off == 1 ? " time." : " times.");
    case Verdict::no_reaction: return "They have no reaction to it.";
    case Verdict::none_fits: return misfits_text(world, notice);
    case Verdict::ruled_out:
        return cat("Their reaction ", activity, " was ruled out by its hours, its count, its condition or its place.");
    case Verdict::busy: return cat("They were busy with ", activity, ", which it does not outrank.");
    case Verdict::ordered: return "The game's order does not let a stimulus break in.";
    case Verdict::glanced: return cat("They looked up, but stayed at ", activity, ".");
    case Verdict::reacted: return cat("They reacted with ", activity, ".");
    }
    return {};
}

populace_thing_info describe_thing(const World& world, const Thing& thing) {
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
    return {{thing.id}, thing.item, thing.count, outer(point), world.definitions.map.areas[thing.area].name.c_str(),
            flying};
}

PersonId require_living(const World& world, populace_person person, bool or_nobody) {
    const PersonId id = require_person(world, person, or_nobody);
    if (id && !is_alive(world.state, id)) {
        throw Problem{POPULACE_REFUSED, "they are dead"};
    }
    return id;
}

} // namespace

populace_status populace_raise_stimulus(populace_world* world, const populace_stimulus_def* def) {
    if (is_recording(world)) {
        return record("raise_stimulus", populace_raise_stimulus, world, def);
    }
    return explained(world, [&](World& in) {
        demand(has_size(def), lacks_size);
        const populace_stimulus_def known = receive(def);
        demand(known.kind != nullptr, "a stimulus needs a kind; give a key of [stimuli]");
        demand(inner(known.position) && inner(known.source_position), "a stimulus must be within 1000000 m of 0");
        demand(known.range >= 0 && known.range <= 10'000, "the range of a stimulus must be from 0 to 10000 m");
        const std::size_t kind =
            require_row("stimulus", known.kind != nullptr ? known.kind : "", in.definitions.stimuli);
        Stimulus stimulus{static_cast<std::uint16_t>(kind), *inner(known.position), require_area(in, known.area),
                          require_person(in, known.source, true)};
        stimulus.range = known.range > 0 ? known.range : in.definitions.stimuli[kind].range;
        stimulus.source_point = known.has_source_position ? *inner(known.source_position) : stimulus.point;
        if (stimulus.source) {
            stimulus.source_point = pose_of(in.view(), stimulus.source).point;
            stimulus.item = static_cast<std::uint16_t>(
                item_in_hand(in.definitions, in.state, stimulus.source).value_or(Stimulus::none));
        }
        in.begin_tracking();
        emit(in.executor(), stimulus);
    });
}

populace_status populace_get_perception(populace_world* world, populace_person person,
                                        populace_perception* perception) {
    return about_person(world, person, has_size(perception), [&](const World& in, PersonId id) {
        FieldOfView(in.view(), id, pose_of(in.view(), id)).outline(world->view);
        populace_perception out{};
        out.view = array_of(world->view);
        out.reaction = -1;
        if (const Notice* notice = row_of(in.state.stimuli.notices, id);
            notice != nullptr && notice->kept_until >= in.state.clock.play) {
            world->verdict = verdict_text(in, *notice);
            out.stimulus = in.definitions.stimuli[notice->last.kind].name.c_str();
            out.position = outer(notice->last.point);
            out.source = outer(in, notice->last.source);
            out.time = notice->last.time.count;
            out.reaction = notice->verdict == Verdict::reacted ? outer(in.definitions, notice->activity) : -1;
            out.reason = world->verdict.c_str();
        }
        return deliver(perception, out);
    });
}

populace_status populace_get_things(populace_world* world, populace_array* things) {
    return world == nullptr || things == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        world->things.clear();
        for (const Thing& thing : world->world->state.things.rows) {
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
    return explained(world, [&](World& in) {
        demand(has_size(def), lacks_size);
        const populace_drop_def known = receive(def);
        demand(inner(known.position).has_value(), "a thing must be within 1000000 m of 0");
        demand(known.count >= 0 && known.count <= limits::amount, "a count must be from 0 to 1000000000");
        if (known.item < 0 || known.item >= std::ssize(in.definitions.items)) {
            throw Problem{POPULACE_NOT_FOUND, "there is no such item; give an index into POPULACE_ITEMS"};
        }
        const auto item = static_cast<std::size_t>(known.item);
        const Count count = std::max(known.count, 1);
        const PersonId id = require_person(in, known.person, true);
        const Pose at{*inner(known.position), require_area(in, known.area), {}};
        if (id && in.state.goods.held[{id}][item] < count) {
            throw Problem{POPULACE_REFUSED, shortage_text(in.definitions, {Shortage::Kind::lacking, item}, {})};
        }
        const Point from = id ? pose_of(in.view(), id).point : at.point;
        const std::uint32_t made =
            put_down(in.executor(), {id}, item, count, at, known.thrown ? std::optional(from) : std::nullopt);
        if (thing != nullptr) {
            *thing = {made};
        }
    });
}

populace_status populace_pick_up(populace_world* world, populace_person person, populace_thing thing) {
    if (is_recording(world)) {
        return record("pick_up", populace_pick_up, world, person, thing);
    }
    return explained(world, [&](World& in) {
        const PersonId id = require_living(in, person, true);
        const Thing* found =
            thing.value <= UINT32_MAX ? find_thing(in.state.things, static_cast<std::uint32_t>(thing.value)) : nullptr;
        if (found == nullptr) {
            throw Problem{POPULACE_NOT_FOUND, cat("thing ", thing.value, " is not in this world")};
        }
        if (!id) {
            destroy_thing(in.executor(), *found);
        } else if (!pick_up(in.executor(), id, found->id)) {
            throw Problem{POPULACE_REFUSED, shortage_text(in.definitions, {Shortage::Kind::no_room, found->item}, {})};
        }
    });
}

populace_status populace_perform(populace_world* world, populace_person person, int32_t activity) {
    if (is_recording(world)) {
        return record("perform", populace_perform, world, person, activity);
    }
    return explained(world, [&](World& in) {
        const PersonId id = require_living(in, person, false);
        if (activity < 0 || std::cmp_greater_equal(activity, in.definitions.named_activities)) {
            throw Problem{POPULACE_NOT_FOUND, "there is no such activity; give an index into POPULACE_ACTIVITIES"};
        }
        Executor& run = in.executor();
        const ActivityId base(static_cast<std::size_t>(activity));
        const Hindrance hindrance = perform(run, id, base);
        switch (hindrance.kind) {
        case Hindrance::Kind::none: return;
        case Hindrance::Kind::takes_them_elsewhere:
            throw Problem{POPULACE_BAD_ARGUMENT, "it goes somewhere or needs someone else; give an order instead"};
        case Hindrance::Kind::condition:
            throw Problem{POPULACE_REFUSED,
                          "its condition is false: " + in.definitions.activities[run.own_way(id, base)].when.text};
        case Hindrance::Kind::no_thing: throw Problem{POPULACE_REFUSED, "nothing that it fetches lies within reach"};
        case Hindrance::Kind::shortage:
            throw Problem{POPULACE_REFUSED, shortage_text(in.definitions, hindrance.shortage, "this place")};
        }
    });
}
