// The part of `PlaceSearch` that looks through all the places of a kind, when the nearest few will not do. It searches
// a tree of bounding boxes for the nearest place that meets the `Wish`. A place that would turn away any stranger,
// because it is closed or sold out for example, is cached in `nav::RuledOut` with the reason, so that later searches
// skip whole branches. If no place will do, the search reports the most informative reason.

#include "model/place_estimates.hpp"
#include "sim/decision.hpp"
#include "sim/place_search.hpp"

namespace populace::inline sim {

/// Goes down the tree of a kind's places, nearer branch first. It skips a branch that lies beyond the best place so
/// far, or whose places are known to be of no use to anyone. The cost therefore does not grow with the number of
/// useless places.
class PlaceSearch::FarSearch {
public:
    explicit FarSearch(PlaceSearch& search)
        : search_(search), who_(search.who_), view_(search.view_), wish_(search.wish_), found_(search.found_),
          tree_(view_.navigator.nearby().tree(wish_.target.kind)), here_(who_.nav_point().point),
          minds_slots_(wish_.commitment == nullptr || wish_.commitment->kind != schedules::CommitmentKind::post),
          minds_hours_(!wish_.target.even_if_shut &&
                       (wish_.commitment == nullptr || (minds_slots_ && wish_.commitment->from <= view_.state.now()))),
          minds_locks_(is_outside_without_a_key()),
          minds_distance_(wish_.wanted != nullptr && reads_distance(*wish_.wanted)),
          needed_(wish_.demands != nullptr ? deeds::Dealing(who_.facts(), wish_.demands->deeds)
                                                 .needs_of_place(!wish_.demands->together, wish_.hopeful)
                                           : deeds::Dealing::Needs{}),
          longest_(wish_.commitment == nullptr ? who_.farthest() : unreachable),
          in_time_(minds_hours_ ? longest_before_closing() : unreachable),
          reasons_(view_.query.ruled_out.recall(view_.navigator.nearby(), purpose(), view_.state.place_changes,
                                                minds_hours_ || minds_locks_ ? view_.availability.hours_change()
                                                                             : GameTime{})) {}

    void run() {
        if (!is_passed_over(reasons_.of_node(1))) {
            visit(1, tree_.way_to(1, here_));
        }
        if (found_.refusal == Refusal::no_place) {
            found_.refusal = in_time_ < longest_ ? Refusal::closed : Refusal::too_far;
        }
    }

private:
    /// Returns true if the map has locks, and the person is outside all the kind's buildings and has no key to any.
    /// Locks shut all such people out of the same places, so they can share cached results.
    bool is_outside_without_a_key() const {
        const nav::Nearby::Premises& premises = tree_.premises;
        const auto holds = [this](std::size_t item) { return view_.state.goods.held[{who_.id}][item] > 0; };
        return !view_.state.set_out.empty() && !std::ranges::binary_search(premises.areas, who_.nav_point().area) &&
               !std::ranges::binary_search(premises.key_holders, who_.person.archetype) &&
               std::ranges::none_of(premises.key_items, holds);
    }

    /// Returns the cache key for this search. Searches with equal keys rule out the same places.
    nav::RuledOut::Purpose purpose() const {
        unsigned flags = 0;
        for (const bool flag : {minds_slots_, minds_hours_, minds_locks_, wish_.target.to_build, needed_.trade,
                                needed_.stock, needed_.unbuilt}) {
            flags = (flags * 2) + (flag ? 1 : 0);
        }
        return {wish_.target.kind, wish_.target.slot, static_cast<std::uint8_t>(flags), wish_.wanted,
                wish_.demands != nullptr ? &wish_.demands->deeds : nullptr};
    }

    /// Returns the longest walk after which the place that closes last would still be open for `shortest_visit`.
    Length longest_before_closing() const {
        const Seconds left = view_.availability.last_closing(wish_.target.kind) - view_.state.now() - shortest_visit;
        return who_.length_in(left + 1);
    }

    /// Returns true if no place at this distance or beyond can improve the result.
    bool is_out_of_reach(Length way) const {
        return way >= found_.best.way || way > std::min(longest_, in_time_) || search_.hopeless_.value_or(false);
    }

    /// Returns true to skip places that the cache has ruled out for `reason`, where 0 means not ruled out. They are
    /// looked at only while no place has been found, and only for a more informative reason than the one so far.
    bool is_passed_over(std::uint8_t reason) const {
        return reason != 0 && (found_.best.place || reason <= rank_of(found_.refusal));
    }

    /// Returns a refusal as the cache stores it: higher is more informative, and a false condition is highest.
    static std::uint8_t rank_of(Refusal refusal) {
        return refusal == Refusal::condition ? UINT8_MAX : static_cast<std::uint8_t>(refusal);
    }

    /// Searches under a node, whose box is `way` from the person in a straight line.
    void visit(std::size_t node, Length way) {
        if (is_out_of_reach(way) || is_passed_over(reasons_.of_node(node)) ||
            (minds_distance_ && !estimate_at_any_place(*wish_.wanted, who_.facts(), way).may_hold())) {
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
        std::array<std::pair<Length, std::size_t>, nav::Nearby::Tree::leaf_size> all;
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

    /// Tests one place of the tree, which is `straight` away in a straight line: first for anyone, and then for this
    /// person.
    void look_at(std::size_t member, Length straight) {
        const auto& [place, point, rank] = tree_.members[member];
        std::uint8_t reason = reasons_.of_member(member);
        if (reason == 0) {
            ++view_.query.work.places;
            if (reason = rank_of(objection_of_anyone(place)); reason != 0) {
                reasons_.rule_out(member, reason);
            }
        }
        if (reason == 0) {
            search_.consider_unmeasured(place, point);
        } else if (!is_passed_over(reason)) {
            search_.note(reason == UINT8_MAX ? Refusal::condition : static_cast<Refusal>(reason));
            if (found_.refusal == Refusal::shortage) {
                found_.shortage = shortage_at(who_, *wish_.demands, {place, straight});
            }
        }
    }

    /// Returns why the place would turn away any stranger, or `none`. The answer is cached, so it must hold until
    /// `PlaceChanges` names the place, or opening hours or locks change. Nothing announces that a place has filled, so
    /// that reason has to be tested last.
    Refusal objection_of_anyone(PlaceId place) const {
        const Admission& admission = view_.map.admissions[place];
        WorldFacts facts(view_.content, view_.map, view_.state);
        facts.place = place;
        if (admission.plot && !wish_.target.to_build && facts.progress_of(place) < 1) {
            return Refusal::unbuilt;
        }
        if (minds_hours_ && admission.hours != any_time && !view_.availability.hours(admission.hours).open) {
            return Refusal::closed;
        }
        if (minds_hours_ && admission.staffed && !view_.state.posts.lets_in(place)) {
            return Refusal::unstaffed;
        }
        if (minds_locks_ &&
            !view_.navigator.router().doorways().may_enter(outdoors, view_.navigator.nav_point(place).area,
                                                           view_.walker(who_.id, view_.state.now()))) {
            return Refusal::locked;
        }
        if (wish_.wanted != nullptr && !estimate_for_anyone(*wish_.wanted, facts).may_hold()) {
            return Refusal::condition;
        }
        if (wish_.demands != nullptr && !deeds::Dealing(facts, wish_.demands->deeds).place_meets(needed_)) {
            return Refusal::shortage;
        }
        return minds_slots_ ? who_.unless_queueing(want_of_slot(admission, place), place) : Refusal::none;
    }

    /// Returns why a visitor would get no slot at the place, or `none`.
    Refusal want_of_slot(const Admission& admission, PlaceId place) const {
        if (wish_.target.slot != ordinary) {
            return who_.has_named_slot(place, wish_.target.slot, {});
        }
        if (admission.visitors == 0) {
            return Refusal::not_theirs;
        }
        return is_filled(admission, view_.state.occupancy[place]) ? Refusal::full : Refusal::none;
    }

    PlaceSearch& search_;
    Traveller& who_;
    const View& view_;
    const Wish& wish_;
    Result& found_;
    const nav::Nearby::Tree& tree_;
    Point here_;
    bool minds_slots_;    ///< False for a post, which counts its own people.
    bool minds_hours_;    ///< False for a post, or for a commitment that begins later.
    bool minds_locks_;    ///< Locked places can be ruled out for this person through the cache.
    bool minds_distance_; ///< The wish's condition reads the length of the walk.
    /// What the wish's deeds require of the place, such as stock.
    deeds::Dealing::Needs needed_;
    Length longest_; ///< The longest walk that `max_walk` allows. A commitment has no limit.
    Length in_time_; ///< The longest walk that arrives in time for any open place.
    nav::RuledOut::Reasons reasons_;
};

void PlaceSearch::search_further() {
    const nav::Nearby& nearby = view_.navigator.nearby();
    if (nearby.tree(wish_.target.kind).members.empty()) {
        return;
    }
    // The tree search treats the person as a stranger, so first try the places where they live, work, stand or hold a
    // slot.
    for (const PlaceId own : {who_.person.home, who_.person.work, who_.person.top.place, who_.standing_at(),
                              view_.counted_at != nullptr ? *view_.counted_at : PlaceId{}}) {
        if (own && nearby.position_among(wish_.target.kind, own)) {
            consider_unmeasured(own, view_.navigator.nav_point(own).point);
        }
    }
    if (!hopeless_.value_or(false)) {
        FarSearch(*this).run();
    }
}

} // namespace populace::inline sim
