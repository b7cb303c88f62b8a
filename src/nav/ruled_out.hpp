#pragma once

#include "features/deeds/data.hpp"
#include "model/place_changes.hpp"
#include "nav/nearby.hpp"

namespace populace::nav {

/// Remembers which places of a kind are of no use to anyone for some purpose, such as those that are full or closed.
/// The search for a far place can then skip whole branches of `Nearby`'s tree. Each thread's `Query` has one. It is
/// only a cache: without it a search finds the same place, or the same reason for finding none.
class RuledOut {
public:
    /// What the places are wanted for, which is the cache's key. Every field but `kind` has a meaning only for the
    /// caller, and is merely compared here.
    struct Purpose {
        KindId kind;
        SlotName slot = ordinary;
        std::uint8_t flags = 0;
        const Expression* condition = nullptr;
        const deeds::Deeds* deeds = nullptr;
        bool operator==(const Purpose&) const = default;
    };

    /// A view of the reasons against each place, for one purpose. A reason is 0 if none is known, and a higher one is
    /// more telling as an explanation. A member is a place's index in the tree.
    class Reasons {
    public:
        Reasons(const Nearby::Tree& tree, std::span<std::uint8_t> bytes) : tree_(tree), bytes_(bytes) {}

        /// Returns the most telling reason against the places under a node, or 0 unless all of them are ruled out.
        std::uint8_t of_node(std::size_t node) const { return bytes_[node]; }
        std::uint8_t of_member(std::size_t member) const { return bytes_[tree_.boxes.size() + member]; }
        /// Records a reason against the place, and against each node above it whose places are then all ruled out.
        void rule_out(std::size_t member, std::uint8_t reason);
        /// Clears the reason against the place, and against the nodes above it.
        void forget(std::size_t member);

    private:
        const Nearby::Tree& tree_;
        std::span<std::uint8_t> bytes_; ///< A reason for each node, and then for each member.
    };

    /// Forgets everything, and sets room aside so that `recall` does not allocate.
    void reset(const Nearby& nearby);
    /// Returns the reasons that are known for the purpose. It first forgets the places that `changes` has listed since
    /// the purpose was last recalled, or all places if `era` differs from then. The result is valid until the next
    /// call.
    Reasons recall(const Nearby& nearby, const Purpose& purpose, const PlaceChanges& changes, GameTime era);

private:
    struct Row {
        Purpose purpose;
        GameTime era;
        std::uint64_t changes_read = 0; ///< How many entries of `PlaceChanges` have been allowed for.
        std::size_t begin = 0;          ///< Where the purpose's reasons start in `bytes_`.
    };

    Array<Row> rows_;
    Array<std::uint8_t> bytes_;
};

} // namespace populace::nav
