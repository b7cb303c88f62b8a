// The part of `Deal` that pays for gathering by the time worked. What a stay `takes` leaves the place as the stay
// begins, so that nobody else can have it, and waits as a "haul" of the batch (one run of the stage's deeds). When the
// batch closes, the person gets a share. A miner who takes 12 gold in 2 hours and leaves after 35 minutes gets 3, and 9
// go back. Hauls are rows of `Goods::hauls`, linked into one list for each batch and one of spare rows.

#include "features/deeds/hauls.hpp"

#include "features/deeds/deal.hpp"
#include "sim/changes.hpp"

namespace populace::deeds {
namespace {

bool lists(const std::vector<Amount>& amounts, std::size_t item) {
    return std::ranges::count(amounts, item, &Amount::of) > 0;
}

/// Appends the haul to the batch's list, in a spare row if there is one.
void add_haul(goods::Goods& goods, Batch& batch, const goods::Haul& haul) {
    if (goods.spare_haul == goods::Haul::none) {
        goods.spare_haul = static_cast<std::uint32_t>(goods.hauls.size());
        goods.hauls.emplace_back();
    }
    const std::uint32_t row = goods.spare_haul;
    goods.spare_haul = std::exchange(goods.hauls[row], haul).next;
    std::uint32_t* link = &batch.haul;
    while (*link != goods::Haul::none) {
        link = &goods.hauls[*link].next;
    }
    *link = row;
}

} // namespace

goods::Count Deal::due_at_once(const goods::Transfer& transfer, const Batch& batch) const {
    const std::size_t item = transfer.item;
    if (transfer.kind != goods::Transfer::Kind::plain) {
        return transfer.count;
    }
    if (transfer.from == dealing_.own && transfer.to == dealing_.other) {
        // In a barter, what the person gives is held back until they get what they take.
        return batch.haul != goods::Haul::none && lists(deeds_.gives, item) ? 0 : transfer.count;
    }
    // Goods that the person takes in order to sell, give or spend them are needed at once.
    const bool passed_on =
        lists(deeds_.sells, item) || lists(deeds_.gives, item) || (!deeds_.buys.empty() && item == sim_.content.money);
    if (transfer.from != dealing_.other || transfer.to != dealing_.own || !lists(deeds_.takes, item) || passed_on) {
        return transfer.count;
    }
    // So is whatever the person lacks for `uses`.
    const auto used = std::ranges::find(deeds_.uses, item, &Amount::of);
    const goods::Count lacking =
        used == deeds_.uses.end() ? 0 : dealing_.wanted(*used) - dealing_.held(dealing_.own, item);
    return std::clamp(lacking, 0, transfer.count);
}

bool Deal::begin(goods::Transfer transfer, Batch& batch) {
    const goods::Count count = transfer.count = dealing_.movable(transfer);
    transfer.count = due_at_once(transfer, batch);
    const goods::Count later = count - transfer.count;
    sim_.changes.change([&] {
        complete(transfer);
        if (later == 0) {
            return;
        }
        held(transfer.from, transfer.item) -= later;
        sim_.state.goods.accounts[transfer.item].set_aside += later;
        add_haul(sim_.state.goods, batch,
                 {transfer.item, later, transfer.from, transfer.to,
                  static_cast<std::uint8_t>(transfer.from == dealing_.own)});
        wake_partner();
    });
    return count > 0;
}

void Deal::settle_hauls(std::uint32_t first, std::int64_t worked, std::int64_t length) {
    goods::Goods& goods = sim_.state.goods;
    bool gained = false;
    sim_.changes.change([&] {
        for (std::uint32_t row = first; row != goods::Haul::none;) {
            const goods::Haul haul = std::exchange(goods.hauls[row], {});
            goods.hauls[row].next = std::exchange(goods.spare_haul, row);
            row = haul.next;
            if (haul.count == 0) {
                continue;
            }
            // What the person gets is rounded down and what they give for it up, so stopping early never pays better.
            // They give nothing if they got nothing.
            const std::int64_t rounding = haul.given != 0 ? length - 1 : 0;
            const std::int64_t share = haul.given == 0 || gained ? ((haul.count * worked) + rounding) / length : 0;
            const goods::Count moved = hand_over(haul.to, haul.item, static_cast<goods::Count>(share));
            if (moved > 0) {
                gained = true;
                if (haul.given == 0) {
                    note_loot(haul.item, moved, haul.from);
                }
                raise(EventKind::transferred, haul.item, moved, haul.from, haul.to);
            }
            give_back(haul.from, haul.item, haul.count - moved);
            wake_partner();
        }
    });
}

} // namespace populace::deeds
