// The schedules feature's part of a save: the audits that refuse a damaged one, and the carrying of commitments into
// changed content. A commitment binds a person to be at an activity by a time, and the frame (the activity on their
// stack) that answers it is flagged `committed`. A `Summons` is a `forces` that has yet to reach all of its people.
// `was` is a person or a record of the save, and `id` is the same person in the changed content.

#include "features/schedules/commitments.hpp"
#include "features/schedules/module.hpp"
#include "save/audit.hpp"

namespace populace::schedules {
namespace {

/// Checks that a commitment's `source`, `place` and `present` make sense for its kind.
void audit_record(const save::Manifest& manifest, const State& state, const Commitment& commitment) {
    insist(commitment.kind == CommitmentKind::post
               ? commitment.source < manifest.post_instances.size() && commitment.place
               : commitment.present == 0,
           "calls");
    insist(commitment.kind != CommitmentKind::forced || !PersonId(commitment.source) ||
               commitment.source < state.people.size(),
           "calls");
}

/// Checks that the person has exactly one frame for their active commitment, on their stack or suspended, and no such
/// frame without one. It also checks that their commitments name options that their archetype has.
void audit_frames(const save::Manifest& manifest, const State& state, PersonId id) {
    int committed = 0;
    int posted = 0;
    const auto count = [&](const Frame& frame, const deeds::Batch& /*batch*/) {
        insist(frame.flags.has(FrameFlag::committed) || !frame.flags.has(FrameFlag::posted), "calls");
        committed += int{frame.flags.has(FrameFlag::committed)};
        posted += int{frame.flags.has(FrameFlag::posted)};
    };
    save::each_frame(state, id, count);
    if (state.people[id].flags.has(PersonFlag::ordered)) {
        for (const SuspendedFrame& each : rows_of(state.orders.suspended, id)) {
            count(each.frame, each.batch);
        }
    }
    const Commitments commitments = state.commitments.empty() ? Commitments{} : state.commitments[id];
    const auto is_theirs = [&](const Commitment& commitment) {
        return commitment.kind == CommitmentKind::none ||
               commitment.option < manifest.archetypes[state.people[id].archetype.index].options.size();
    };
    insist(committed == int{commitments.active.kind != CommitmentKind::none} &&
               posted == int{commitments.active.kind == CommitmentKind::post} &&
               commitments.forced.kind <= CommitmentKind::forced && is_theirs(commitments.active) &&
               is_theirs(commitments.forced),
           "calls");
}

/// Translates a saved commitment into the present content. Returns nothing if its activity, place, post or engagement
/// has changed or gone.
std::optional<Commitment> carried_commitment(const save::CarryOver& carry, PersonId was, PersonId id,
                                             Commitment commitment) {
    const Archetype& archetype = carry.content.archetypes[carry.state.people[id].archetype];
    const PlaceId place = carry.match.place(commitment.place);
    commitment.option =
        commitment.kind == CommitmentKind::none ? Option::none : carry.option_for(was, id, commitment.option);
    if (commitment.option == Option::none || (commitment.place && !place) || carry.state.commitments.empty()) {
        return std::nullopt;
    }
    commitment.place = place;
    if (commitment.kind == CommitmentKind::forced) {
        if (PersonId(commitment.source)) {
            commitment.source = carry.match.people[PersonId(commitment.source)].index;
        }
        return commitment;
    }
    if (commitment.kind == CommitmentKind::post) {
        const std::optional<std::size_t> instance = carry.match.post_instances[commitment.source];
        const std::optional<std::size_t> post = carry.match.posts[carry.manifest.post_instances[commitment.source].row];
        commitment.source = static_cast<std::uint32_t>(instance.value_or(0));
        return instance && std::ranges::count(archetype.posts, std::pair(*post, commitment.option)) > 0
                   ? std::optional(commitment)
                   : std::nullopt;
    }
    // A schedule entry or an appointment is matched by its kind, its activity and its hours.
    const auto is_same = [&](const Engagement& each) {
        const auto hours = carry.content.schedules[each.hours].stretch_from(commitment.from.count);
        return each.kind == commitment.kind && each.option == commitment.option && hours &&
               GameTime::at(hours->begin) == commitment.from &&
               commitment.until == (each.once ? GameTime::never() : std::min(GameTime::at(hours->end), endless));
    };
    // Variants and day plans may repeat an entry, so the row that it had is tried first.
    const std::vector<Engagement>& all = archetype.engagements;
    if (commitment.source < all.size() && is_same(all[commitment.source])) {
        return commitment;
    }
    const auto same = std::ranges::find_if(all, is_same);
    commitment.source = static_cast<std::uint32_t>(same - archetype.engagements.begin());
    return same != archetype.engagements.end() ? std::optional(commitment) : std::nullopt;
}

/// Translates a saved summons into the present content. Its present round starts again, since the people may be in
/// another order. Returns nothing if its force has gone, or if it needs a summoner and has none left.
std::optional<Summons> carried_summons(const save::CarryOver& carry, const Summons& was) {
    Summons summons = was;
    summons.next_archetype = summons.next_rank = 0;
    summons.waiting.clear();
    for (const PersonId each : was.waiting) {
        if (const PersonId id = carry.match.person(each)) {
            summons.waiting.push_back(id);
        }
    }
    summons.summoner = carry.match.person(was.summoner);
    if (!summons.summoner && !summons.waiting.empty()) {
        summons.summoner = summons.waiting.front();
    }
    summons.activity = was.activity ? carry.unchanged_activity(was.activity) : ActivityId{};
    summons.place = carry.match.place(was.place);
    summons.address = carry.match.place(was.address);
    summons.archetype =
        summons.summoner && was.archetype ? carry.state.people[summons.summoner].archetype : ArchetypeId{};
    if (was.rule == Summons::no_rule) {
        const bool forces = summons.activity && carry.content.activities[summons.activity].force;
        return forces && summons.summoner ? std::optional(summons) : std::nullopt;
    }
    const std::optional<std::size_t> row =
        was.rule < carry.match.rules.size() ? carry.match.rules[was.rule] : std::nullopt;
    const rules::Rule* rule = row ? &carry.content.rules[*row] : nullptr;
    if (rule == nullptr || !rule->force || (rule->owner == goods::Owner::person && !summons.summoner) ||
        (rule->force->circle == Force::Circle::family && !summons.archetype)) {
        return std::nullopt;
    }
    summons.rule = static_cast<std::uint32_t>(*row);
    return summons;
}

} // namespace

void audit(const save::Manifest& manifest, const State& state) {
    insist(save::is_for_all_or_none(state.commitments, state), "sizes of tables");
    for (const Commitments& commitments : state.commitments) {
        audit_record(manifest, state, commitments.active);
        audit_record(manifest, state, commitments.forced);
    }
    for (const PersonId id : state.people.ids()) {
        audit_frames(manifest, state, id);
    }
}

void audit_with_content(const Content& content, const nav::Navigator& /*navigator*/, const State& state) {
    for (const PersonId id : state.commitments.ids()) {
        const Commitment& active = state.commitments[id].active;
        insist((active.kind != CommitmentKind::schedule && active.kind != CommitmentKind::appointment) ||
                   active.source < content.archetypes[state.people[id].archetype].engagements.size(),
               "calls");
    }
    for (const Summons& summons : state.summonses) {
        const Force* force = nullptr;
        if (summons.rule < content.rules.size() && content.rules[summons.rule].force) {
            force = &*content.rules[summons.rule].force;
        } else if (summons.rule == Summons::no_rule && summons.activity && content.activities[summons.activity].force) {
            force = &*content.activities[summons.activity].force;
        }
        const bool of_the_world =
            summons.rule < content.rules.size() && content.rules[summons.rule].owner != goods::Owner::person;
        insist(force != nullptr && (summons.summoner || of_the_world) &&
                   (summons.archetype || force->circle != Force::Circle::family) &&
                   std::ranges::count(summons.waiting, PersonId{}) == 0,
               "calls");
    }
}

void carry_commitments(save::CarryOver& carry, PersonId was, PersonId id) {
    if (carry.old.commitments.empty()) {
        return;
    }
    const Commitments& saved = carry.old.commitments[was];
    const std::optional<Commitment> forced = carried_commitment(carry, was, id, saved.forced);
    if (!forced && saved.forced.kind != CommitmentKind::none) {
        carry.note_stopped(
            carry.manifest.archetypes[carry.old.people[was].archetype.index].options[saved.forced.option]);
    }
    if (!carry.state.commitments.empty()) {
        carry.state.commitments[id].forced = forced.value_or(Commitment{});
        carry.state.commitments[id].served = saved.served;
        carry.state.commitments[id].last_shift_ended = saved.last_shift_ended;
    }
}

bool can_carry_frame(const save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved) {
    return !saved.flags.has(FrameFlag::committed) ||
           carried_commitment(carry, was, id, carry.old.commitments[was].active);
}

void frame_carried(save::CarryOver& carry, PersonId was, PersonId id, const Frame& saved, bool kept) {
    if (saved.flags.has(FrameFlag::committed)) {
        carry.state.commitments[id].active =
            kept ? *carried_commitment(carry, was, id, carry.old.commitments[was].active) : Commitment{};
    }
}

void carry_links(save::CarryOver& carry, Simulation& /*sim*/) {
    for (const Summons& was : carry.old.summonses) {
        if (std::optional<Summons> summons = carried_summons(carry, was)) {
            carry.state.summonses.push_back(std::move(*summons));
        } else {
            carry.note("forces had not called everyone yet, and call no more, as they or their caller have changed");
        }
    }
}

} // namespace populace::schedules
