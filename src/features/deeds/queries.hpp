#pragma once

#include "model/facts.hpp"
#include "nav/nearby.hpp"

namespace populace::deeds {

/// Why deeds cannot begin.
struct Shortage {
    enum class Kind : std::uint8_t {
        none,
        lacking,
        no_room,
        sold_out,
        cannot_pay,
        no_buyer,
        nothing_to_drop,
        built_already,
        no_bed,
        claimed,
        married
    };
    Kind kind = Kind::none;
    std::size_t item = 0;
    explicit operator bool() const { return kind != Kind::none; }
    /// Whether something else that they do could mend it.
    bool is_their_own() const { return kind == Kind::lacking || kind == Kind::no_room || kind == Kind::cannot_pay; }
};

/// Who is involved in some deeds and what they could move. It only reads, so choosers ask what the executor will.
class Dealing {
public:
    /// `facts` gives the person, if any, the place and the partner.
    Dealing(const WorldFacts& of, const Deeds& what);

    goods::Count held(Holder holder, std::size_t item) const { return holder ? facts.count(holder, item) : 0; }
    bool exists(Holder holder) const {
        return holder.person || (holder.place && !facts.map->admissions[holder.place].gone);
    }
    /// How many more it will accept.
    goods::Count room(Holder holder, std::size_t item) const;
    goods::Count wanted(const Amount& amount) const;
    /// For one. The other side's prices apply whichever way the goods go.
    goods::Count price(std::size_t item) const;
    /// How many of those wanted can go from one to the other, at a price or for nothing.
    goods::Count movable(const Amount& amount, Holder from, Holder to, goods::Count each = 0) const {
        return movable(
            {goods::Transfer::Kind::plain, static_cast<std::uint32_t>(amount.of), wanted(amount), each, from, to});
    }
    goods::Count movable(const goods::Transfer& transfer) const;
    /// Where goods to be used or lost come from: their pockets unless those fall short and their own place does not.
    Holder source_of(std::size_t item, goods::Count count) const;
    /// Where an entry of `uses` was set aside from, given the bits of those that came from the place.
    Holder source(std::uint32_t from_place, std::size_t entry) const {
        return (from_place & bit(entry)) != 0 ? Holder{{}, facts.place} : own;
    }
    /// Where what is made goes: their workplace if they are in it, else as `own`.
    Holder destination() const;

    /// With `transfers` false, the other side is not known yet, and is taken to have what they seek.
    Shortage shortage(bool transfers) const;

    /// What the person lacks that no place of the tree could make up for, unless they live or work there. `facts` must
    /// have no place.
    Shortage shortage_anywhere(bool transfers, const nav::Nearby::Tree& places) const;

    /// What a place must have, or the deeds are sure to fall short there.
    struct Needs {
        bool trade = false;   ///< Something that they take or buy, or the means to buy something that they sell.
        bool stock = false;   ///< What the deeds use from its own stock, and room for what they make.
        bool unbuilt = false; ///< Work that is left to do.
    };
    /// With `hopeful`, a shortage that `is_their_own` is no obstacle.
    Needs needs_of_place(bool transfers, bool hopeful) const;
    /// `facts` gives the place, and needs no person.
    bool place_meets(Needs needs) const;
    /// Whether `shortage` may depend on the length of the walk to the place.
    bool minds_distance() const;

    const WorldFacts facts;
    const Deeds& deeds;
    const Holder own;   ///< Their side of a transfer.
    const Holder other; ///< Their partner, or else the place.

private:
    Shortage transfer_shortage() const;
    Shortage social_shortage() const;
    Shortage transfer_shortage_anywhere(const nav::Nearby::Tree& places) const;
    goods::Count least_price(std::size_t item, const nav::Nearby::Tree& places) const;
    /// Whether they are sure to ask for some of what they take or buy, at any place.
    bool wants_goods() const;
    bool is_sought(std::size_t item) const;
    bool can_trade_with_anyone() const;
    /// What `takes` and `buys` would bring in.
    goods::Count incoming(std::size_t item) const;
};

} // namespace populace::deeds
