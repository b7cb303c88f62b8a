// The player's side of a bargain.
#pragma once

#include "viewer/notices.hpp"

#include <functional>

namespace populace::viewer {

/// Something that the player may say. Call `take` at most once, and then list the replies again.
struct Reply {
    std::string text;
    std::function<void()> take;
};

/// The terms that the player is putting together, and the other's answer to the last offer.
class Haggle {
public:
    /// The bargain is over the player's `user.trades`. It opens with the terms of `bid` if the other made it, and
    /// otherwise with something that each of the two has.
    Haggle(const tools::Simulation& simulation, populace_person other, const Bid& bid);

    /// Returns whether the player trades in at least two items, of which the other has one.
    static bool is_possible(const tools::Simulation& simulation, populace_person other);

    /// Returns the other's answer or, before there is one, what they have.
    std::string prompt() const;
    /// Returns the offer itself, and then the ways to change it.
    std::vector<Reply> replies();

private:
    struct Lot {
        std::int32_t item = -1;
        std::int32_t count = 1;
    };

    std::int32_t stock_of(populace_person person, std::int32_t item) const;
    std::string words_for(Lot lot) const;
    /// Moves on to the next item that the owner has, other than `taken`.
    void turn(Lot& lot, populace_person owner, std::int32_t taken) const;
    void add_changes(std::vector<Reply>& replies, Lot& lot, bool is_payment);
    void offer();
    std::string reason_for_refusal() const;

    const tools::Simulation& simulation_;
    populace_person own_;
    populace_person other_;
    std::vector<std::int32_t> items_;
    Lot goods_;
    Lot payment_;
    std::string answer_;
    bool is_countered_ = false; ///< The terms are the other's.
};

} // namespace populace::viewer
