// The last step of loading a save into changed content, which lets people go on with what they were doing where the
// content still allows it. A person has a stack of frames, one for each activity that is running or paused, and a
// frame's batch is its work in progress, such as goods being made. A stack is kept whole or not at all, and whoever
// loses theirs chooses again. `was` is a person's row in the save, and `id` is their present row.

#include "save/audit.hpp"
#include "save/carry_steps.hpp"
#include "sim/traveller.hpp"

namespace populace::save {
namespace {

/// Translates a saved frame to the present content. Returns nothing if its place has gone, or if its activity has
/// changed or is no longer among the person's options.
std::optional<Frame> frame_for(const CarryOver& carry, PersonId was, PersonId id, Frame frame) {
    const PlaceId place = carry.match.place(frame.place);
    if (frame.place && !place) {
        return std::nullopt;
    }
    frame.place = place;
    if (frame.flags.has(FrameFlag::ordered) || frame.flags.has(FrameFlag::guest)) {
        frame.activity = carry.unchanged_activity(frame.activity);
        return frame.activity ? std::optional(frame) : std::nullopt;
    }
    frame.option = carry.option_for(was, id, frame.option);
    if (frame.option == Option::none) {
        return std::nullopt;
    }
    const Option& option = carry.content.archetypes[carry.state.people[id].archetype].options[frame.option];
    frame.activity = option.activity;
    // The room on a stack is worked out from the interrupts that people have, so drop one that this person no longer
    // has.
    const bool interrupts = frame.flags.has(FrameFlag::interrupt) && !frame.flags.has(FrameFlag::reacting);
    return interrupts && option.only_committed ? std::nullopt : std::optional(frame);
}

/// Puts back the person's paused frames and resumes the top one. Returns false, and leaves the stack empty, if any
/// frame cannot go on.
bool carry_stack(CarryOver& carry, Simulation& sim, PersonId was, PersonId id) {
    const Person& before = carry.old.people[was];
    const std::span<const deeds::Batch> batches = saved_cold_row(carry.old, carry.old.cold_rows.batches, was);
    std::vector<SuspendedFrame> saved;
    for (std::size_t depth = 0; depth <= before.depth; ++depth) {
        saved.push_back(
            {was,
             0,
             {},
             depth < before.depth ? saved_cold_row(carry.old, carry.old.cold_rows.paused, was)[depth] : before.top,
             batches.empty() ? deeds::Batch{} : batches[depth]});
    }
    const std::optional<std::vector<SuspendedFrame>> frames = frames_for(carry, was, id, saved);
    if (!frames) {
        return false;
    }
    const auto set_up = [&](bool kept) {
        carry.state.people[id].depth = kept ? before.depth : 0;
        for (std::size_t depth = 0; depth < before.depth; ++depth) {
            carry.state.cold_row(id).paused[depth] = kept ? (*frames)[depth].frame : Frame{};
        }
        for (std::size_t depth = 0; carry.content.has_deeds && depth <= before.depth; ++depth) {
            if ((*frames)[depth].batch.status != deeds::Batch::Status::none) {
                carry.state.cold_row(id).batches[depth] = kept ? (*frames)[depth].batch : deeds::Batch{};
            }
        }
        announce_frames(carry, was, id, saved, kept);
    };
    set_up(true);
    if (!carry_stage(carry, sim, was, id, frames->back().frame)) {
        set_up(false);
        carry.note_stopped(before.top.activity);
        return false;
    }
    return true;
}

/// Copies the options that the person is leaving alone for a while, as after a failure. An activity that has changed is
/// left out, since it is worth another try.
void carry_backoff(CarryOver& carry, PersonId was, PersonId id) {
    const Backoff& saved = carry.old.backoff_of(was);
    carry.note("people were about to be interrupted, and are only if its condition still holds",
               saved.set_off != 0 ? 1 : 0);
    if (std::max(saved.until, saved.rest_until) <= carry.old.now()) {
        return;
    }
    Backoff& backoff = carry.state.cold_row(id).backoff = {0, saved.until, saved.rest_until};
    const std::vector<std::uint8_t>& options =
        carry.pairing_for(carry.old.people[was].archetype, carry.state.people[id].archetype).options;
    for (std::size_t option = 0; option < options.size(); ++option) {
        if (options[option] != Option::none && (saved.options & bit(option)) != 0) {
            backoff.options |= bit(options[option]);
        }
        if (saved.resting == option) {
            backoff.resting = options[option];
        }
    }
}

/// Copies the totals of each activity. This comes after people are back in their stages, so that putting them back does
/// not count as another stay or trip.
void carry_totals(CarryOver& carry) {
    const GameTime now = carry.state.now();
    for (const ActivityId was : carry.old.tallies.ids()) {
        if (const ActivityId activity = carry.match.base(was)) {
            carry_tally(carry.old.tallies[was], carry.state.tallies[activity], now);
        }
    }
    carry_tally(carry.old.idling, carry.state.idling, now);
}

} // namespace

std::optional<std::vector<SuspendedFrame>> frames_for(CarryOver& carry, PersonId was, PersonId id,
                                                      std::span<const SuspendedFrame> saved) {
    std::vector<SuspendedFrame> frames;
    for (const SuspendedFrame& each : saved) {
        const auto allows = [&](const Module* feature) {
            return feature->can_carry_frame == nullptr || feature->can_carry_frame(carry, was, id, each.frame);
        };
        const std::optional<Frame> frame =
            std::ranges::all_of(carry.content.modules, allows) ? frame_for(carry, was, id, each.frame) : std::nullopt;
        if (frame) {
            audit_frame(carry.content, *frame);
        }
        deeds::Batch batch = each.batch;
        batch.place = carry.match.place(batch.place);
        batch.partner = carry.match.person(batch.partner);
        if (!frame || frames.size() > carry.content.paused_depth || (each.batch.place && !batch.place)) {
            carry.note_stopped(saved.back().frame.activity);
            return std::nullopt;
        }
        frames.push_back({id, each.owner, each.since, *frame, batch});
    }
    return frames;
}

void announce_frames(CarryOver& carry, PersonId was, PersonId id, std::span<const SuspendedFrame> saved, bool kept) {
    for (const SuspendedFrame& each : saved) {
        call_modules(carry.content.modules, &Module::frame_carried, carry, was, id, each.frame, kept);
    }
}

void carry_tally(const Tally& was, Tally& tally, GameTime now) {
    const Tally restored = std::exchange(tally, was);
    tally.staying = {0, was.staying.total(now)};
    tally.walking = {0, was.walking.total(now)};
    tally.staying.change(restored.staying.people, 0, now);
    tally.walking.change(restored.walking.people, 0, now);
}

void carry_activities(CarryOver& carry, Simulation& sim) {
    // A place may have fewer slots than it had, so the order matters. Staff at posts go first, then others who are not
    // walking, then walkers. Those whose slot has gone take what is left.
    const auto turn_of = [&carry](PersonId was) {
        const Person& person = carry.old.people[was];
        if (carry.has_lost_slot(was)) {
            return 3;
        }
        return person.top.flags.has(FrameFlag::posted) ? 0 : 1 + int{person.flags.has(PersonFlag::walking)};
    };
    std::array<std::vector<PersonId>, 4> turns;
    for (const PersonId was : carry.old.people.ids()) {
        if (carry.match.people[was]) {
            turns.at(static_cast<std::size_t>(turn_of(was))).push_back(was);
        }
    }
    std::vector<PersonId> in_turn;
    for (const std::vector<PersonId>& turn : turns) {
        in_turn.insert(in_turn.end(), turn.begin(), turn.end());
    }
    for (const PersonId was : in_turn) {
        const Person& before = carry.old.people[was];
        const PersonId id = carry.match.people[was];
        carry_backoff(carry, was, id);
        call_modules(carry.content.modules, &Module::carry_commitments, carry, was, id);
        if (before.flags.has(PersonFlag::in_stage) &&
            !(before.top.activity ? carry_stack(carry, sim, was, id) : carry_stage(carry, sim, was, id, before.top))) {
            carry.dropped.emplace(was, DerivedState::ReservedGoods::on_stack);
            stop_person(carry, sim, was, id);
        }
    }
    call_modules(carry.content.modules, &Module::carry_links, carry, sim);
    // Whether a place is staffed, and so when it closes, depends on everyone being back.
    for (const PersonId id : carry.state.people.ids()) {
        if (Person& person = carry.state.people[id]; person.top.flags.has(FrameFlag::running)) {
            person.ends = std::min(person.ends, closing_time(sim.view, id));
        }
    }
    carry_totals(carry);
    call_modules(carry.content.modules, &Module::finish_carry, carry, sim);
    carry.report_notes();
}

} // namespace populace::save
