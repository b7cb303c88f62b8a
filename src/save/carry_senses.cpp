#include "save/carry_over.hpp"

/// The part of `CarryOver` that keeps the stimuli that are on their way, and what people have made of earlier ones.
namespace populace {

/// `Stimulus::none` if it has gone.
std::uint16_t CarryOver::stimulus_kind_for(std::uint16_t was) const {
    return was < match_.stimuli.size() ? static_cast<std::uint16_t>(match_.stimuli[was].value_or(Stimulus::none))
                                       : Stimulus::none;
}

/// Nothing if its kind or its area has gone.
std::optional<Stimulus> CarryOver::stimulus_for(Stimulus stimulus) const {
    stimulus.area = match_.area(stimulus.area);
    stimulus.kind = stimulus_kind_for(stimulus.kind);
    if (stimulus.kind == Stimulus::none || !stimulus.area) {
        return std::nullopt;
    }
    stimulus.source = match_.person(stimulus.source);
    if (stimulus.item != Stimulus::none) {
        stimulus.item = static_cast<std::uint16_t>(match_.items[stimulus.item].value_or(Stimulus::none));
    }
    return stimulus;
}

std::optional<Notice> CarryOver::notice_for(const Notice& was) const {
    const std::optional<Stimulus> last = stimulus_for(was.last);
    const std::optional<Stimulus> cause = stimulus_for(was.cause);
    Notice notice = was;
    notice.person = match_.people[was.person];
    if (!notice.person || (!last && !cause)) {
        return std::nullopt;
    }
    notice.last = last ? *last : *cause;
    notice.cause = cause.value_or(Stimulus{});
    notice.activity = match_.base(was.activity);
    const bool excuse_gone =
        was.verdict == Verdict::unless && was.detail >= definitions_.stimuli[notice.last.kind].unless.size();
    if (!last || excuse_gone || (was.activity && !notice.activity)) {
        notice.verdict = Verdict::no_reaction;
        notice.activity = {};
    }
    for (Notice::Weariness& each : notice.weariness) {
        each.kind = stimulus_kind_for(each.kind);
    }
    // Where their place has gone, they go back to the point at which they stood.
    notice.origin = stance_for(was.origin).value_or(Stance{});
    return notice;
}

void CarryOver::carry_stimuli() {
    Stimuli& stimuli = state_.stimuli;
    for (const Notice& was : old_.stimuli.notices) {
        if (const std::optional<Notice> notice = notice_for(was)) {
            stimuli.notices.push_back(*notice);
        }
    }
    std::ranges::sort(stimuli.notices, {}, &Notice::person);
    for (Stimuli::MoreWeariness each : old_.stimuli.more_weariness) {
        each.person = match_.person(each.person);
        each.weariness.kind = stimulus_kind_for(each.weariness.kind);
        if (each.person && each.weariness.kind != Stimulus::none) {
            stimuli.more_weariness.push_back(each);
        }
    }
    std::ranges::stable_sort(stimuli.more_weariness, {}, &Stimuli::MoreWeariness::person);
    for (const Stimulus& was : old_.stimuli.waiting) {
        const std::optional<Stimulus> stimulus = stimulus_for(was);
        if (!stimulus) {
            note("stimuli that were on their way have gone with their kind or area");
            continue;
        }
        if (&was == &old_.stimuli.waiting.front() && old_.stimuli.reached > 0) {
            // It goes on from the first person whom it had yet to reach.
            stimuli.reached = static_cast<std::uint32_t>(state_.people.size());
            for (std::size_t row = old_.stimuli.reached; row < old_.people.size(); ++row) {
                stimuli.reached = std::min(stimuli.reached, match_.people[PersonId(row)].index);
            }
        }
        stimuli.waiting.push_back(*stimulus);
    }
}

} // namespace populace
