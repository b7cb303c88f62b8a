#include "economy/deeds.hpp"
#include "economy/hauls.hpp"
#include "save/carry_over.hpp"

/// The part of `CarryOver` that sees to the goods which work had set aside.
namespace populace {

/// They keep their rows, since batches name those.
void CarryOver::carry_hauls() {
    state_.goods.spare_haul = old_.goods.spare_haul;
    for (const Haul& haul : old_.goods.hauls) {
        const std::optional<std::size_t> item = haul.count > 0 ? match_.items[haul.item] : std::nullopt;
        state_.goods.hauls.push_back({static_cast<std::uint32_t>(item.value_or(0)), item ? haul.count : 0,
                                      holder_for(haul.from), holder_for(haul.to), haul.given, haul.next});
    }
}

/// For each batch that could not go on, hands over the share that was worked for, and puts back the rest.
void CarryOver::settle_stopped_hauls(Executor& run) {
    std::set<std::uint32_t> going_on{Haul::none};
    for (const Batch& batch : state_.annexes.batches.values) {
        going_on.insert(batch.haul);
    }
    for (const Shelved& each : state_.orders.shelved) {
        going_on.insert(each.batch.haul);
    }
    const Deeds none;
    const auto settle = [&](const Batch& batch, bool paused) {
        if (!going_on.contains(batch.haul)) {
            Deal(run, none, {}, {})
                .settle_hauls(batch.haul, time_worked(batch, paused, old_.now()), std::max<Seconds>(batch.length, 1));
        }
    };
    for (const PersonId id : old_.people.ids()) {
        const Person& person = old_.people[id];
        const std::span<const Batch> batches = saved_annex(old_, old_.annexes.batches, id);
        for (std::size_t depth = 0; depth < batches.size(); ++depth) {
            settle(batches[depth], depth != person.depth || person.top.flags.has(FrameFlag::returning));
        }
    }
    for (const Shelved& each : old_.orders.shelved) {
        settle(each.batch, true);
    }
}

/// Puts back what stopped work had set aside. What newcomers bring counts as having been there from the start.
void CarryOver::settle_accounts(Executor& run) {
    Goods& goods = state_.goods;
    const std::vector<Account> before = goods.accounts;
    settle_stopped_hauls(run);
    for (std::size_t item = 0; item < before.size(); ++item) {
        lose_goods(item,
                   static_cast<Count>(std::exchange(goods.accounts[item].lost, before[item].lost) - before[item].lost));
    }
    for (const Reckoning::Pledge& pledge : reckoning_.pledges) {
        const std::optional<std::size_t> item = match_.items[pledge.item];
        if (!item || (match_.people[pledge.person] && !dropped_.contains({pledge.person, pledge.shelf}))) {
            continue;
        }
        const Holder holder =
            pledge.place ? Holder{{}, match_.place(pledge.place)} : Holder{match_.people[pledge.person]};
        const Count fits = holder ? std::min(pledge.count, INT32_MAX - goods.held[holder][*item]) : 0;
        if (fits > 0) {
            goods.held[holder][*item] += fits;
        }
        goods.accounts[*item].set_aside -= pledge.count;
        lose_goods(*item, pledge.count - fits);
    }
    for (Account& account : goods.accounts) {
        account.start = account.set_aside + account.used + account.lost - account.made;
    }
    for (const Array<Count>* held : {&goods.held.people.values, &goods.held.places.values}) {
        for (std::size_t cell = 0; cell < held->size(); ++cell) {
            goods.accounts[cell % goods.accounts.size()].start += (*held)[cell];
        }
    }
}

} // namespace populace
