#include "economy/deeds.hpp"

#include "activity/requests.hpp"
#include "economy/social_deeds.hpp"
#include "economy/things.hpp"

#include <utility>

namespace populace {
namespace {

WorldFacts facts_of(const Executor& run, PersonId id, PlaceId place, PersonId partner) {
    WorldFacts facts = id ? WorldFacts(run.definitions, run.state, id) : WorldFacts(run.definitions, run.state);
    facts.place = place;
    facts.partner = partner;
    return facts;
}

} // namespace

Deal::Deal(Executor& run, const Deeds& deeds, PersonId id, PlaceId place, PersonId partner)
    : run_(run), deeds_(deeds), dealing_(facts_of(run, id, place, partner), deeds) {}

void Deal::raise(EventKind kind, std::size_t detail, double amount, Holder from, Holder to, double paid) {
    const WorldFacts& facts = dealing_.facts;
    const ActivityId activity = facts.self ? run_.state.people[facts.self].top.activity : ActivityId{};
    run_.events.raise({kind, run_.state.now(), facts.self, activity, facts.place,
                       facts.partner ? facts.partner : witness, static_cast<std::uint32_t>(detail), amount, paid, from,
                       to});
}

void Deal::wake_partner() {
    if (dealing_.facts.partner) {
        // What they hold may set off an interrupt or a rule.
        run_.nudge(dealing_.facts.partner);
    }
}

void Deal::move(std::size_t item, Count count, Holder from, Holder to) {
    held(from, item) -= count;
    held(to, item) += count;
    wake_partner();
}

Count Deal::hand_over(Holder holder, std::size_t item, Count count) {
    const bool exists =
        holder.person ? !run_.state.people[holder.person].flags.has(PersonFlag::gone) : dealing_.exists(holder);
    const Count fits = exists ? std::min(count, INT32_MAX - dealing_.held(holder, item)) : 0;
    if (fits > 0) {
        held(holder, item) += fits;
        run_.state.goods.accounts[item].set_aside -= fits;
    }
    return fits;
}

void Deal::give_back(Holder holder, std::size_t item, Count count) {
    if (const Count lost = count - hand_over(holder, item, count); lost > 0) {
        run_.state.goods.accounts[item].set_aside -= lost;
        run_.state.goods.accounts[item].lost += lost;
        raise(EventKind::lost, item, lost);
    }
}

bool Deal::complete(const Transfer& transfer) {
    const Count count = dealing_.movable(transfer);
    if (count == 0) {
        return false;
    }
    const Count paid = count * transfer.price;
    const bool sale = transfer.kind == Transfer::Kind::sale;
    Account& account = run_.state.goods.accounts[transfer.item];
    run_.change([&] {
        move(transfer.item, count, transfer.from, transfer.to);
        if (sale) {
            move(*run_.definitions.money, paid, transfer.to, transfer.from);
            account.sold += count;
            account.paid += paid;
        }
    });
    account.earned += transfer.kind == Transfer::Kind::wage ? count : 0;
    raise(sale ? EventKind::traded : EventKind::transferred, transfer.item, count, transfer.from, transfer.to, paid);
    return true;
}

Transfer Deal::transfer_of(Transfer::Kind kind, const Amount& amount, Holder from, Holder to) const {
    Transfer transfer{kind,
                      static_cast<std::uint32_t>(amount.of),
                      dealing_.wanted(amount),
                      kind == Transfer::Kind::sale ? dealing_.price(amount.of) : 0,
                      from,
                      to};
    transfer.count = dealing_.movable(transfer);
    return transfer;
}

std::optional<Transfer> Deal::transfer_at(std::size_t entry) const {
    for (const std::vector<Amount>* amounts : {&deeds_.takes, &deeds_.sells, &deeds_.buys, &deeds_.gives}) {
        if (entry < amounts->size()) {
            const bool sale = amounts == &deeds_.sells || amounts == &deeds_.buys;
            const bool inward = amounts == &deeds_.takes || amounts == &deeds_.buys;
            return transfer_of(sale ? Transfer::Kind::sale : Transfer::Kind::plain, (*amounts)[entry],
                               inward ? dealing_.other : dealing_.own, inward ? dealing_.own : dealing_.other);
        }
        entry -= amounts->size();
    }
    return std::nullopt;
}

void Deal::trade(const Transfer& transfer, std::optional<std::size_t> awaited_entry) {
    if (!run_.state.requests.owns(Owned::transfers)) {
        complete(transfer);
    } else if (transfer.count > 0) {
        ask(run_, {Request::Kind::transfer,
                   dealing_.facts.self,
                   answer_due(run_),
                   static_cast<std::uint8_t>(awaited_entry.has_value()),
                   0,
                   dealing_.facts.place,
                   {},
                   static_cast<std::uint32_t>(awaited_entry.value_or(0)),
                   transfer});
    }
}

void Deal::transfer(Batch* batch) {
    run_.change([&] {
        for (std::size_t entry = 0; const std::optional<Transfer> next = transfer_at(entry); ++entry) {
            if (batch != nullptr && !run_.state.requests.owns(Owned::transfers)) {
                begin(*next, *batch);
            } else {
                trade(*next);
            }
        }
    });
}

void Deal::ask_from(std::size_t first) {
    for (std::size_t entry = first; const std::optional<Transfer> next = transfer_at(entry); ++entry) {
        trade(*next, entry);
        if (run_.state.people[dealing_.facts.self].flags.has(PersonFlag::asking)) {
            return;
        }
    }
}

std::optional<std::uint32_t> Deal::set_aside() {
    std::uint32_t from_place = 0;
    for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
        const Count count = dealing_.wanted(deeds_.uses[i]);
        const Holder from = dealing_.source_of(deeds_.uses[i].of, count);
        if (dealing_.held(from, deeds_.uses[i].of) < count) {
            return std::nullopt;
        }
        from_place |= from == dealing_.own ? 0 : 1U << i;
    }
    run_.change([&] {
        for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
            const Count count = dealing_.wanted(deeds_.uses[i]);
            held(dealing_.source(from_place, i), deeds_.uses[i].of) -= count;
            run_.state.goods.accounts[deeds_.uses[i].of].set_aside += count;
        }
    });
    return from_place;
}

void Deal::put_back(std::uint32_t from_place) {
    run_.change([&] {
        for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
            give_back(dealing_.source(from_place, i), deeds_.uses[i].of, dealing_.wanted(deeds_.uses[i]));
        }
    });
}

void Deal::land(std::uint32_t from_place) {
    run_.change([&] {
        land_goods(from_place);
        land_changes();
    });
}

void Deal::land_goods(std::uint32_t from_place) {
    std::vector<Account>& accounts = run_.state.goods.accounts;
    const WorldFacts& facts = dealing_.facts;
    for (std::size_t i = 0; i < deeds_.uses.size(); ++i) {
        const Count count = dealing_.wanted(deeds_.uses[i]);
        accounts[deeds_.uses[i].of].set_aside -= count;
        accounts[deeds_.uses[i].of].used += count;
        raise(EventKind::used, deeds_.uses[i].of, count, dealing_.source(from_place, i));
    }
    const Holder store = dealing_.destination();
    for (const Amount& amount : deeds_.makes) {
        // A batch that has begun is finished, even if others have filled the room meanwhile.
        if (const Count count = std::min(dealing_.wanted(amount), most_count - dealing_.held(store, amount.of));
            count > 0 && dealing_.exists(store)) {
            held(store, amount.of) += count;
            accounts[amount.of].made += count;
            raise(EventKind::made, amount.of, count, {}, store);
        }
    }
    for (const Amount& amount : deeds_.drops) {
        if (const Count count = std::min(dealing_.wanted(amount), dealing_.held(dealing_.own, amount.of)); count > 0) {
            drop(run_, dealing_.own, amount.of, count,
                 static_cast<float>(std::clamp(deeds_.thrown.value(facts), 0.0, 1000.0)));
        }
    }
    for (const Amount& amount : deeds_.loses) {
        const Holder from = dealing_.source_of(amount.of, dealing_.wanted(amount));
        if (const Count count = std::min(dealing_.wanted(amount), dealing_.held(from, amount.of)); count > 0) {
            held(from, amount.of) -= count;
            accounts[amount.of].lost += count;
            raise(EventKind::lost, amount.of, count, from);
        }
    }
    for (const Amount& amount : deeds_.earns) {
        const PlaceId work = run_.state.people[facts.self].work;
        const Holder payer{{}, work ? work : facts.place};
        const Holder payee = deeds_.stock == Stock::home ? dealing_.own : Holder{facts.self};
        trade(transfer_of(Transfer::Kind::wage, amount, payer, payee));
    }
}

void Deal::land_changes() {
    const WorldFacts& facts = dealing_.facts;
    change_needs(run_, facts, deeds_.changes);
    // Every value is worked out before any is set, so the order of the keys does not matter.
    std::array<double, limits::deed_entries> values{};
    for (std::size_t i = 0; i < deeds_.sets.size(); ++i) {
        values[i] = deeds_.sets[i].value.value(facts);
    }
    for (std::size_t i = 0; i < deeds_.sets.size(); ++i) {
        const bool personal = run_.definitions.vars[deeds_.sets[i].of].owner == Owner::person;
        if (personal || !follows) {
            set_var(run_, deeds_.sets[i].of, personal ? Holder{facts.self} : Holder{{}, facts.place}, values[i],
                    facts.self);
        }
    }
    if (deeds_.social) {
        run_.touch({facts.self});
        land_social_deeds(run_, *deeds_.social, facts, follows);
    }
    if (deeds_.story && !follows) {
        raise(EventKind::story, *deeds_.story, 0);
    }
    if (deeds_.stimulus && !follows) {
        emit_from(run_, *deeds_.stimulus, facts.self ? Holder{facts.self} : Holder{{}, facts.place});
    }
    if (!deeds_.death.empty()) {
        doom(run_, facts.self, deeds_.death);
    }
}

bool Deal::perform() {
    std::optional<std::uint32_t> from_place;
    run_.change([&] {
        transfer();
        from_place = set_aside();
        if (from_place) {
            land(*from_place);
        }
    });
    return from_place.has_value();
}

void change_needs(Executor& run, const WorldFacts& facts, std::span<const Amount> changes, double factor) {
    std::array<double, limits::needs> values{};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        values[i] = changes[i].value.value(facts) * factor;
    }
    run.change([&] {
        for (std::size_t i = 0; i < changes.size(); ++i) {
            run.touch({facts.self});
            Level& level = run.state.needs[facts.self][changes[i].of];
            const auto change = static_cast<std::int64_t>(std::clamp(values[i], -2.0, 2.0) * full_level);
            level = static_cast<Level>(std::clamp<std::int64_t>(level + change, -full_level, full_level));
        }
    });
}

Count change_items(Executor& run, Holder holder, std::size_t item, Count change) {
    const Deeds none;
    const Dealing dealing(WorldFacts(run.definitions, run.state), none);
    change = std::clamp(change, -dealing.held(holder, item), dealing.room(holder, item));
    if (change == 0) {
        return 0;
    }
    run.change([&] {
        run.touch(holder);
        run.state.goods_to_change(holder, item) += change;
    });
    Account& account = run.state.goods.accounts[item];
    (change > 0 ? account.made : account.lost) += std::abs(change);
    if (holder.person) {
        run.nudge(holder.person);
    }
    run.events.raise({change > 0 ? EventKind::made : EventKind::lost,
                      run.state.now(),
                      holder.person,
                      {},
                      holder.place,
                      {},
                      static_cast<std::uint32_t>(item),
                      static_cast<double>(std::abs(change)),
                      0,
                      change > 0 ? Holder{} : holder,
                      change > 0 ? holder : Holder{}});
    return change;
}

void lose_everything(Executor& run, Holder holder) {
    for (std::size_t item = 0; item < run.definitions.items.size(); ++item) {
        change_items(run, holder, item, -INT32_MAX);
    }
}

void set_var(Executor& run, std::size_t var, Holder holder, double value, PersonId by) {
    const Var& definition = run.definitions.vars[var];
    Vars& vars = run.state.vars;
    if (definition.owner == Owner::world) {
        holder = {};
    } else if (!holder) {
        return;
    }
    if (definition.built_in && holder.person) {
        // A grade may act on their needs.
        run.catch_up(holder.person);
    }
    double& own = (holder ? vars.own[holder] : std::span(vars.world))[definition.column];
    if (own == value) {
        return;
    }
    run.change([&] {
        run.touch(holder);
        // Adding zero turns -0 into 0, which would otherwise hash differently.
        own = value + 0.0;
    });
    vars.changed = holder.person ? vars.changed : 1;
    run.state.place_changes.note(holder.place);
    if (holder.person) {
        run.nudge(holder.person);
    }
    const ActivityId activity = by ? run.state.people[by].top.activity : ActivityId{};
    run.events.raise({EventKind::var_changed,
                      run.state.now(),
                      holder.person ? holder.person : by,
                      activity,
                      holder.place,
                      {},
                      static_cast<std::uint32_t>(var),
                      own,
                      0,
                      {},
                      holder});
}

} // namespace populace
