// Declares `Deal`, which carries out deeds: what a stage or a rule does to goods, variables and needs. Deeds run in
// three steps: make the transfers (`takes`, `sells`, `buys`, `gives`), set aside what `uses` needs, and "land" the
// rest. A stay (a stage that passes time) does the first two as it begins and the third as it ends, and keeps its
// progress in a `Batch`. Rules and contests do all three at once with `perform`. A "haul" is goods that a stay has
// taken from their holder and that the person has yet to earn.

#pragma once

#include "features/deeds/queries.hpp"
#include "sim/changes.hpp"
#include "sim/simulation.hpp"

namespace populace::deeds {

/// Does one set of deeds for a person or, in a rule, for a place or the world. It is made on the stack for each use.
/// All trade between holders goes through it, and it keeps the item accounts and raises the events.
class Deal {
public:
    /// `id` is none for a rule of a place or of the world. Transfers are with `partner` or, if that is none, with
    /// `place`.
    Deal(Simulation& sim, const Deeds& deeds, PersonId id, PlaceId place, PersonId partner = {});

    /// Returns why the deeds cannot begin, if they cannot. With `transfers` false, the transfers are not tested.
    Shortage shortage(bool transfers) const { return dealing_.shortage(transfers); }
    /// Takes, sells, buys and gives as much as can move. If the game owns transfers, this only sends it requests. Pass
    /// the `batch` of a stay that takes time to have each transfer go through `begin`.
    void transfer(Batch* batch = nullptr);
    /// Asks the game about the first transfer that could move goods, counting from entry `first` (see `transfer_at`).
    /// The person's stage must then wait for the answer.
    void ask_from(std::size_t first);
    /// Moves as much of the transfer as can move, without asking the game. Returns true if anything moved.
    bool complete(const goods::Transfer& transfer);
    /// Starts a transfer for a stay. Sales and gifts complete at once, but what the stay takes, and gives in return, is
    /// set aside as hauls of the batch. Returns true if anything moved or was set aside.
    bool begin(goods::Transfer transfer, Batch& batch);
    /// Hands over the share `worked / length` of each haul in the list that starts at row `first`, puts back the rest
    /// and frees the rows. Both times are in game seconds, and `length` must be over 0.
    void settle_hauls(std::uint32_t first, std::int64_t worked, std::int64_t length);
    /// Sets aside the goods of `uses`. Returns a bit for each entry that came from the place (`from_place` below). If
    /// any entry is short, it sets nothing aside and returns nothing.
    std::optional<std::uint32_t> set_aside();
    /// Undoes `set_aside`, for deeds that do not land.
    void put_back(std::uint32_t from_place);
    /// Uses up what `set_aside` took, and does all the remaining deeds, from `makes` to `dies`.
    void land(std::uint32_t from_place);
    /// Does all three steps at once. Returns false if `uses` is short, in which case only the transfers are done.
    bool perform();

    /// Puts an offer of the game's to the partner, and strikes the deal if they accept. Returns `offer.paid` if they
    /// do, what they ask instead if they counter, and 0 if they refuse.
    goods::Count put(const Offer& offer);

    /// The person whom the events name as partner if the deal has no partner.
    PersonId witness;
    /// True if someone else does the deeds that happen once for a whole group: the story, the stimulus, and variables
    /// of the place or the world.
    bool follows = false;

private:
    /// Returns the holder's count of the item, for writing. Call it only inside `Changes::change`.
    goods::Count& held(Holder holder, std::size_t item) {
        sim_.changes.touch(holder);
        return sim_.state.goods_to_change(holder, item);
    }
    /// Gives the holder up to `count` items that were set aside, and returns how many it got. A removed holder gets
    /// none.
    goods::Count hand_over(Holder holder, std::size_t item, goods::Count count);
    /// Does `hand_over`, and counts whatever the holder could not receive as lost.
    void give_back(Holder holder, std::size_t item, goods::Count count);
    /// Returns how much of a transfer must move as the stay begins, for example because the stay's other deeds need it.
    goods::Count due_at_once(const goods::Transfer& transfer, const Batch& batch) const;
    void wake_partner();
    /// Plays out `bargains`: the person's offer, and the partner's answer to it.
    void bargain();
    void announce(Reply reply, const Offer& offer);
    void strike(const Offer& offer);
    void land_goods(std::uint32_t from_place);
    /// Lands the deeds that move no goods: needs, variables, social deeds, the story, the stimulus and death.
    void land_changes();
    /// Has the partner give back their loot, pay their fine and go to jail.
    void land_penalty(const crime::Penalty& penalty);
    /// Notes goods that the deeds have moved as loot, if the deeds are a crime that takes them.
    void note_loot(std::size_t item, goods::Count count, Holder from);
    void move(std::size_t item, goods::Count count, Holder from, Holder to);
    /// Makes the transfer for one entry of a deed, with its count cut down to what can move.
    goods::Transfer transfer_of(goods::Transfer::Kind kind, const Amount& amount, Holder from, Holder to) const;
    /// Returns the transfer for one entry, or nothing past the last. Entries are numbered through `takes`, `sells`,
    /// `buys` and `gives`, in that order.
    std::optional<goods::Transfer> transfer_at(std::size_t entry) const;
    /// Completes the transfer or, if the game owns transfers, sends it a request. With `awaited_entry`, the person's
    /// stage waits for the answer.
    void trade(const goods::Transfer& transfer, std::optional<std::size_t> awaited_entry = std::nullopt);
    void raise(EventKind kind, std::size_t detail, double amount, Holder from = {}, Holder to = {}, double paid = 0);

    Simulation& sim_;
    const Deeds& deeds_;
    Dealing dealing_;
};

/// Adds each of `changes`, times `factor`, to that need of `facts.self`. The person's needs must be up to date.
void change_needs(Simulation& sim, const WorldFacts& facts, std::span<const Amount> changes, double factor = 1);

} // namespace populace::deeds
