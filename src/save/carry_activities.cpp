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

/// Their option for the same activity, if nothing in it has changed.
std::uint8_t CarryOver::option_for(PersonId was, PersonId id, std::uint8_t option) const {
    return option == Option::none ? option
                                  : pairing_for(old_.people[was].cohort, state_.people[id].cohort).options[option];
}

std::optional<Frame> CarryOver::frame_for(PersonId was, PersonId id, Frame frame) const {
    const PlaceId place = match_.place(frame.place);
    if ((frame.place && !place) || frame.flags.has(FrameFlag::guest)) {
        return std::nullopt;
    }
    frame.place = place;
    if (frame.flags.has(FrameFlag::ordered)) {
        const auto same = std::ranges::find_if(
            definitions_.activities, [&](const Activity& each) { return is_unchanged(frame.activity, each); });
        frame.activity = ActivityId(static_cast<std::size_t>(same - definitions_.activities.begin()));
        return same != definitions_.activities.end() ? std::optional(frame) : std::nullopt;
    }
    frame.option = option_for(was, id, frame.option);
    if (frame.option == Option::none) {
        return std::nullopt;
    }
    const Option& option = definitions_.cohorts[state_.people[id].cohort].options[frame.option];
    frame.activity = option.activity;
    // The room on a stack is reckoned from the interrupts that they have.
    return frame.flags.has(FrameFlag::interrupt) && option.only_called ? std::nullopt : std::optional(frame);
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

/// As a pause would.
void CarryOver::note_progress(PersonId was, Frame& frame, Batch& batch) const {
    const Person& before = old_.people[was];
    const Stage& stage = definitions_.activities[frame.activity].stages[frame.stage];
    if (!frame.flags.has(FrameFlag::running)) {
        return;
    }
    frame.flags.clear(FrameFlag::running);
    frame.left = 0;
    if (stage.stays()) {
        const std::int64_t left = stage.play_time ? before.play_wake - old_.clock.play : before.ends - old_.now();
        frame.left = static_cast<std::uint32_t>(std::max<std::int64_t>(left, 1));
        frame.flags.set(FrameFlag::timed, !stage.play_time);
    }
    if (batch.status != Batch::Status::none) {
        batch.left = static_cast<std::uint32_t>(std::max<Seconds>(batch.lands - old_.now(), 0));
    }
    frame.stage = static_cast<std::uint8_t>(frame.stage + (stage.verb == Verb::force ? 1 : 0));
}

/// Someone who was walking between two places that are still there is put where they had got to.
void CarryOver::end_walk(Executor& run, PersonId was, PersonId id) {
    const Person& before = old_.people[was];
    Person& person = state_.people[id];
    const Trip& trip = old_.trips[was];
    if (!before.flags.has(PersonFlag::walking) || !match_.place(before.at.place) ||
        person.at.place != match_.place(trip.from.place)) {
        return;
    }
    state_.trips[id] = {person.at, trip.departed, 0};
    person.at = *stance_for(was, id, before.at);
    person.play_wake = before.play_wake;
    person.flags.set(PersonFlag::walking);
    run.stop_on_the_way(id);
    person.flags.clear(PersonFlag::walking);
    person.play_wake = PlayTime::never();
    person.exposure = standing_exposure(definitions_, state_, id);
    if (run.lookout) {
        run.lookout->moved(id);
    }
}

/// All of it or none. A scene is not carried, as a pause would not carry it either.
std::optional<CarryOver::Stack> CarryOver::stack_for(PersonId was, PersonId id, std::span<const Shelved> saved) {
    Stack stack;
    for (const Shelved& each : saved) {
        const std::optional<Frame> frame = frame_for(was, id, each.frame);
        if (frame) {
            audit_frame(definitions_, *frame);
        }
        Batch batch = each.batch;
        batch.place = match_.place(batch.place);
        const bool called = each.frame.flags.has(FrameFlag::called);
        stack.call = called ? call_for(was, id, old_.calls[was].active) : stack.call;
        if (!frame || stack.frames.size() > definitions_.paused_depth || (each.batch.place && !batch.place) ||
            (called && !stack.call) || definitions_.activities[frame->activity].stages[frame->stage].together) {
            ++stopped_[manifest_.activities[each.frame.activity.index].name];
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
    const std::string& name = manifest_.activities[before.top.activity.index].name;
    if (before.flags.has(PersonFlag::in_scene) || before.top.flags.has(FrameFlag::reacting) ||
        before.top.flags.has(FrameFlag::sought)) {
        ++stopped_[name];
        return false;
    }
    std::optional<Stack> stack = stack_for(was, id, saved);
    if (!stack) {
        return false;
    }
    Shelved& top = stack->frames.back();
    note_progress(was, top.frame, top.batch);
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
    if (!run.restore(id, top.frame)) {
        set_up(false);
        ++stopped_[name];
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

void CarryOver::activities(Executor& run) {
    // Staff come first, or their customers would find the shop shut. Walkers come last, or they would take the seats of
    // those who are sitting.
    const auto turn_of = [](const Person& person) {
        return person.top.flags.has(FrameFlag::posted) ? 0 : 1 + int{person.flags.has(PersonFlag::walking)};
    };
    for (const int turn : {0, 1, 2}) {
        for (const PersonId was : old_.people.ids()) {
            const Person& before = old_.people[was];
            const PersonId id = match_.people[was];
            if (!id || turn_of(before) != turn) {
                continue;
            }
            if (!old_.calls.empty() && !state_.calls.empty()) {
                state_.calls[id].forced = call_for(was, id, old_.calls[was].forced).value_or(Call{});
                state_.calls[id].served = old_.calls[was].served;
                state_.calls[id].last_shift_ended = old_.calls[was].last_shift_ended;
            }
            carry_shelf(was, id);
            end_walk(run, was, id);
            if (before.top.activity && !carry_stack(run, was, id)) {
                dropped_.emplace(was, Reckoning::Pledge::on_stack);
            }
        }
    }
    std::ranges::stable_sort(state_.orders.shelved, {}, &Shelved::person);
    for (const auto& [name, count] : stopped_) {
        report_.repair(cat(count, " of the people could not go on with ", in_quotes(name), ", and choose again"));
    }
    if (displaced_ > 0) {
        report_.repair(cat(displaced_, " of the people were in an area that has gone, and are back at their start"));
    }
    settle_accounts();
}

/// Puts back what stopped work had set aside. What newcomers bring counts as having been there from the start.
void CarryOver::settle_accounts() {
    Goods& goods = state_.goods;
    for (const Reckoning::Pledge& pledge : reckoning_.pledges) {
        const std::optional<std::size_t> item = match_.items[pledge.item];
        if (!item || (match_.people[pledge.person] && !dropped_.contains({pledge.person, pledge.shelf}))) {
            continue;
        }
        const Holder holder =
            pledge.place ? Holder{{}, match_.place(pledge.place)} : Holder{match_.people[pledge.person]};
        const Count fits = holder ? std::min(pledge.count, INT32_MAX - goods.held[holder][*item]) : 0;
        if (fits > 0) {
            goods.held[holder][*item] += fits;
        }
        goods.accounts[*item].set_aside -= pledge.count;
        goods.accounts[*item].lost += pledge.count - fits;
    }
    for (Account& account : goods.accounts) {
        account.start = account.set_aside + account.used + account.lost - account.made;
    }
    for (const Array<Count>* held : {&goods.held.people.values, &goods.held.places.values}) {
        for (std::size_t cell = 0; cell < held->size(); ++cell) {
            goods.accounts[cell % goods.accounts.size()].start += (*held)[cell];
        }
    }
}

} // namespace populace
