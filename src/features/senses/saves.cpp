// The save hooks of the senses feature. They cover the queue of stimuli (events such as a shout) and each person's
// `Notice`, the record of what they last sensed and are reacting to. The audits run on a loaded state, and refuse a
// damaged save through `insist`. The carry hooks run when a save is loaded into changed content: they copy from
// `carry.old`, and translate its ids through `carry.match`.

#include "features/senses/module.hpp"
#include "save/audit.hpp"

namespace populace::senses {
namespace {

void audit_record(const save::Manifest& manifest, const Stimulus& stimulus) {
    insist(stimulus.area && (stimulus.kind == Stimulus::none || stimulus.kind < manifest.stimuli.size()) &&
               (stimulus.item == Stimulus::none || stimulus.item < manifest.items.size()),
           "stimuli");
}

/// Returns the index that a saved kind of stimulus has in the changed content, or `Stimulus::none` if it has gone.
std::uint16_t stimulus_kind_for(const save::CarryOver& carry, std::uint16_t was) {
    return was < carry.match.stimuli.size()
               ? static_cast<std::uint16_t>(carry.match.stimuli[was].value_or(Stimulus::none))
               : Stimulus::none;
}

/// Translates a saved stimulus. Returns nothing if its kind or its area has gone.
std::optional<Stimulus> stimulus_for(const save::CarryOver& carry, Stimulus stimulus) {
    stimulus.area = carry.match.area(stimulus.area);
    stimulus.kind = stimulus_kind_for(carry, stimulus.kind);
    if (stimulus.kind == Stimulus::none || !stimulus.area) {
        return std::nullopt;
    }
    stimulus.source = carry.match.person(stimulus.source);
    stimulus.target = carry.match.person(stimulus.target);
    stimulus.crier = carry.match.person(stimulus.crier);
    stimulus.place = carry.match.place(stimulus.place);
    if (stimulus.item != Stimulus::none) {
        stimulus.item = static_cast<std::uint16_t>(carry.match.items[stimulus.item].value_or(Stimulus::none));
    }
    return stimulus;
}

/// Translates a saved notice. Returns nothing if its person has gone, or if both of its stimuli have.
std::optional<Notice> notice_for(const save::CarryOver& carry, const Notice& was) {
    const std::optional<Stimulus> last = stimulus_for(carry, was.last);
    const std::optional<Stimulus> cause = stimulus_for(carry, was.cause);
    Notice notice = was;
    notice.person = carry.match.people[was.person];
    if (!notice.person || (!last && !cause)) {
        return std::nullopt;
    }
    notice.last = last ? *last : *cause;
    notice.cause = cause.value_or(Stimulus{});
    notice.activity = carry.match.base(was.activity);
    const bool excuse_gone =
        was.verdict == Verdict::unless && was.detail >= carry.content.stimuli[notice.last.kind].unless.size();
    if (!last || excuse_gone || (was.activity && !notice.activity)) {
        notice.verdict = Verdict::no_reaction;
        notice.activity = {};
    }
    for (Notice::Weariness& each : notice.weariness) {
        each.kind = stimulus_kind_for(carry, each.kind);
    }
    // If the place that the person stood at has gone, they go back to `origin_point` instead.
    notice.origin = carry.location_for(was.origin).value_or(Location{});
    return notice;
}

} // namespace

void audit(const save::Manifest& manifest, const State& state) {
    const Stimuli& stimuli = state.stimuli;
    insist(save::is_by_person(stimuli.more_weariness, false) && save::is_by_person(stimuli.notices, true),
           "order of rows");
    for (const Stimulus& stimulus : stimuli.waiting) {
        audit_record(manifest, stimulus);
        insist(stimulus.kind != Stimulus::none, "stimuli");
    }
    for (const Notice& notice : stimuli.notices) {
        audit_record(manifest, notice.last);
        audit_record(manifest, notice.cause);
        insist(notice.last.kind != Stimulus::none, "stimuli");
    }
}

void audit_with_content(const Content& content, const nav::Navigator& navigator, const State& state) {
    for (const Notice& notice : state.stimuli.notices) {
        save::audit_location(navigator.map(), notice.origin);
        insist(notice.verdict != Verdict::unless || notice.detail < content.stimuli[notice.last.kind].unless.size(),
               "stimuli");
    }
    for (const PersonId id : state.people.ids()) {
        if (state.people[id].top.flags.has(FrameFlag::reacting)) {
            const Notice* notice = row_of(state.stimuli.notices, id);
            insist(notice != nullptr && notice->cause.kind != Stimulus::none, "stimuli");
        }
    }
}

void carry_over(save::CarryOver& carry) {
    Stimuli& stimuli = carry.state.stimuli;
    for (const Notice& was : carry.old.stimuli.notices) {
        if (const std::optional<Notice> notice = notice_for(carry, was)) {
            stimuli.notices.push_back(*notice);
        }
    }
    std::ranges::sort(stimuli.notices, {}, &Notice::person);
    for (Stimuli::MoreWeariness each : carry.old.stimuli.more_weariness) {
        each.person = carry.match.person(each.person);
        each.weariness.kind = stimulus_kind_for(carry, each.weariness.kind);
        if (each.person && each.weariness.kind != Stimulus::none) {
            stimuli.more_weariness.push_back(each);
        }
    }
    std::ranges::stable_sort(stimuli.more_weariness, {}, &Stimuli::MoreWeariness::person);
    for (const Stimuli::Party& was : carry.old.stimuli.parties) {
        stimuli.parties.push_back({carry.match.person(was.person), stimulus_kind_for(carry, was.kind), was.time});
    }
    for (const Stimulus& was : carry.old.stimuli.waiting) {
        const std::optional<Stimulus> stimulus = stimulus_for(carry, was);
        if (!stimulus) {
            carry.note("stimuli that were on their way have gone with their kind or area");
            continue;
        }
        if (&was == &carry.old.stimuli.waiting.front() && carry.old.stimuli.reached > 0) {
            // This stimulus was partly delivered. It goes on from the lowest index that anyone it had yet to reach has.
            stimuli.reached = static_cast<std::uint32_t>(carry.state.people.size());
            for (std::size_t row = carry.old.stimuli.reached; row < carry.old.people.size(); ++row) {
                stimuli.reached = std::min(stimuli.reached, carry.match.people[PersonId(row)].index);
            }
        }
        stimuli.waiting.push_back(*stimulus);
    }
}

bool can_carry_frame(const save::CarryOver& carry, PersonId /*was*/, PersonId id, const Frame& saved) {
    const Notice* notice = row_of(carry.state.stimuli.notices, id);
    return !saved.flags.has(FrameFlag::reacting) || (notice != nullptr && notice->cause.kind != Stimulus::none);
}

} // namespace populace::senses
