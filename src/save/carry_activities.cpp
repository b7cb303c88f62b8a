#include "calls/calls.hpp"
#include "core/text.hpp"
#include "save/audit.hpp"
#include "save/carry_over.hpp"

/// The part of `CarryOver` that lets people go on with what they were doing.
namespace populace {

/// A post that has changed starts its shift afresh, at the same turn of its rota.
void CarryOver::carry_shifts() {
    post_sites_ = post_sites(definitions_);
    stations_ = match_.sites(manifest_.stations, match_.posts, post_sites_);
    for (std::size_t was = 0; was < stations_.size(); ++was) {
        if (!stations_[was]) {
            continue;
        }
        const std::size_t post = manifest_.stations[was].row;
        Shift& shift = state_.posts.stations[*stations_[was]].shift;
        shift = old_.posts.stations[was].shift;
        if (manifest_.posts[post].fingerprint != definitions_.posts[*match_.posts[post]].fingerprint) {
            shift = {GameTime::never(), GameTime::never(), shift.turn};
            stations_[was].reset();
        }
    }
}

bool CarryOver::is_unchanged(ActivityId saved, const Activity& activity) const {
    return activity.base == match_.base(saved) && activity.fingerprint == manifest_.activities[saved.index].fingerprint;
}

/// None if it has changed or gone.
ActivityId CarryOver::unchanged_activity(ActivityId saved) const {
    const auto same =
        std::ranges::find_if(definitions_.activities, [&](const Activity& each) { return is_unchanged(saved, each); });
    return same != definitions_.activities.end()
               ? ActivityId(static_cast<std::size_t>(same - definitions_.activities.begin()))
               : ActivityId{};
}

/// Their option for the same activity, if nothing in it has changed.
std::uint8_t CarryOver::option_for(PersonId was, PersonId id, std::uint8_t option) const {
    return option == Option::none ? option
                                  : pairing_for(old_.people[was].cohort, state_.people[id].cohort).options[option];
}

std::optional<Frame> CarryOver::frame_for(PersonId was, PersonId id, Frame frame) const {
    const PlaceId place = match_.place(frame.place);
    const Notice* notice = row_of(state_.stimuli.notices, id);
    if ((frame.place && !place) ||
        (frame.flags.has(FrameFlag::reacting) && (notice == nullptr || notice->cause.kind == Stimulus::none)) ||
        (frame.flags.has(FrameFlag::sought) && !definitions_.society.used)) {
        return std::nullopt;
    }
    frame.place = place;
    if (frame.flags.has(FrameFlag::ordered) || frame.flags.has(FrameFlag::guest)) {
        frame.activity = unchanged_activity(frame.activity);
        return frame.activity ? std::optional(frame) : std::nullopt;
    }
    frame.option = option_for(was, id, frame.option);
    if (frame.option == Option::none) {
        return std::nullopt;
    }
    const Option& option = definitions_.cohorts[state_.people[id].cohort].options[frame.option];
    frame.activity = option.activity;
    // The room on a stack is reckoned from the interrupts that they have.
    const bool interrupts = frame.flags.has(FrameFlag::interrupt) && !frame.flags.has(FrameFlag::reacting);
    return interrupts && option.only_called ? std::nullopt : std::optional(frame);
}

std::optional<Call> CarryOver::call_for(PersonId was, PersonId id, Call call) const {
    const Cohort& cohort = definitions_.cohorts[state_.people[id].cohort];
    const PlaceId place = match_.place(call.place);
    call.option = call.kind == CallKind::none ? Option::none : option_for(was, id, call.option);
    if (call.option == Option::none || (call.place && !place) || state_.calls.empty()) {
        return std::nullopt;
    }
    call.place = place;
    if (call.kind == CallKind::forced) {
        call.source = PersonId(call.source) ? match_.people[PersonId(call.source)].index : call.source;
        return call;
    }
    if (call.kind == CallKind::post) {
        const std::optional<std::size_t> station = stations_[call.source];
        const std::optional<std::size_t> post = match_.posts[manifest_.stations[call.source].row];
        call.source = static_cast<std::uint32_t>(station.value_or(0));
        return station && std::ranges::count(cohort.posts, std::pair(*post, call.option)) > 0 ? std::optional(call)
                                                                                              : std::nullopt;
    }
    const auto same = std::ranges::find_if(cohort.engagements, [&](const Engagement& each) {
        const auto hours = definitions_.schedules[each.hours].stretch_from(call.from.count);
        return each.kind == call.kind && each.option == call.option && hours &&
               GameTime::at(hours->begin) == call.from &&
               call.until == (each.once ? GameTime::never() : std::min(GameTime::at(hours->end), endless));
    });
    call.source = static_cast<std::uint32_t>(same - cohort.engagements.begin());
    return same != cohort.engagements.end() ? std::optional(call) : std::nullopt;
}

void CarryOver::note_stopped(ActivityId was) {
    note(cat("people could not go on with ", in_quotes(manifest_.activities[was.index].name), ", and choose again"));
}

/// All of it or none.
std::optional<CarryOver::Stack> CarryOver::stack_for(PersonId was, PersonId id, std::span<const Shelved> saved) {
    Stack stack;
    for (const Shelved& each : saved) {
        const std::optional<Frame> frame = frame_for(was, id, each.frame);
        if (frame) {
            audit_frame(definitions_, *frame);
        }
        Batch batch = each.batch;
        batch.place = match_.place(batch.place);
        batch.partner = match_.person(batch.partner);
        const bool called = each.frame.flags.has(FrameFlag::called);
        stack.call = called ? call_for(was, id, old_.calls[was].active) : stack.call;
        if (!frame || stack.frames.size() > definitions_.paused_depth || (each.batch.place && !batch.place) ||
            (called && !stack.call)) {
            note_stopped(saved.back().frame.activity);
            return std::nullopt;
        }
        stack.frames.push_back({id, each.owner, each.since, *frame, batch});
    }
    return stack;
}

/// Makes a call their active one, with its seat at any post, or undoes that.
void CarryOver::set_call(PersonId id, const Call& call, bool held) {
    state_.calls[id].active = held ? call : Call{};
    if (call.kind != CallKind::post) {
        return;
    }
    std::vector<PersonId>& holders = state_.posts.stations[call.source].holders;
    const auto seat = std::ranges::find(holders, held ? PersonId{} : id);
    insist(seat != holders.end(), "posts");
    *seat = held ? id : PersonId{};
    if (call.present != 0 && definitions_.posts[post_sites_[call.source].row].opens) {
        std::uint32_t& staff = state_.posts.staff[call.place];
        staff = held ? staff + 1 : staff - 1;
    }
}

bool CarryOver::carry_stack(Executor& run, PersonId was, PersonId id) {
    const Person& before = old_.people[was];
    const std::span<const Batch> batches = saved_annex(old_, old_.annexes.batches, was);
    std::vector<Shelved> saved;
    for (std::size_t depth = 0; depth <= before.depth; ++depth) {
        saved.push_back({was,
                         0,
                         {},
                         depth < before.depth ? saved_annex(old_, old_.annexes.paused, was)[depth] : before.top,
                         batches.empty() ? Batch{} : batches[depth]});
    }
    std::optional<Stack> stack = stack_for(was, id, saved);
    if (!stack) {
        return false;
    }
    const auto set_up = [&](bool kept) {
        state_.people[id].depth = kept ? before.depth : 0;
        for (std::size_t depth = 0; depth < before.depth; ++depth) {
            state_.annex(id).paused[depth] = kept ? stack->frames[depth].frame : Frame{};
        }
        for (std::size_t depth = 0; definitions_.has_work && depth <= before.depth; ++depth) {
            if (stack->frames[depth].batch.status != Batch::Status::none) {
                state_.annex(id).batches[depth] = kept ? stack->frames[depth].batch : Batch{};
            }
        }
        if (stack->call) {
            set_call(id, *stack->call, kept);
        }
    };
    set_up(true);
    if (!carry_stage(run, was, id, stack->frames.back().frame)) {
        set_up(false);
        note_stopped(before.top.activity);
        return false;
    }
    return true;
}

/// What waits beneath their orders. Each owner's frames lie together.
void CarryOver::carry_shelf(PersonId was, PersonId id) {
    const auto theirs = std::ranges::equal_range(old_.orders.shelved, was, {}, &Shelved::person);
    for (auto first = theirs.begin(); first != theirs.end();) {
        const auto last =
            std::find_if(first, theirs.end(), [&](const Shelved& each) { return each.owner != first->owner; });
        if (const std::optional<Stack> stack = stack_for(was, id, {first, last})) {
            state_.orders.shelved.insert(state_.orders.shelved.end(), stack->frames.begin(), stack->frames.end());
            if (stack->call) {
                set_call(id, *stack->call, true);
            }
        } else {
            dropped_.emplace(was, first->owner);
        }
        first = last;
    }
}

void CarryOver::carry_calls(PersonId was, PersonId id) {
    const Calls& saved = old_.calls[was];
    const std::optional<Call> forced = call_for(was, id, saved.forced);
    if (!forced && saved.forced.kind != CallKind::none) {
        note_stopped(manifest_.cohorts[old_.people[was].cohort.index].options[saved.forced.option]);
    }
    if (!state_.calls.empty()) {
        state_.calls[id].forced = forced.value_or(Call{});
        state_.calls[id].served = saved.served;
        state_.calls[id].last_shift_ended = saved.last_shift_ended;
    }
}

/// Its present round begins again, since people may be in another order now. Nothing if its force or caller has gone.
std::optional<Summons> CarryOver::summons_for(const Summons& was) const {
    Summons summons = was;
    summons.next_cohort = summons.next_rank = 0;
    summons.waiting.clear();
    for (const PersonId each : was.waiting) {
        if (const PersonId id = match_.person(each)) {
            summons.waiting.push_back(id);
        }
    }
    summons.caller = match_.person(was.caller);
    if (!summons.caller && !summons.waiting.empty()) {
        summons.caller = summons.waiting.front();
    }
    summons.activity = was.activity ? unchanged_activity(was.activity) : ActivityId{};
    summons.place = match_.place(was.place);
    summons.address = match_.place(was.address);
    summons.cohort = summons.caller && was.cohort ? state_.people[summons.caller].cohort : CohortId{};
    if (was.rule == Summons::no_rule) {
        const bool forces = summons.activity && definitions_.activities[summons.activity].force;
        return forces && summons.caller ? std::optional(summons) : std::nullopt;
    }
    const std::optional<std::size_t> row = was.rule < match_.rules.size() ? match_.rules[was.rule] : std::nullopt;
    const Rule* rule = row ? &definitions_.rules[*row] : nullptr;
    if (rule == nullptr || !rule->force || (rule->owner == Owner::person && !summons.caller) ||
        (rule->force->circle == Force::Circle::family && !summons.cohort)) {
        return std::nullopt;
    }
    summons.rule = static_cast<std::uint32_t>(*row);
    return summons;
}

void CarryOver::carry_summonses() {
    for (const Summons& was : old_.summonses) {
        if (std::optional<Summons> summons = summons_for(was)) {
            state_.summonses.push_back(std::move(*summons));
        } else {
            note("forces had not called everyone yet, and call no more, as they or their caller have changed");
        }
    }
}

/// An activity that has changed is worth another try.
void CarryOver::carry_backoff(PersonId was, PersonId id) {
    const Backoff& saved = old_.backoff_of(was);
    note("people were about to be interrupted, and are only if its condition still holds", saved.set_off != 0 ? 1 : 0);
    if (std::max(saved.until, saved.rest_until) <= old_.now()) {
        return;
    }
    Backoff& backoff = state_.annex(id).backoff = {0, saved.until, saved.rest_until};
    const std::vector<std::uint8_t>& options = pairing_for(old_.people[was].cohort, state_.people[id].cohort).options;
    for (std::size_t option = 0; option < options.size(); ++option) {
        if (options[option] != Option::none && (saved.options & bit(option)) != 0) {
            backoff.options |= bit(options[option]);
        }
        backoff.resting = saved.resting == option ? options[option] : backoff.resting;
    }
}

void CarryOver::activities(Executor& run) {
    // Where there is less room, staff keep theirs first and walkers last. Those whose slot has gone take what is left.
    const auto turn_of = [this](PersonId was) {
        const Person& person = old_.people[was];
        if (has_lost_slot(was)) {
            return 3;
        }
        return person.top.flags.has(FrameFlag::posted) ? 0 : 1 + int{person.flags.has(PersonFlag::walking)};
    };
    std::array<std::vector<PersonId>, 4> turns;
    for (const PersonId was : old_.people.ids()) {
        if (match_.people[was]) {
            turns.at(static_cast<std::size_t>(turn_of(was))).push_back(was);
        }
    }
    std::vector<PersonId> in_turn;
    for (const std::vector<PersonId>& turn : turns) {
        in_turn.insert(in_turn.end(), turn.begin(), turn.end());
    }
    for (const PersonId was : in_turn) {
        const Person& before = old_.people[was];
        const PersonId id = match_.people[was];
        if (!old_.calls.empty()) {
            carry_calls(was, id);
        }
        carry_backoff(was, id);
        carry_shelf(was, id);
        if (before.flags.has(PersonFlag::in_stage) &&
            !(before.top.activity ? carry_stack(run, was, id) : carry_stage(run, was, id, before.top))) {
            dropped_.emplace(was, Reckoning::Pledge::on_stack);
            end_walk(run, was, id);
        }
    }
    std::ranges::stable_sort(state_.orders.shelved, {}, &Shelved::person);
    carry_summonses();
    carry_scenes(run);
    finish_stages(run);
    carry_totals();
    settle_accounts(run);
    for (const auto& [repair, count] : notes_) {
        report_.repair(cat(count, " of the ", repair));
    }
}

} // namespace populace
