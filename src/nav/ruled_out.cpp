// `RuledOut` caches the reasons why places were of no use for some purpose, so that the search for a far place need not
// look at them again. Each purpose has one byte for each node and each place (member) of the kind's tree of boxes, with
// 0 for "not ruled out". A node is ruled out once all the places under it are. Reasons are forgotten when the world's
// ring of `PlaceChanges` lists the place, or when the caller's `era` changes, as it does with opening hours.

#include "nav/ruled_out.hpp"

namespace populace::nav {
namespace {

/// If more purposes than this are in use, all are forgotten and learnt again.
constexpr std::size_t most_purposes = 256;

std::size_t bytes_for(const Nearby::Tree& tree) { return tree.boxes.size() + tree.members.size(); }

} // namespace

void RuledOut::Reasons::rule_out(std::size_t member, std::uint8_t reason) {
    bytes_[tree_.boxes.size() + member] = reason;
    std::size_t node = tree_.leaf_of(member);
    const auto [first, end] = tree_.members_of(node);
    const auto [least, most] = std::ranges::minmax(bytes_.subspan(tree_.boxes.size() + first, end - first));
    if (least == 0) {
        return;
    }
    // The whole leaf is ruled out. So is each parent in turn, as long as its other child is ruled out or empty.
    for (bytes_[node] = most; node > 1 && (bytes_[node ^ 1U] != 0 || tree_.is_empty(node ^ 1U)); node /= 2) {
        bytes_[node / 2] = std::max(bytes_[node], bytes_[node ^ 1U]);
    }
}

void RuledOut::Reasons::forget(std::size_t member) {
    bytes_[tree_.boxes.size() + member] = 0;
    for (std::size_t node = tree_.leaf_of(member); node > 0 && bytes_[node] != 0; node /= 2) {
        bytes_[node] = 0;
    }
}

void RuledOut::reset(const Nearby& nearby) {
    constexpr std::size_t purposes_a_kind = 32;
    std::size_t bytes = 0;
    for (const Nearby::Tree& tree : nearby.trees()) {
        bytes += bytes_for(tree);
    }
    rows_.clear();
    rows_.reserve(most_purposes);
    bytes_.clear();
    reserve_for_play(bytes_, bytes * purposes_a_kind);
}

RuledOut::Reasons RuledOut::recall(const Nearby& nearby, const Purpose& purpose, const PlaceChanges& changes,
                                   GameTime era) {
    const Nearby::Tree& tree = nearby.tree(purpose.kind);
    auto row = std::ranges::find(rows_, purpose, &Row::purpose);
    if (row == rows_.end()) {
        if (rows_.size() == most_purposes || bytes_.size() + bytes_for(tree) > bytes_.capacity()) {
            rows_.clear();
            bytes_.clear();
        }
        row = rows_.insert(rows_.end(), {purpose, era, changes.count, bytes_.size()});
        bytes_.resize(bytes_.size() + bytes_for(tree));
    }
    const std::span<std::uint8_t> bytes = std::span(bytes_).subspan(row->begin, bytes_for(tree));
    Reasons reasons(tree, bytes);
    // Everything is forgotten if the era has changed or the ring has overwritten unread changes. It is also quicker to
    // look at the places again if there are far more changes than places.
    if (std::exchange(row->era, era) != era ||
        changes.count - row->changes_read > std::min(PlaceChanges::length, 4 * tree.members.size())) {
        std::ranges::fill(bytes, 0);
        row->changes_read = changes.count;
    }
    for (; row->changes_read < changes.count; ++row->changes_read) {
        const PlaceId place = changes.ring.at(row->changes_read % PlaceChanges::length);
        if (const std::optional<std::size_t> member = nearby.position_among(purpose.kind, place)) {
            reasons.forget(*member);
        }
    }
    return reasons;
}

} // namespace populace::nav
