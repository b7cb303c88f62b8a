// Carries out deeds, which are what a stage or a rule does to goods, variables and needs. `Deal` makes the transfers
// (`takes`, `sells`, `buys`, `gives`), sets aside what `uses` needs, and then "lands" the rest: `makes`, `set` and so
// on. Work stages, rules and contests call it. `dealing_` answers the read-only questions, such as how much can move.
// Writes are wrapped in `changes.change`, so that no rule sees a sale half made. hauls.cpp and bargains.cpp have the
// rest of the class.

#include "features/deeds/deal.hpp"

#include "features/crime/offences.hpp"
#include "features/crime/queries.hpp"
#include "features/deaths/queries.hpp"
#include "features/factions/standing.hpp"
#include "features/goods/changes.hpp"
#include "features/scenes/queries.hpp"
#include "features/senses/emit.hpp"
#include "features/society/social_deeds.hpp"
#include "features/things/things.hpp"
#include "sim/changes.hpp"
#include "sim/movement.hpp"
#include "sim/requests.hpp"
#include "sim/scheduler.hpp"
#include "sim/whereabouts.hpp"

namespace populace::deeds {
namespace {

WorldFacts facts_of(const Simulation& sim, PersonId id, PlaceId place, PersonId partner) {
    WorldFacts facts =
        id ? WorldFacts(sim.content, sim.map, sim.state, id) : WorldFacts(sim.content, sim.map, sim.state);
    facts.place = place;
    facts.partner = partner;
    return facts;
}

/// If the deeds are those of a stay that is done together, notes that nobody in it is a witness to it.
void excuse_company(Simulation& sim, const WorldFacts& facts, const Deeds& deeds) {
    const Frame top = facts.self ? sim.state.people[facts.self].top : Frame{};
    if (!top.activity || !sim.stage_of(top).together || &sim.stage_of(top).deeds != &deeds) {
        return;
    }
    const scenes::Scenes& scenes = sim.state.scenes;
    const std::array pair{facts.self, facts.partner};
    for (const PersonId member : scenes::is_in_scene(sim.state, facts.self)
                                     ? scenes.rows[scenes.company[facts.self].scene].people()
                                     : std::span<const PersonId>(pair)) {
        senses::add_party(sim.state, member, *deeds.stimulus);
    }
}

/// The body goes out of sight with its bearer. The deaths feature carries out a burial as the tick ends.
void take_up_body(Simulation& sim, PersonId bearer, PersonId dead, bool buries) {
    deaths::Remains& remains = *row_of(sim.state.deaths.unburied, dead);
    remains = {dead, buries ? deaths::Remains::Status::interred : deaths::Remains::Status::carried, 1, bearer};
    sim.movement.put_at(dead, locate(sim.view, dead));
}

} // namespace

Deal::Deal(Simulation& sim, const Deeds& deeds, PersonId id, PlaceId place, PersonId partner)
    : sim_(sim), deeds_(deeds), dealing_(facts_of(sim, id, place, partner), deeds) {}

void Deal::raise(EventKind kind, std::size_t detail, double amount, Holder from, Holder to, double paid) {
    const WorldFacts& facts = dealing_.facts;
    const ActivityId activity = facts.self ? sim_.state.people[facts.self].top.activity : ActivityId{};
    sim_.events.raise({kind, sim_.state.now(), facts.self, activity, facts.place,
                       facts.partner ? facts.partner : witness, static_cast<std::uint32_t>(detail), amount, paid, from,
                       to});
}

void Deal::wake_partner() {
    if (dealing_.facts.partner) {
        // The change in the partner's goods may set off an interrupt or a rule.
        sim_.scheduler.wake_next_tick(dealing_.facts.partner);
    }
}

void Deal::move(std::size_t item, goods::Count count, Holder from, Holder to) {
    held(from, item) -= count;
    held(to, item) += count;
    wake_partner();
}

goods::Count Deal::hand_over(Holder holder, std::size_t item, goods::Count count) {
    const bool exists =
        holder.person ? !sim_.state.people[holder.person].flags.has(PersonFlag::gone) : dealing_.exists(holder);
    const goods::Count fits = exists ? std::min(count, INT32_MAX - dealing_.held(holder, item)) : 0;
    if (fits > 0) {
        held(holder, item) += fits;
        sim_.state.goods.accounts[item].set_aside -= fits;
    }
    return fits;
}

void Deal::give_back(Holder holder, std::size_t item, goods::Count count) {
    if (const goods::Count lost = count - hand_over(holder, item, count); lost > 0) {
        sim_.state.goods.accounts[item].set_aside -= lost;
        sim_.state.goods.accounts[item].lost += lost;
        raise(EventKind::lost, item, lost);
    }
}

bool Deal::complete(const goods::Transfer& transfer) {
    const goods::Count count = dealing_.movable(transfer);
    if (count == 0) {
        return false;
    }
    const goods::Count paid = count * transfer.price;
    const bool sale = transfer.kind == goods::Transfer::Kind::sale;
    goods::Account& account = sim_.state.goods.accounts[transfer.item];
    sim_.changes.change([&] {
        move(transfer.item, count, transfer.from, transfer.to);
        if (sale) {
            move(*sim_.content.money, paid, transfer.to, transfer.from);
            account.sold += count;
            account.paid += paid;
        }
    });
    if (transfer.kind == goods::Transfer::Kind::plain && transfer.to == dealing_.own) {
        note_loot(transfer.item, count, transfer.from);
    }
    account.earned += transfer.kind == goods::Transfer::Kind::wage ? count : 0;
    raise(sale ? EventKind::traded : EventKind::transferred, transfer.item, count, transfer.from, transfer.to, paid);
    return true;
}

goods::Transfer Deal::transfer_of(goods::Transfer::Kind kind, const Amount& amount, Holder from, Holder to) const {
    goods::Transfer transfer{kind,
                             static_cast<std::uint32_t>(amount.of),
                             dealing_.wanted(amount),
                             kind == goods::Transfer::Kind::sale ? dealing_.price(amount.of, to == dealing_.own) : 0,
                             from,
                             to};
    transfer.count = dealing_.movable(transfer);
    return transfer;
}

std::optional<goods::Transfer> Deal::transfer_at(std::size_t entry) const {
    for (const std::vector<Amount>* amounts : {&deeds_.takes, &deeds_.sells, &deeds_.buys, &deeds_.gives}) {
        if (entry < amounts->size()) {
            const bool sale = amounts == &deeds_.sells || amounts == &deeds_.buys;
            const bool inward = amounts == &deeds_.takes || amounts == &deeds_.buys;
            return transfer_of(sale ? goods::Transfer::Kind::sale : goods::Transfer::Kind::plain, (*amounts)[entry],
                               inward ? dealing_.other : dealing_.own, inward ? dealing_.own : dealing_.other);
        }
        entry -= amounts->size();
    }
    return std::nullopt;
}

void Deal::trade(const goods::Transfer& transfer, std::optional<std::size_t> awaited_entry) {
    if (!sim_.state.requests.owns(Owned::transfers)) {
        complete(transfer);
    } else if (transfer.count > 0) {
        ask(sim_, {Request::Kind::transfer,
                   dealing_.facts.self,
                   answer_due(sim_),
                   static_cast<std::uint8_t>(awaited_entry.has_value()),
                   0,
                   dealing_.facts.place,
                   {},
                   static_cast<std::uint32_t>(awaited_entry.value_or(0)),
                   transfer});
    }
}

void Deal::transfer(Batch* batch) {
    sim_.changes.change([&] {
        for (std::size_t entry = 0; const std::optional<goods::Transfer> next = transfer_at(entry); ++entry) {
            if (batch != nullptr && !sim_.state.requests.owns(Owned::transfers)) {
                begin(*next, *batch);
            } else {
                trade(*next);
            }
        }
    });
}

void Deal::ask_from(std::size_t first) {
    for (std::size_t entry = first; const std::optional<goods::Transfer> next = transfer_at(entry); ++entry) {
        trade(*next, entry);
        if (sim_.state.people[dealing_.facts.self].flags.has(PersonFlag::asking)) {
            return;
        }
    }
}

std::optional<std::uint32_t> Deal::set_aside() {
    std::uint32_t from_place = 0;
    for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
        const goods::Count count = dealing_.wanted(deeds_.uses[i]);
        const Holder from = dealing_.source_of(deeds_.uses[i].of, count);
        if (dealing_.held(from, deeds_.uses[i].of) < count) {
            return std::nullopt;
        }
        from_place |= from == dealing_.own ? 0 : 1U << i;
    }
    sim_.changes.change([&] {
        for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
            const goods::Count count = dealing_.wanted(deeds_.uses[i]);
            held(dealing_.source(from_place, i), deeds_.uses[i].of) -= count;
            sim_.state.goods.accounts[deeds_.uses[i].of].set_aside += count;
        }
    });
    return from_place;
}

void Deal::put_back(std::uint32_t from_place) {
    sim_.changes.change([&] {
        for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
            give_back(dealing_.source(from_place, i), deeds_.uses[i].of, dealing_.wanted(deeds_.uses[i]));
        }
    });
}

void Deal::land(std::uint32_t from_place) {
    sim_.changes.change([&] {
        land_goods(from_place);
        land_changes();
    });
}

void Deal::land_goods(std::uint32_t from_place) {
    std::vector<goods::Account>& accounts = sim_.state.goods.accounts;
    const WorldFacts& facts = dealing_.facts;
    for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
        const goods::Count count = dealing_.wanted(deeds_.uses[i]);
        accounts[deeds_.uses[i].of].set_aside -= count;
        accounts[deeds_.uses[i].of].used += count;
        raise(EventKind::used, deeds_.uses[i].of, count, dealing_.source(from_place, i));
    }
    if (!deeds_.seeks.empty() && !follows && is_alive(sim_.state, facts.partner ? facts.partner : facts.self)) {
        bargain();
    }
    const Holder store = dealing_.destination();
    for (const Amount& amount : deeds_.makes) {
        // A batch that has begun is finished, even if others have filled the room meanwhile.
        if (const goods::Count count =
                std::min(dealing_.wanted(amount), goods::most_count - dealing_.held(store, amount.of));
            count > 0 && dealing_.exists(store)) {
            held(store, amount.of) += count;
            accounts[amount.of].made += count;
            raise(EventKind::made, amount.of, count, {}, store);
        }
    }
    for (const Amount& amount : deeds_.drops) {
        if (const goods::Count count = std::min(dealing_.wanted(amount), dealing_.held(dealing_.own, amount.of));
            count > 0) {
            things::drop(sim_, dealing_.own, amount.of, count,
                         static_cast<float>(std::clamp(deeds_.thrown.value(facts), 0.0, 1000.0)));
        }
    }
    for (const Amount& amount : deeds_.loses) {
        const Holder from = dealing_.source_of(amount.of, dealing_.wanted(amount));
        if (const goods::Count count = std::min(dealing_.wanted(amount), dealing_.held(from, amount.of)); count > 0) {
            held(from, amount.of) -= count;
            accounts[amount.of].lost += count;
            raise(EventKind::lost, amount.of, count, from);
        }
    }
    for (const Amount& amount : deeds_.earns) {
        const PlaceId work = sim_.state.people[facts.self].work;
        // The person's workplace pays the wage or, if they have none, the place that they are in.
        const Holder payer{{}, work ? work : facts.place};
        const Holder payee = deeds_.stock == Stock::home ? dealing_.own : Holder{facts.self};
        trade(transfer_of(goods::Transfer::Kind::wage, amount, payer, payee));
    }
}

void Deal::land_changes() {
    const WorldFacts& facts = dealing_.facts;
    change_needs(sim_, facts, deeds_.changes);
    // Every value is worked out before any is set, so the order of the keys does not matter.
    std::array<double, limits::deed_entries> values{};
    for (std::size_t i = 0; i < deeds_.sets.size(); ++i) {
        values[i] = deeds_.sets[i].value.value(facts);
    }
    for (std::size_t i = 0; i < deeds_.sets.size(); ++i) {
        const bool personal = sim_.content.vars[deeds_.sets[i].of].owner == goods::Owner::person;
        if (personal || !follows) {
            goods::set_var(sim_, deeds_.sets[i].of, personal ? Holder{facts.self} : Holder{{}, facts.place}, values[i],
                           facts.self);
        }
    }
    if (deeds_.social) {
        sim_.changes.touch({facts.self});
        society::land_social_deeds(sim_, *deeds_.social, facts, follows);
    }
    if (deeds_.story && !follows) {
        raise(EventKind::story, *deeds_.story, 0);
    }
    for (const Amount& amount : deeds_.standing) {
        factions::change_standing_by_deed(sim_, amount.of, dealing_.other, facts.self, amount.value.value(facts));
    }
    if (deeds_.penalty && crime::is_wanted(sim_.content, sim_.state, facts.partner)) {
        land_penalty(*deeds_.penalty);
    }
    if ((deeds_.carries || deeds_.buries) && deaths::is_at_hand(sim_.state, facts.partner, facts.self)) {
        take_up_body(sim_, facts.self, facts.partner, deeds_.buries);
    }
    if (deeds_.stimulus) {
        excuse_company(sim_, facts, deeds_);
    }
    if (deeds_.stimulus && !follows) {
        senses::emit_deed(sim_, *deeds_.stimulus, facts.self, facts.place, facts.partner);
    }
    if (!deeds_.death.empty()) {
        doom(sim_, facts.self, deeds_.death);
    }
}

void Deal::note_loot(std::size_t item, goods::Count count, Holder from) {
    // The victim may have been removed during the stay.
    const bool has_owner =
        from.person ? !sim_.state.people[from.person].flags.has(PersonFlag::gone) : dealing_.exists(from);
    if (has_owner && deeds_.stimulus && dealing_.facts.self && sim_.content.stimuli[*deeds_.stimulus].wanted > 0) {
        crime::add_loot(sim_, *deeds_.stimulus,
                        {dealing_.facts.self, static_cast<std::uint32_t>(item), count, from, {}});
    }
}

void Deal::land_penalty(const crime::Penalty& penalty) {
    const WorldFacts& facts = dealing_.facts;
    const PersonId culprit = facts.partner;
    Array<crime::Loot>& all = sim_.state.crimes.loot;
    while (const crime::Loot* first = penalty.restores ? row_of(all, culprit) : nullptr) {
        const crime::Loot loot = *first;
        erase_row(all, *first);
        if (loot.until > sim_.state.now()) {
            trade(transfer_of(goods::Transfer::Kind::plain, {loot.item, Expression(loot.count)}, {culprit}, loot.from));
        }
    }
    // Both are worked out before the fine is paid, so that a sentence can depend on whether it could be.
    const auto sentence = static_cast<Seconds>(
        std::clamp(penalty.sentence ? penalty.sentence->value(facts) : 0, 0.0, limits::duration_days * double{day}));
    if (penalty.fine) {
        const PlaceId work = sim_.state.people[facts.self].work;
        const Amount fine{*sim_.content.money, Expression(penalty.fine->value(facts))};
        const goods::Transfer payment =
            transfer_of(goods::Transfer::Kind::plain, fine, {culprit}, work ? Holder{{}, work} : Holder{facts.self});
        trade(payment);
        sim_.events.raise({EventKind::fined,
                           sim_.state.now(),
                           culprit,
                           {},
                           facts.place,
                           facts.self,
                           0,
                           static_cast<double>(dealing_.wanted(fine)),
                           static_cast<double>(payment.count)});
    }
    crime::close_offences(sim_, culprit);
    if (sentence > 0 && penalty.jail && !sim_.map.admissions[penalty.jail].gone) {
        crime::jail(sim_, culprit, penalty.jail, sentence, facts.self);
    }
}

bool Deal::perform() {
    std::optional<std::uint32_t> from_place;
    sim_.changes.change([&] {
        transfer();
        from_place = set_aside();
        if (from_place) {
            land(*from_place);
        }
    });
    return from_place.has_value();
}

void change_needs(Simulation& sim, const WorldFacts& facts, std::span<const Amount> changes, double factor) {
    std::array<double, limits::needs> values{};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        values[i] = changes[i].value.value(facts) * factor;
    }
    sim.changes.change([&] {
        for (std::size_t i = 0; i < changes.size(); ++i) {
            sim.changes.touch({facts.self});
            Level& level = sim.state.needs[facts.self][changes[i].of];
            const auto change = static_cast<std::int64_t>(std::clamp(values[i], -2.0, 2.0) * full_level);
            level = static_cast<Level>(std::clamp<std::int64_t>(level + change, -full_level, full_level));
        }
    });
}

} // namespace populace::deeds
