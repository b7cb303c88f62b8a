#pragma once

#include "activity/executor.hpp"

namespace populace {

/// Does one set of deeds, for a person or, in a rule, for a place or the world. Goods change nowhere else.
class Deal {
public:
    Deal(Executor& run, const Deeds& deeds, PersonId id, PlaceId place, PersonId partner = {});

    Shortage shortage(bool transfers) const { return dealing_.shortage(transfers); }
    /// Takes, sells, buys and gives as much as can move. Where transfers are the game's it only asks.
    void transfer();
    /// Asks for the first of those, from this entry on, that could move. Their stage is to wait for the answer.
    void ask_from(std::size_t first);
    /// As much of it as can move, without asking. Tells if any did.
    bool complete(const Transfer& transfer);
    /// Sets aside what it uses. Gives a bit for each entry that came from the place, or nothing if any is short.
    std::optional<std::uint32_t> set_aside();
    void put_back(std::uint32_t from_place);
    void land(std::uint32_t from_place);
    /// All of it at once. False if what it uses is short, in which case only the transfers are done.
    bool perform();

    PersonId witness;     ///< Named in its events if there is no partner to deal with.
    bool follows = false; ///< Someone else raises its story and sets the variables that are not personal.

private:
    Count& held(Holder holder, std::size_t item) { return run_.state.goods.held[holder][item]; }
    /// The part of landing that moves no goods.
    void land_changes();
    void move(std::size_t item, Count count, Holder from, Holder to);
    Transfer transfer_of(Transfer::Kind kind, const Amount& amount, Holder from, Holder to) const;
    /// The entries of `takes`, `sells`, `buys` and `gives` lie end to end. Nothing past the last.
    std::optional<Transfer> transfer_at(std::size_t entry) const;
    void trade(const Transfer& transfer, std::optional<std::size_t> awaited_entry = std::nullopt);
    void raise(EventKind kind, std::size_t detail, double amount, Holder from = {}, Holder to = {}, double paid = 0);

    Executor& run_;
    const Deeds& deeds_;
    Dealing dealing_;
};

/// Adds to someone's settled needs.
void change_needs(Executor& run, const WorldFacts& facts, std::span<const Amount> changes, double factor = 1);

/// For the game: makes or destroys as many as the holder has room for, or has. Gives the change.
Count change_items(Executor& run, Holder holder, std::size_t item, Count change);

/// For someone or somewhere that is going: all that they hold counts as lost.
void lose_everything(Executor& run, Holder holder);
/// Sets a variable of the holder, or of the world, and announces a change. `by` may be nobody.
void set_var(Executor& run, std::size_t var, Holder holder, double value, PersonId by = {});

} // namespace populace
