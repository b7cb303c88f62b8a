#pragma once

#include "features/deeds/data.hpp"
#include "model/place_changes.hpp"
#include "nav/nearby.hpp"

namespace populace::nav {

/// Remembers which places of a kind are of no use to anyone for some purpose, so that a search passes over them in
/// whole branches of `Nearby`'s tree. A cache: a search finds the same place, and the same reason, without it.
class RuledOut {
public:
    /// What the places are wanted for. All but the kind is the caller's own, and is only compared.
    struct Purpose {
        KindId kind;
        SlotName slot = ordinary;
        std::uint8_t flags = 0;
        const Expression* condition = nullptr;
        const deeds::Deeds* deeds = nullptr;
        bool operator==(const Purpose&) const = default;
    };

    /// The reasons for one purpose. A reason is 0 unless it is known, and a higher one is more telling.
    class Reasons {
    public:
        Reasons(const Nearby::Tree& tree, std::span<std::uint8_t> bytes) : tree_(tree), bytes_(bytes) {}

        /// The most telling reason against the places under a node, if all of them are ruled out.
        std::uint8_t of_node(std::size_t node) const { return bytes_[node]; }
        std::uint8_t of_member(std::size_t member) const { return bytes_[tree_.boxes.size() + member]; }
        void rule_out(std::size_t member, std::uint8_t reason);
        void forget(std::size_t member);

    private:
        const Nearby::Tree& tree_;
        std::span<std::uint8_t> bytes_;
    };

    /// Forgets everything, and sets room aside so that `recall` does not allocate.
    void reset(const Nearby& nearby);
    /// Without the places that have changed since, and without any if `era` has. It lasts until the next call.
    Reasons recall(const Nearby& nearby, const Purpose& purpose, const PlaceChanges& changes, GameTime era);

private:
    struct Row {
        Purpose purpose;
        GameTime era;
        std::uint64_t changes_read = 0;
        std::size_t begin = 0; ///< Among the bytes.
    };

    Array<Row> rows_;
    Array<std::uint8_t> bytes_;
};

} // namespace populace::nav
