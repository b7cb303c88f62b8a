// Works out, without changing anything, what a set of deeds (`takes`, `uses`, `makes` and the like) could move, and
// which shortage would stop it from beginning. Choosers ask in order to look ahead, and `Deal` asks as it does the
// deeds. `own` is the doer's side of a transfer, and `other` is the partner or the place. The functions from
// `wants_goods` on serve the search for places: they use bounds on the amounts to rule out many places at once.

#include "features/deeds/queries.hpp"

#include "features/crime/queries.hpp"
#include "features/deaths/queries.hpp"
#include "features/factions/queries.hpp"
#include "features/goods/queries.hpp"
#include "features/sites/queries.hpp"
#include "features/society/queries.hpp"
#include "model/place_estimates.hpp"

namespace populace::deeds {
namespace {

/// Returns the holder whose goods count as the doer's own: the person, or the place that `stock` names.
Holder own_side(const WorldFacts& facts, Stock stock) {
    if (!facts.self || stock == Stock::place) {
        return {{}, facts.place};
    }
    const Person& person = facts.state->people[facts.self];
    if (stock == Stock::home || stock == Stock::work) {
        return {{}, stock == Stock::home ? person.home : person.work};
    }
    return {facts.self};
}

std::optional<goods::Count> entry_for(const std::vector<std::pair<std::size_t, goods::Count>>& entries,
                                      std::size_t item) {
    const auto found = std::ranges::find(entries, item, &std::pair<std::size_t, goods::Count>::first);
    return found == entries.end() ? std::nullopt : std::optional(found->second);
}

/// Rounds down to a count. The small addition keeps a rounding error from turning 3 into 2.
goods::Count whole_count(double value) {
    return static_cast<goods::Count>(std::clamp(value + 1e-9, 0.0, limits::amount));
}

} // namespace

Dealing::Dealing(const WorldFacts& of, const Deeds& what)
    : facts(of), deeds(what), own(own_side(of, what.stock)),
      other(of.partner ? Holder{of.partner} : Holder{{}, of.place}) {}

goods::Count Dealing::room(Holder holder, std::size_t item) const {
    if (!exists(holder)) {
        return 0;
    }
    const goods::Count most =
        entry_for(goods::belongings_of(*facts.content, *facts.map, *facts.state, holder).room, item)
            .value_or(goods::most_count);
    return std::max(most - held(holder, item), 0);
}

goods::Count Dealing::wanted(const Amount& amount) const { return whole_count(amount.value.value(facts)); }

goods::Count Dealing::price(std::size_t item, bool is_buying) const {
    const std::optional<goods::Count> set =
        other ? entry_for(goods::belongings_of(*facts.content, *facts.map, *facts.state, other).prices, item)
              : std::nullopt;
    const goods::Count usual = set ? *set : whole_count(facts.content->items[item].price.value(facts));
    const double markup = factions::terms_for(*facts.content, *facts.map, *facts.state, other, facts.self).markup;
    // A price is rounded against the person, so that any ill will shows and no round trip gains by it.
    return is_buying ? whole_count(std::ceil((usual * (1 + markup)) - 1e-9))
                     : whole_count(usual / (1 + std::max(markup, 0.0)));
}

goods::Count Dealing::movable(const goods::Transfer& transfer) const {
    const auto& [kind, item, most, price, from, to] = transfer;
    if (from == to) {
        return 0;
    }
    const goods::Count count = std::min({most, held(from, item), room(to, item)});
    if (price == 0) {
        return count;
    }
    const std::size_t money = *facts.content->money;
    return std::min(count, std::min(held(to, money), room(from, money)) / price);
}

Holder Dealing::source_of(std::size_t item, goods::Count count) const {
    if (deeds.stock != Stock::usual || !facts.self || held(own, item) >= count) {
        return own;
    }
    const Person& person = facts.state->people[facts.self];
    const Holder here{{}, facts.place};
    const bool theirs = facts.place == person.home || facts.place == person.work;
    return theirs && held(here, item) > held(own, item) ? here : own;
}

Holder Dealing::destination() const {
    const bool at_work =
        deeds.stock == Stock::usual && facts.self && facts.place && facts.place == facts.state->people[facts.self].work;
    return at_work ? Holder{{}, facts.place} : own;
}

goods::Count Dealing::incoming(std::size_t item) const {
    std::int64_t count = 0;
    for (const Amount& amount : deeds.takes) {
        count += amount.of == item ? movable(amount, other, own) : 0;
    }
    for (const Amount& amount : deeds.buys) {
        count += amount.of == item ? movable(amount, other, own, price(item)) : 0;
    }
    return static_cast<goods::Count>(std::min<std::int64_t>(count, goods::most_count));
}

/// Returns a shortage unless something can be taken, sold or bought, since the trip would be for nothing. Having
/// nothing for `gives` is no shortage.
Shortage Dealing::transfer_shortage() const {
    using enum Shortage::Kind;
    if ((!deeds.buys.empty() || !deeds.sells.empty()) &&
        factions::terms_for(*facts.content, *facts.map, *facts.state, other, facts.self).is_refused) {
        return {refused};
    }
    const auto can_take = [this](const Amount& amount) { return movable(amount, other, own) > 0; };
    const auto can_sell = [this](const Amount& amount) {
        return movable(amount, own, other, price(amount.of, false)) > 0;
    };
    const auto can_buy = [this](const Amount& amount) { return movable(amount, other, own, price(amount.of)) > 0; };
    if (std::ranges::any_of(deeds.takes, can_take) || std::ranges::any_of(deeds.sells, can_sell) ||
        std::ranges::any_of(deeds.buys, can_buy)) {
        return {};
    }
    if (const auto offered = std::ranges::find_if(deeds.buys, can_take); offered != deeds.buys.end()) {
        return {cannot_pay, offered->of};
    }
    for (const std::vector<Amount>* sought : {&deeds.buys, &deeds.takes}) {
        for (const Amount& amount : *sought) {
            if (wanted(amount) > 0) {
                return {held(other, amount.of) == 0 || own == other ? sold_out : no_room, amount.of};
            }
        }
    }
    if (!deeds.sells.empty()) {
        const std::size_t item = deeds.sells.front().of;
        return {held(own, item) == 0 ? lacking : no_buyer, item};
    }
    return {};
}

Shortage Dealing::social_shortage() const {
    const society::SocialDeeds& social = *deeds.social;
    if (social.builds && facts.place && social.builds->value(facts) > 0 && facts.progress_of(facts.place) >= 1) {
        return {Shortage::Kind::built_already};
    }
    const State& state = *facts.state;
    if (const sites::Choice site = sites::choose_site(facts, social.stakes);
        !social.stakes.empty() && site.siting == nullptr) {
        return {site.is_wanted ? Shortage::Kind::no_site : Shortage::Kind::unwanted_site};
    }
    if (social.claims && social.stakes.empty() && facts.place) {
        // Where the facts hold the person's memory of the place, that memory decides instead of the place's true state.
        const society::Recollection* memory = facts.memory_of(facts.place);
        const bool room = memory != nullptr || state.people[facts.self].home == facts.place ||
                          society::spare_beds(*facts.map, state, facts.place) >= 1;
        if (!room ||
            (memory != nullptr ? memory->householders : state.society.households[facts.place].householders) > 0) {
            return {Shortage::Kind::claimed};
        }
    }
    const auto is_married = [&state](PersonId id) { return id && living(state, state.society.lives[id].spouse); };
    if (social.weds && (is_married(facts.self) || is_married(facts.partner))) {
        return {Shortage::Kind::married};
    }
    const PlaceId home = facts.self ? facts.state->people[facts.self].home : PlaceId{};
    if (social.bears && facts.self &&
        (!home || facts.progress_of(home) < 1 || society::spare_beds(*facts.map, *facts.state, home) < 1)) {
        return {Shortage::Kind::no_bed};
    }
    return {};
}

Shortage Dealing::partner_shortage() const {
    // A reaction is weighed before it has a partner.
    if (!facts.partner) {
        return {};
    }
    const auto is_anothers_arrest = [this](const orders::Order& order) {
        if (order.is_quiet == 0 || !order.leader || order.leader == facts.self) {
            return false;
        }
        const Frame& top = facts.state->people[order.leader].top;
        return top.activity && facts.content->activities[top.activity].stages[top.stage].deeds.penalty != nullptr;
    };
    if (deeds.penalty && (!crime::is_wanted(*facts.content, *facts.state, facts.partner) ||
                          std::ranges::any_of(rows_of(facts.state->orders.rows, facts.partner), is_anothers_arrest))) {
        return {Shortage::Kind::not_wanted};
    }
    const bool lacks_body =
        (deeds.carries || deeds.buries) && !deaths::is_at_hand(*facts.state, facts.partner, facts.self);
    return lacks_body ? Shortage{Shortage::Kind::no_body} : Shortage{};
}

Shortage Dealing::shortage(bool transfers) const {
    if (const Shortage found =
            transfers && (deeds.penalty || deeds.carries || deeds.buries) ? partner_shortage() : Shortage{}) {
        return found;
    }
    if (const Shortage found = deeds.social ? social_shortage() : Shortage{}) {
        return found;
    }
    if (const Shortage found = transfers ? transfer_shortage() : Shortage{}) {
        return found;
    }
    if (transfers && !deeds.seeks.empty() && facts.partner && opening_offer().count == 0) {
        return {Shortage::Kind::no_offer};
    }
    for (const Amount& amount : deeds.uses) {
        const goods::Count count = wanted(amount);
        // An item that the same deeds take or buy can be used straight away.
        const bool comes_in =
            is_sought(amount.of) && (!transfers || held(own, amount.of) >= count - incoming(amount.of));
        if (!comes_in && held(source_of(amount.of, count), amount.of) < count) {
            return {Shortage::Kind::lacking, amount.of};
        }
    }
    const auto can_drop = [this](const Amount& amount) {
        return held(own, amount.of) + incoming(amount.of) > 0 ||
               std::ranges::count(deeds.makes, amount.of, &Amount::of) > 0;
    };
    if (!deeds.drops.empty() && std::ranges::none_of(deeds.drops, can_drop)) {
        return {Shortage::Kind::nothing_to_drop, deeds.drops.front().of};
    }
    if (!has_room_to_make()) {
        return {Shortage::Kind::no_room, deeds.makes.front().of};
    }
    return {};
}

bool Dealing::has_room_to_make() const {
    const auto has_room = [this](const Amount& amount) { return room(destination(), amount.of) > 0; };
    return deeds.makes.empty() || std::ranges::any_of(deeds.makes, has_room);
}

bool Dealing::is_sought(std::size_t item) const {
    return std::ranges::count(deeds.buys, item, &Amount::of) + std::ranges::count(deeds.takes, item, &Amount::of) > 0;
}

bool Dealing::wants_goods() const {
    const auto is_wanted = [this](const Amount& amount) {
        return whole_count(estimate_at_any_place(amount.value, facts).low) > 0;
    };
    return std::ranges::any_of(deeds.buys, is_wanted) || std::ranges::any_of(deeds.takes, is_wanted);
}

goods::Count Dealing::least_price(std::size_t item, const nav::Nearby::Tree& places) const {
    if (factions::is_judged(*facts.content, *facts.state, facts.self)) {
        return 0;
    }
    const goods::Count usual = whole_count(estimate_at_any_place(facts.content->items[item].price, facts).low);
    const auto set = std::ranges::find(places.prices, item, &nav::Nearby::Pricing::item);
    if (set == places.prices.end()) {
        return usual;
    }
    return set->places == places.members.size() ? set->least : std::min(set->least, usual);
}

Shortage Dealing::transfer_shortage_anywhere(const nav::Nearby::Tree& places) const {
    const auto may_take = [this](const Amount& amount) {
        return room(own, amount.of) > 0 && whole_count(estimate_at_any_place(amount.value, facts).high) > 0;
    };
    const auto may_buy = [&](const Amount& amount) {
        const goods::Count least = least_price(amount.of, places);
        return (least == 0 || held(own, *facts.content->money) >= least) && may_take(amount);
    };
    const auto may_sell = [this](const Amount& amount) { return held(own, amount.of) > 0; };
    if (std::ranges::any_of(deeds.takes, may_take) || std::ranges::any_of(deeds.buys, may_buy) ||
        std::ranges::any_of(deeds.sells, may_sell)) {
        return {};
    }
    if (wants_goods()) {
        return {std::ranges::any_of(deeds.buys, may_take) ? Shortage::Kind::cannot_pay : Shortage::Kind::no_room};
    }
    return {deeds.sells.empty() ? Shortage::Kind::none : Shortage::Kind::lacking};
}

Shortage Dealing::shortage_anywhere(bool transfers, const nav::Nearby::Tree& places) const {
    if (deeds.stock == Stock::place) {
        return deeds.social ? social_shortage() : Shortage{};
    }
    if (const Shortage found = transfers ? transfer_shortage_anywhere(places) : Shortage{}) {
        return found;
    }
    const Shortage found = shortage(false);
    const bool may_come_in =
        found.kind == Shortage::Kind::nothing_to_drop && !(deeds.takes.empty() && deeds.buys.empty());
    return may_come_in ? Shortage{} : found;
}

Dealing::Needs Dealing::needs_of_place(bool transfers, bool hopeful) const {
    const bool builds =
        deeds.social && deeds.social->builds && estimate_at_any_place(*deeds.social->builds, facts).low > 0;
    return {transfers && deeds.stock != Stock::place && (deeds.sells.empty() ? wants_goods() : !hopeful),
            deeds.stock == Stock::place && !hopeful, builds};
}

bool Dealing::can_trade_with_anyone() const {
    const auto has = [this](const Amount& amount) { return held(other, amount.of) > 0; };
    const auto can_buy = [this](const Amount& amount) {
        const goods::Count least =
            entry_for(goods::belongings_of(*facts.content, *facts.map, *facts.state, other).prices, amount.of)
                .value_or(whole_count(estimate_for_anyone(facts.content->items[amount.of].price, facts).low));
        return room(other, amount.of) > 0 && (least == 0 || held(other, *facts.content->money) >= least);
    };
    return std::ranges::any_of(deeds.takes, has) || std::ranges::any_of(deeds.buys, has) ||
           std::ranges::any_of(deeds.sells, can_buy);
}

bool Dealing::place_meets(Needs needs) const {
    const auto is_short = [this](const Amount& amount) {
        return !is_sought(amount.of) && held(other, amount.of) < wanted(amount);
    };
    const auto has_room = [this](const Amount& amount) { return room(other, amount.of) > 0; };
    if (needs.stock && (std::ranges::any_of(deeds.uses, is_short) ||
                        (!deeds.makes.empty() && std::ranges::none_of(deeds.makes, has_room)))) {
        return false;
    }
    return (!needs.unbuilt || facts.progress_of(facts.place) < 1) && (!needs.trade || can_trade_with_anyone());
}

bool Dealing::minds_distance() const {
    const auto minds = [this](const Amount& amount) {
        return reads_distance(amount.value) || reads_distance(facts.content->items[amount.of].price);
    };
    return std::ranges::any_of(deeds.takes, minds) || std::ranges::any_of(deeds.buys, minds) ||
           std::ranges::any_of(deeds.sells, minds) ||
           (deeds.social && deeds.social->builds && reads_distance(*deeds.social->builds));
}

} // namespace populace::deeds
