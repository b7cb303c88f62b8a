// Bargaining: an offer of some goods for others, which the other side accepts, counters or refuses. Each side weighs it
// by their own `wants`, so a deal is struck only where both gain. The "buyer" makes the first offer.
#include "features/deeds/deal.hpp"
#include "features/factions/queries.hpp"
#include "features/society/queries.hpp"

namespace populace::deeds {
namespace {

/// One side of a bargain.
class Trader {
public:
    /// `facts.self` is this side, and `facts.partner` the other.
    explicit Trader(const WorldFacts& facts) : facts_(facts) {
        const Content& content = *facts.content;
        const factions::Terms terms =
            factions::terms_for(content, *facts.map, *facts.state, {facts.self}, facts.partner);
        const society::Character& own = content.archetypes[facts.state->people[facts.self].archetype].character;
        margin_ = std::max(own.margin.value(facts) + terms.markup, -0.9);
        refuses = terms.is_refused;
    }

    /// Returns what `change` more, or fewer, of the item would be worth to them. It is never negative.
    double worth_of(std::size_t item, goods::Count change) const {
        const society::Valuation value = society::valuation_of(facts_, item);
        const double held = facts_.count({facts_.self}, item);
        return std::abs(value.of(std::max(held + change, 0.0)) - value.of(held));
    }

    /// Returns true if what they would get is worth something, and outweighs what they would give by their margin.
    bool is_content(double gets, double gives) const { return gets > 0 && gets >= gives * (1 + margin_); }

    bool refuses = false;

private:
    WorldFacts facts_;
    double margin_ = 0;
};

WorldFacts other_side_of(const WorldFacts& facts) {
    WorldFacts theirs(*facts.content, *facts.map, *facts.state, facts.partner);
    theirs.partner = facts.self;
    return theirs;
}

/// Returns how many of the counts from 1 to `most` pass the test, which the lower ones pass first.
goods::Count count_passing(goods::Count most, const auto& passes) {
    goods::Count low = 0;
    while (low < most) {
        const goods::Count middle = most - ((most - low) / 2);
        if (passes(middle)) {
            low = middle;
        } else {
            most = middle - 1;
        }
    }
    return low;
}

/// Returns the least of the payment for which the seller would part with the goods, or 0 if the buyer has too little.
goods::Count asking_price(const Dealing& dealing, const Offer& offer) {
    const Trader seller(other_side_of(dealing.facts));
    const double gives = seller.worth_of(offer.item, -offer.count);
    const goods::Count most = dealing.can_move(offer.payment, dealing.own, dealing.other);
    const goods::Count too_few = count_passing(
        most, [&](goods::Count paid) { return !seller.is_content(seller.worth_of(offer.payment, paid), gives); });
    return seller.refuses || too_few == most ? 0 : too_few + 1;
}

} // namespace

Offer Dealing::opening_offer() const {
    if (!facts.partner) {
        return {};
    }
    const Trader buyer(facts);
    Offer best;
    double highest = 0;
    for (const Amount& sought : deeds.seeks) {
        const goods::Count count = movable(sought, other, own);
        const double gets = buyer.worth_of(sought.of, count);
        for (const std::size_t payment : deeds.pays) {
            const goods::Count most = payment == sought.of || gets <= highest ? 0 : can_move(payment, own, other);
            const goods::Count paid = count_passing(
                most, [&](goods::Count each) { return buyer.is_content(gets, buyer.worth_of(payment, -each)); });
            if (paid > 0) {
                best = {sought.of, count, payment, paid};
                highest = gets;
            }
        }
    }
    return best;
}

void Deal::announce(Reply reply, const Offer& offer) {
    const WorldFacts& facts = dealing_.facts;
    Event event{EventKind::offered,
                sim_.state.now(),
                facts.self,
                sim_.state.people[facts.self].top.activity,
                facts.place,
                facts.partner,
                static_cast<std::uint32_t>(offer.item),
                static_cast<double>(offer.count),
                static_cast<double>(offer.paid)};
    event.ticket = (static_cast<std::uint32_t>(offer.payment) << 8U) | static_cast<std::uint32_t>(reply);
    sim_.events.raise(event);
}

void Deal::strike(const Offer& offer) {
    using enum goods::Transfer::Kind;
    announce(Reply::accepted, offer);
    sim_.changes.change([&] {
        trade({plain, static_cast<std::uint32_t>(offer.item), offer.count, 0, dealing_.other, dealing_.own});
        trade({plain, static_cast<std::uint32_t>(offer.payment), offer.paid, 0, dealing_.own, dealing_.other});
    });
    const auto note_sale = [this](std::size_t item, goods::Count count, goods::Count money) {
        sim_.state.goods.accounts[item].sold += count;
        sim_.state.goods.accounts[item].paid += money;
    };
    if (offer.item != sim_.content.money) {
        note_sale(offer.item, offer.count, offer.payment == sim_.content.money ? offer.paid : 0);
    }
    if (offer.payment != sim_.content.money) {
        note_sale(offer.payment, offer.paid, offer.item == sim_.content.money ? offer.count : 0);
    }
}

goods::Count Deal::put(const Offer& offer) {
    announce(Reply::offered, offer);
    const bool can_be_had = dealing_.can_move(offer.item, dealing_.other, dealing_.own) >= offer.count;
    const goods::Count asked = can_be_had ? asking_price(dealing_, offer) : 0;
    if (asked == 0 || dealing_.can_move(offer.payment, dealing_.own, dealing_.other) < offer.paid) {
        announce(Reply::refused, offer);
        return 0;
    }
    if (asked > offer.paid) {
        announce(Reply::countered, {offer.item, offer.count, offer.payment, asked});
        return asked;
    }
    strike(offer);
    return offer.paid;
}

void Deal::bargain() {
    const Offer offer = dealing_.opening_offer();
    if (offer.count == 0) {
        return;
    }
    announce(Reply::offered, offer);
    // Only the game can answer for a player.
    if (sim_.state.orders.is_player(dealing_.facts.partner)) {
        return;
    }
    const Trader buyer(dealing_.facts);
    const auto cost_of = [&](const Offer& each) { return buyer.worth_of(each.payment, -each.paid); };
    std::optional<Offer> counter;
    for (const std::size_t payment : deeds_.pays) {
        Offer asked{offer.item, offer.count, payment, 0};
        asked.paid = payment == offer.item ? 0 : asking_price(dealing_, asked);
        if (asked.paid > 0 && payment == offer.payment && asked.paid <= offer.paid) {
            strike(offer);
            return;
        }
        if (asked.paid > 0 && (!counter || cost_of(asked) < cost_of(*counter))) {
            counter = asked;
        }
    }
    if (counter) {
        announce(Reply::countered, *counter);
    }
    // The buyer gives up their margin rather than go without.
    if (counter && cost_of(*counter) <= buyer.worth_of(offer.item, offer.count)) {
        strike(*counter);
    } else {
        announce(Reply::refused, counter.value_or(offer));
    }
}

} // namespace populace::deeds
