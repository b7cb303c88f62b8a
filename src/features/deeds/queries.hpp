// Read-only questions about deeds (`takes`, `uses`, `makes` and the like): who is involved, how much could move, and
// what would stop the deeds from beginning. Choosers and the search for places ask them to look ahead. `Deal` asks the
// same ones as it carries the deeds out, so the two agree. A holder is a person or a place that has goods.

#pragma once

#include "model/facts.hpp"
#include "nav/nearby.hpp"

namespace populace::deeds {

/// Why deeds cannot begin. It converts to false if nothing stops them.
struct Shortage {
    enum class Kind : std::uint8_t {
        none,
        lacking,  ///< Too few of an item to use or to sell.
        no_room,  ///< No room for what would be made, taken or bought.
        sold_out, ///< The other side has none to take or to buy.
        cannot_pay,
        no_buyer, ///< The other side has no money or no room for what is on sale.
        nothing_to_drop,
        built_already, ///< `builds` at a place that is finished.
        no_bed,        ///< `bears` without a finished home that has a spare bed.
        claimed,       ///< `claims` a place that is full or has a householder.
        married,       ///< `weds` when either person has a living spouse.
        refused,       ///< The other side's faction will not trade with the person.
        not_wanted,    ///< A penalty for a partner who is not wanted.
        no_body,       ///< `carries` or `buries` without a dead partner who can be had.
        no_offer,      ///< `bargains` for nothing that is worth what the person could pay.
        no_site,       ///< `stakes` where no ground will do.
        unwanted_site  ///< `stakes` while none of the kinds is `wanted`.
    };
    Kind kind = Kind::none;
    std::size_t item = 0; ///< The item in question, where there is one.
    explicit operator bool() const { return kind != Kind::none; }
    bool names_item() const { return kind >= Kind::lacking && kind <= Kind::no_buyer; }
    /// Returns true if the shortage lies in the person's own goods, so that another activity of theirs could mend it.
    bool is_their_own() const { return kind == Kind::lacking || kind == Kind::no_room || kind == Kind::cannot_pay; }
};

/// One set of deeds together with the holders that it would involve. It changes nothing.
class Dealing {
public:
    /// `facts` gives the person, if any, the place and the partner.
    Dealing(const WorldFacts& of, const Deeds& what);

    goods::Count held(Holder holder, std::size_t item) const { return holder ? facts.count(holder, item) : 0; }
    /// Returns false for no holder, and for a place that has been removed.
    bool exists(Holder holder) const {
        return holder.person || (holder.place && !facts.map->admissions[holder.place].gone);
    }
    /// Returns how many more of the item the holder will accept.
    goods::Count room(Holder holder, std::size_t item) const;
    /// Evaluates an amount, and rounds it down to a whole number of at least 0.
    goods::Count wanted(const Amount& amount) const;
    /// Returns the price of one item. The `prices` of `other` override the item's own, whichever way the goods go.
    /// The standing of the person with the other side's faction moves it, against them if it is low.
    goods::Count price(std::size_t item, bool is_buying = true) const;
    /// Returns how many of the amount can go from `from` to `to`, given stock, room and money. `each` is the price of
    /// one.
    goods::Count movable(const Amount& amount, Holder from, Holder to, goods::Count each = 0) const {
        return movable(
            {goods::Transfer::Kind::plain, static_cast<std::uint32_t>(amount.of), wanted(amount), each, from, to});
    }
    goods::Count movable(const goods::Transfer& transfer) const;
    /// Returns the most of the item that can go from `from` to `to`.
    goods::Count can_move(std::size_t item, Holder from, Holder to) const {
        return std::min(held(from, item), room(to, item));
    }
    /// Returns what the person would offer their partner for whichever of `bargains.for` they need most.
    Offer opening_offer() const;
    /// Returns where goods to be used or lost come from. That is `own`, unless `stock` is the usual one, the person's
    /// pockets hold fewer than `count`, and the person is in their home or workplace and it holds more than they do.
    Holder source_of(std::size_t item, goods::Count count) const;
    /// Returns where an entry of `uses` was set aside from. `from_place` has a bit for each that came from the place.
    Holder source(std::uint32_t from_place, std::size_t entry) const {
        return (from_place & bit(entry)) != 0 ? Holder{{}, facts.place} : own;
    }
    /// Returns where `makes` puts its goods: the workplace if the person is in it and `stock` is the usual one, else
    /// `own`.
    Holder destination() const;

    /// Returns why the deeds cannot begin, if they cannot. Pass `transfers` as false when the other side is not known
    /// yet. It is then assumed to have whatever the deeds take or buy.
    Shortage shortage(bool transfers) const;

    /// Returns a shortage that the person would have at every one of `places`, such as too little money for the lowest
    /// price, so that a search can be skipped. The answer does not cover their home or workplace. `facts` must have no
    /// place.
    Shortage shortage_anywhere(bool transfers, const nav::Nearby::Tree& places) const;

    /// What a place must have, or the deeds are sure to fall short there.
    struct Needs {
        bool trade = false;   ///< An item that the deeds take or buy, or the means to buy one that they sell.
        bool stock = false;   ///< What the deeds use from the place's stock, and room for what they make.
        bool unbuilt = false; ///< Building work that is left to do.
    };
    /// Returns what the deeds ask of any place. With `hopeful`, a shortage that `is_their_own` is no obstacle.
    Needs needs_of_place(bool transfers, bool hopeful) const;
    /// Returns true if the place in `facts` has what `needs` asks for. `facts` needs no person.
    bool place_meets(Needs needs) const;
    /// Returns false if the deeds make goods, and there is no room for any of them.
    bool has_room_to_make() const;
    /// Returns true if `shortage` may depend on the length of the walk to the place.
    bool minds_distance() const;

    const WorldFacts facts;
    const Deeds& deeds;
    const Holder own;   ///< The doer's side of a transfer: the person, or the place that `stock` names.
    const Holder other; ///< The other side: the partner, or else the place.

private:
    Shortage transfer_shortage() const;
    Shortage social_shortage() const;
    /// Returns what stops a penalty, `carries` or `buries`.
    Shortage partner_shortage() const;
    Shortage transfer_shortage_anywhere(const nav::Nearby::Tree& places) const;
    /// Returns a lower bound on the item's price at any of `places`.
    goods::Count least_price(std::size_t item, const nav::Nearby::Tree& places) const;
    /// Returns true if, at any place, some amount of `takes` or `buys` is sure to be over 0.
    bool wants_goods() const;
    /// Returns true if `takes` or `buys` lists the item.
    bool is_sought(std::size_t item) const;
    /// Returns true if `other` has an item that the deeds take or buy, or might buy one that they sell.
    bool can_trade_with_anyone() const;
    /// Returns how many of the item `takes` and `buys` would bring in.
    goods::Count incoming(std::size_t item) const;
};

} // namespace populace::deeds
