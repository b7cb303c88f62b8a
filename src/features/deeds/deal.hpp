#pragma once

#include "features/deeds/queries.hpp"
#include "sim/changes.hpp"
#include "sim/simulation.hpp"

namespace populace::deeds {

/// Does one set of deeds, for a person or, in a rule, for a place or the world. Goods change nowhere else.
class Deal {
public:
    Deal(Simulation& sim, const Deeds& deeds, PersonId id, PlaceId place, PersonId partner = {});

    Shortage shortage(bool transfers) const { return dealing_.shortage(transfers); }
    /// Takes, sells, buys and gives as much as can move. Where transfers are the game's it only asks. With the batch
    /// of a stay that takes time, each is only begun.
    void transfer(Batch* batch = nullptr);
    /// Asks for the first of those, from this entry on, that could move. Their stage is to wait for the answer.
    void ask_from(std::size_t first);
    /// As much of it as can move, without asking. Tells if any did.
    bool complete(const goods::Transfer& transfer);
    /// Likewise, but what the stay takes, and gives in return, is only set aside among the batch's hauls.
    bool begin(goods::Transfer transfer, Batch& batch);
    /// Hands over the share of those hauls that they have worked for, and puts back the rest. `length` is over 0.
    void settle_hauls(std::uint32_t first, std::int64_t worked, std::int64_t length);
    /// Sets aside what it uses. Gives a bit for each entry that came from the place, or nothing if any is short.
    std::optional<std::uint32_t> set_aside();
    void put_back(std::uint32_t from_place);
    void land(std::uint32_t from_place);
    /// All of it at once. False if what it uses is short, in which case only the transfers are done.
    bool perform();

    PersonId witness;     ///< Named in its events if there is no partner to deal with.
    bool follows = false; ///< Someone else raises its story and sets the variables that are not personal.

private:
    /// For writing, within a change.
    goods::Count& held(Holder holder, std::size_t item) {
        sim_.changes.touch(holder);
        return sim_.state.goods_to_change(holder, item);
    }
    /// Gives the holder as many of what was set aside as it can hold, and tells how many that was.
    goods::Count hand_over(Holder holder, std::size_t item, goods::Count count);
    /// Likewise, and the rest are lost.
    void give_back(Holder holder, std::size_t item, goods::Count count);
    /// How much of a transfer cannot wait for the end of the stay, because its other deeds need it.
    goods::Count due_at_once(const goods::Transfer& transfer, const Batch& batch) const;
    void wake_partner();
    void land_goods(std::uint32_t from_place);
    /// The part of landing that moves no goods.
    void land_changes();
    void move(std::size_t item, goods::Count count, Holder from, Holder to);
    goods::Transfer transfer_of(goods::Transfer::Kind kind, const Amount& amount, Holder from, Holder to) const;
    /// The entries of `takes`, `sells`, `buys` and `gives` lie end to end. Nothing past the last.
    std::optional<goods::Transfer> transfer_at(std::size_t entry) const;
    void trade(const goods::Transfer& transfer, std::optional<std::size_t> awaited_entry = std::nullopt);
    void raise(EventKind kind, std::size_t detail, double amount, Holder from = {}, Holder to = {}, double paid = 0);

    Simulation& sim_;
    const Deeds& deeds_;
    Dealing dealing_;
};

/// Adds to someone's settled needs.
void change_needs(Simulation& sim, const WorldFacts& facts, std::span<const Amount> changes, double factor = 1);

} // namespace populace::deeds
