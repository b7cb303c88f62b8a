// The deeds feature's part of a save: the audits that refuse a damaged one, and the carrying of unfinished work into
// changed content. A batch (one run of a stage's deeds) keeps two sorts of goods set aside: those of `uses`, and its
// "hauls", which it hands over as it ends. If the batch cannot go on in the changed content, both must be given out
// again, so that the item accounts still add up.

#include "features/deeds/deal.hpp"
#include "features/deeds/hauls.hpp"
#include "features/deeds/module.hpp"
#include "features/deeds/work.hpp"
#include "features/goods/changes.hpp"
#include "save/audit.hpp"

namespace populace::deeds {
namespace {

/// Appends what the batch of `work` has set aside for `uses`, if that batch is open.
void add_reserved_goods(const Content& content, const Map& map, const State& state, const SuspendedFrame& work,
                        std::vector<save::DerivedState::ReservedGoods>& reserved_goods) {
    if (work.batch.status != Batch::Status::open) {
        return;
    }
    WorldFacts facts(content, map, state, work.person);
    facts.place = work.batch.place;
    const Dealing dealing(facts, content.activities[work.frame.activity].stages[work.frame.stage].deeds);
    for (std::size_t i = 0; i < dealing.deeds.uses.size(); ++i) {
        const Amount& amount = dealing.deeds.uses[i];
        reserved_goods.push_back({work.person, work.owner, dealing.source(work.batch.from_place, i).place,
                                  static_cast<std::uint32_t>(amount.of), dealing.wanted(amount)});
    }
}

/// For each saved batch that could not go on, hands over the share of its hauls that was worked for, and puts back the
/// rest.
void settle_stopped_hauls(save::CarryOver& carry, Simulation& sim) {
    std::set<std::uint32_t> going_on{goods::Haul::none};
    for (const Batch& batch : carry.state.cold_rows.batches.values) {
        going_on.insert(batch.haul);
    }
    for (const SuspendedFrame& each : carry.state.orders.suspended) {
        going_on.insert(each.batch.haul);
    }
    const Deeds none;
    const auto settle = [&](const Batch& batch, bool paused) {
        if (!going_on.contains(batch.haul)) {
            Deal(sim, none, {}, {})
                .settle_hauls(batch.haul, time_worked(batch, paused, carry.old.now()),
                              std::max<Seconds>(batch.length, 1));
        }
    };
    for (const PersonId id : carry.old.people.ids()) {
        const Person& person = carry.old.people[id];
        const std::span<const Batch> batches = save::saved_cold_row(carry.old, carry.old.cold_rows.batches, id);
        for (std::size_t depth = 0; depth < batches.size(); ++depth) {
            settle(batches[depth], depth != person.depth || person.top.flags.has(FrameFlag::returning));
        }
    }
    for (const SuspendedFrame& each : carry.old.orders.suspended) {
        settle(each.batch, true);
    }
}

} // namespace

void audit(const save::Manifest& manifest, const State& state) {
    const Array<goods::Haul>& hauls = state.goods.hauls;
    std::vector<bool> listed(hauls.size());
    const auto follow = [&](std::uint32_t row, bool spare) {
        for (; row != goods::Haul::none; row = hauls[row].next) {
            insist(row < hauls.size() && !listed[row], "goods");
            listed[row] = true;
            const goods::Haul& haul = hauls[row];
            insist(spare ? haul.count == 0 : haul.count == 0 || (haul.count > 0 && haul.item < manifest.items.size()),
                   "goods");
        }
    };
    follow(state.goods.spare_haul, true);
    for (const Batch& batch : state.cold_rows.batches.values) {
        insist(batch.haul == goods::Haul::none || batch.status != Batch::Status::none, "goods");
        follow(batch.haul, false);
    }
    for (const SuspendedFrame& each : state.orders.suspended) {
        follow(each.batch.haul, false);
    }
    insist(std::ranges::count(listed, false) == 0, "goods");
}

void audit_with_content(const Content& content, const nav::Navigator& /*navigator*/, const State& state) {
    const auto audit_batch = [&content](const Frame& frame, const Batch& batch) {
        insist(batch.status != Batch::Status::open ||
                   content.activities[frame.activity].stages[frame.stage].verb == &work_verb,
               "activities");
    };
    for (const PersonId id : state.people.ids()) {
        if (state.people[id].top.activity) {
            save::each_frame(state, id, audit_batch);
        }
    }
    for (const SuspendedFrame& each : state.orders.suspended) {
        audit_batch(each.frame, each.batch);
    }
}

void prepare_save(const Content& content, const Map& map, const State& state, save::DerivedState& derived) {
    if (!content.has_deeds) {
        return;
    }
    for (const PersonId id : state.people.ids()) {
        const Person& person = state.people[id];
        for (std::size_t depth = 0; depth <= person.depth; ++depth) {
            const Frame& frame = depth == person.depth ? person.top : state.paused_of(id)[depth];
            add_reserved_goods(content, map, state,
                               {id,
                                save::DerivedState::ReservedGoods::on_stack,
                                {},
                                frame,
                                state.cold_rows.batches[state.cold_row_of(id)][depth]},
                               derived.reserved_goods);
        }
    }
    for (const SuspendedFrame& work : state.orders.suspended) {
        add_reserved_goods(content, map, state, work, derived.reserved_goods);
    }
}

void carry_over(save::CarryOver& carry) {
    carry.state.goods.spare_haul = carry.old.goods.spare_haul;
    for (const goods::Haul& haul : carry.old.goods.hauls) {
        const std::optional<std::size_t> item = haul.count > 0 ? carry.match.items[haul.item] : std::nullopt;
        carry.state.goods.hauls.push_back({static_cast<std::uint32_t>(item.value_or(0)), item ? haul.count : 0,
                                           carry.holder_for(haul.from), carry.holder_for(haul.to), haul.given,
                                           haul.next});
    }
}

void finish_carry(save::CarryOver& carry, Simulation& sim) {
    goods::Goods& goods = carry.state.goods;
    const std::vector<goods::Account> before = goods.accounts;
    settle_stopped_hauls(carry, sim);
    // Whatever those hauls lost is counted again through `lose_goods`, which also reports it as a repair.
    for (std::size_t item = 0; item < before.size(); ++item) {
        goods::lose_goods(
            carry, item,
            static_cast<goods::Count>(std::exchange(goods.accounts[item].lost, before[item].lost) - before[item].lost));
    }
    // Give back what `uses` had set aside, where the person has gone or their activities could not go on.
    for (const save::DerivedState::ReservedGoods& reservation : carry.derived.reserved_goods) {
        const std::optional<std::size_t> item = carry.match.items[reservation.item];
        if (!item || (carry.match.people[reservation.person] &&
                      !carry.dropped.contains({reservation.person, reservation.suspended_by}))) {
            continue;
        }
        const Holder holder = reservation.place ? Holder{{}, carry.match.place(reservation.place)}
                                                : Holder{carry.match.people[reservation.person]};
        const bool exists = holder.person || (holder.place && !carry.map.admissions[holder.place].gone);
        const goods::Count fits = exists ? std::min(reservation.count, INT32_MAX - goods.held[holder][*item]) : 0;
        if (fits > 0) {
            goods.held[holder][*item] += fits;
        }
        goods.accounts[*item].set_aside -= reservation.count;
        goods::lose_goods(carry, *item, reservation.count - fits);
    }
    // Work out each `start` afresh, so that what is held equals `start + made - used - lost - set_aside`.
    for (goods::Account& account : goods.accounts) {
        account.start = account.set_aside + account.used + account.lost - account.made;
    }
    for (const Array<goods::Count>* held : {&goods.held.people.values, &goods.held.places.values}) {
        for (std::size_t cell = 0; cell < held->size(); ++cell) {
            goods.accounts[cell % goods.accounts.size()].start += (*held)[cell];
        }
    }
}

} // namespace populace::deeds
