#include "activity/survey.hpp"
#include "state/place_estimates.hpp"

/// The part of `Survey` that looks through all the places of a kind, when the nearest few will not do.
namespace populace {

/// Goes down the tree of a kind's places, nearer branch first. It passes over a branch that lies beyond the best place
/// so far, or whose places are known to be of no use to anyone. So its cost does not grow with the places that cannot
/// serve.
class Survey::FarSearch {
public:
    FarSearch(Survey& survey, Quest& quest)
        : survey_(survey), view_(survey.view), quest_(quest), tree_(view_.space.nearby().tree(quest.target.kind)),
          here_(survey.spot().point), minds_slots_(survey.call_ == nullptr || survey.call_->kind != CallKind::post),
          minds_hours_(survey.call_ == nullptr || (minds_slots_ && survey.call_->from <= view_.state.now())),
          minds_locks_(is_outside_without_a_key()),
          minds_distance_(quest.wanted != nullptr && reads_distance(*quest.wanted)),
          needed_(quest.demands != nullptr ? Dealing(survey.facts_, quest.demands->deeds)
                                                 .needs_of_place(!quest.demands->together, survey.hopeful_)
                                           : Dealing::Needs{}),
          longest_(survey.call_ == nullptr ? survey.farthest_ : unreachable),
          in_time_(minds_hours_ ? longest_before_closing() : unreachable),
          reasons_(
              view_.search.ruled_out.recall(view_.space.nearby(), purpose(), view_.state.place_changes,
                                            minds_hours_ || minds_locks_ ? view_.agenda.hours_change() : GameTime{})) {}

    void run() {
        if (!is_passed_over(reasons_.of_node(1))) {
            visit(1, tree_.way_to(1, here_));
        }
        if (quest_.refusal == Refusal::no_place) {
            quest_.refusal = in_time_ < longest_ ? Refusal::closed : Refusal::too_far;
        }
    }

private:
    /// Locks shut all such people out of the same places.
    bool is_outside_without_a_key() const {
        const Nearby::Premises& premises = tree_.premises;
        const auto holds = [this](std::size_t item) { return view_.state.goods.held[{survey_.id}][item] > 0; };
        return !view_.state.set_out.empty() && !std::ranges::binary_search(premises.areas, survey_.spot().area) &&
               !std::ranges::binary_search(premises.key_holders, survey_.person.cohort) &&
               std::ranges::none_of(premises.key_items, holds);
    }

    RuledOut::Purpose purpose() const {
        unsigned flags = 0;
        for (const bool flag : {minds_slots_, minds_hours_, minds_locks_, quest_.target.to_build, needed_.trade,
                                needed_.stock, needed_.unbuilt}) {
            flags = (flags * 2) + (flag ? 1 : 0);
        }
        return {quest_.target.kind, quest_.target.slot, static_cast<std::uint8_t>(flags), quest_.wanted,
                quest_.demands != nullptr ? &quest_.demands->deeds : nullptr};
    }

    /// Past this, they would come too late even to the place that stays open longest.
    Length longest_before_closing() const {
        const Seconds left = view_.agenda.last_closing(quest_.target.kind) - view_.state.now() - shortest_visit;
        return static_cast<Length>(
            std::clamp<double>(static_cast<double>(left + 1) / survey_.seconds_per_centimetre_, 0, unreachable));
    }

    bool is_out_of_reach(Length way) const {
        return way >= quest_.best.way || way > std::min(longest_, in_time_) || quest_.hopeless.value_or(false);
    }

    /// Places that are ruled out are looked at only for the sake of a reason that is more telling than any so far.
    bool is_passed_over(std::uint8_t reason) const {
        return reason != 0 && (quest_.best.place || reason <= rank_of(quest_.refusal));
    }

    static std::uint8_t rank_of(Refusal refusal) {
        return refusal == Refusal::condition ? UINT8_MAX : static_cast<std::uint8_t>(refusal);
    }

    void visit(std::size_t node, Length way) {
        if (is_out_of_reach(way) || is_passed_over(reasons_.of_node(node)) ||
            (minds_distance_ && !estimate_at_any_place(*quest_.wanted, survey_.facts_, way).may_hold())) {
            return;
        }
        if (tree_.is_leaf(node)) {
            visit_leaf(node);
            return;
        }
        const std::array ways{tree_.way_to(2 * node, here_), tree_.way_to((2 * node) + 1, here_)};
        const std::size_t nearer = ways[1] < ways[0] ? 1 : 0;
        visit((2 * node) + nearer, ways.at(nearer));
        visit((2 * node) + 1 - nearer, ways.at(1 - nearer));
    }

    void visit_leaf(std::size_t node) {
        const auto [first, end] = tree_.members_of(node);
        std::array<std::pair<Length, std::size_t>, Nearby::Tree::leaf_size> all;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const std::size_t member = first + i;
            all.at(i) = {member < end ? length_between(here_, tree_.members[member].point) : unreachable, member};
        }
        std::ranges::sort(all);
        for (const auto& [way, member] : all) {
            if (is_out_of_reach(way)) {
                return;
            }
            look_at(member, way);
        }
    }

    void look_at(std::size_t member, Length straight) {
        const auto& [place, rank, point] = tree_.members[member];
        std::uint8_t reason = reasons_.of_member(member);
        if (reason == 0) {
            ++view_.search.work.places;
            if (reason = rank_of(objection_of_anyone(place)); reason != 0) {
                reasons_.rule_out(member, reason);
            }
        }
        if (reason == 0) {
            survey_.consider_unmeasured(quest_, place, point);
        } else if (!is_passed_over(reason)) {
            quest_.note(reason == UINT8_MAX ? Refusal::condition : static_cast<Refusal>(reason));
            if (quest_.refusal == Refusal::shortage) {
                quest_.shortage = survey_.shortage_at(*quest_.demands, {place, straight});
            }
        }
    }

    /// Why the place would turn away any stranger. The answer must stand until `PlaceChanges` names the place, or
    /// opening hours or locks change. Nothing announces that a place has filled, so that reason has to come last.
    Refusal objection_of_anyone(PlaceId place) const {
        const Admission& admission = view_.definitions.map.admissions[place];
        WorldFacts facts(view_.definitions, view_.state);
        facts.place = place;
        if (admission.plot && !quest_.target.to_build && facts.progress_of(place) < 1) {
            return Refusal::unbuilt;
        }
        if (minds_hours_ && admission.hours != any_time && !view_.agenda.hours(admission.hours).open) {
            return Refusal::closed;
        }
        if (minds_hours_ && admission.staffed && view_.state.posts.staff[place] == 0) {
            return Refusal::unstaffed;
        }
        if (minds_locks_ &&
            !view_.space.doorways().may_enter(outdoors, view_.space.spot(place).area,
                                              {view_.definitions, view_.state, survey_.id, view_.state.now()})) {
            return Refusal::locked;
        }
        if (quest_.wanted != nullptr && !estimate_for_anyone(*quest_.wanted, facts).may_hold()) {
            return Refusal::condition;
        }
        if (quest_.demands != nullptr && !Dealing(facts, quest_.demands->deeds).place_meets(needed_)) {
            return Refusal::shortage;
        }
        return minds_slots_ ? want_of_slot(admission, place) : Refusal::none;
    }

    Refusal want_of_slot(const Admission& admission, PlaceId place) const {
        if (quest_.target.slot != ordinary) {
            return survey_.has_named_slot(place, quest_.target.slot, {});
        }
        if (admission.visitors == 0) {
            return Refusal::not_theirs;
        }
        return is_filled(admission, view_.state.occupancy[place]) ? Refusal::full : Refusal::none;
    }

    Survey& survey_;
    const View& view_;
    Quest& quest_;
    const Nearby::Tree& tree_;
    Point here_;
    bool minds_slots_;
    bool minds_hours_;
    bool minds_locks_;
    bool minds_distance_;
    Dealing::Needs needed_;
    Length longest_;
    Length in_time_;
    RuledOut::Reasons reasons_;
};

void Survey::search_further(Quest& quest) {
    const Nearby& nearby = view.space.nearby();
    if (nearby.tree(quest.target.kind).members.empty()) {
        return;
    }
    // The tree takes them for a stranger, which they are not where they live, work or hold a slot.
    for (const PlaceId own : {person.home, person.work, person.top.place, standing_at_,
                              view.counted_at != nullptr ? *view.counted_at : PlaceId{}}) {
        if (own && nearby.position_among(quest.target.kind, own)) {
            consider_unmeasured(quest, own, view.space.spot(own).point);
        }
    }
    if (!quest.hopeless.value_or(false)) {
        FarSearch(*this, quest).run();
    }
}

} // namespace populace
