// Makes offers with `populace_make_offer`, and puts the answers into words.
#include "viewer/haggle.hpp"

#include "common/wrapper.hpp"
#include "viewer/phrases.hpp"

#include <fmt/format.h>

namespace populace::viewer {
namespace {

std::optional<std::int32_t> find_item(const tools::Simulation& simulation, const std::string& name) {
    const std::vector<const char*> names = simulation.names(POPULACE_ITEMS);
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional(static_cast<std::int32_t>(found - names.begin())) : std::nullopt;
}

std::vector<std::int32_t> traded_items(const tools::Simulation& simulation) {
    std::vector<std::int32_t> items;
    for (const std::string& name : played_style(simulation).trades) {
        if (const std::optional<std::int32_t> item = find_item(simulation, name)) {
            items.push_back(*item);
        }
    }
    return items;
}

} // namespace

Haggle::Haggle(const tools::Simulation& simulation, populace_person other, const Bid& bid)
    : simulation_(simulation), own_(played_person(simulation)), other_(other), items_(traded_items(simulation)) {
    turn(goods_, other_, -1);
    turn(payment_, own_, goods_.item);
    const std::optional<std::int32_t> wanted = find_item(simulation, bid.item);
    const std::optional<std::int32_t> offered = find_item(simulation, bid.payment);
    if (bid.person.value == other.value && wanted && offered) {
        goods_ = {*offered, bid.paid};
        payment_ = {*wanted, bid.count};
        is_countered_ = true;
    }
}

bool Haggle::is_possible(const tools::Simulation& simulation, populace_person other) {
    const std::vector<std::int32_t> items = traded_items(simulation);
    const auto is_held = [&](std::int32_t item) {
        return simulation.items({other, {}})[static_cast<std::size_t>(item)] > 0;
    };
    return items.size() > 1 && std::ranges::any_of(items, is_held);
}

std::int32_t Haggle::stock_of(populace_person person, std::int32_t item) const {
    return item < 0 ? 0 : simulation_.items({person, {}})[static_cast<std::size_t>(item)];
}

std::string Haggle::words_for(Lot lot) const {
    return lot.item < 0 ? "nothing" : amount_of(simulation_, simulation_.name(POPULACE_ITEMS, lot.item), lot.count);
}

void Haggle::turn(Lot& lot, populace_person owner, std::int32_t taken) const {
    const auto present = std::ranges::find(items_, lot.item);
    const auto first = static_cast<std::size_t>(present == items_.end() ? 0 : present - items_.begin() + 1);
    for (std::size_t i = 0; i < items_.size(); ++i) {
        if (const std::int32_t item = items_[(first + i) % items_.size()]; item != taken && stock_of(owner, item) > 0) {
            lot = {item, 1};
            return;
        }
    }
    lot = {};
}

std::string Haggle::prompt() const {
    std::vector<std::string> stock;
    for (const std::int32_t item : items_) {
        if (const std::int32_t count = stock_of(other_, item); count > 0) {
            stock.push_back(words_for({item, count}));
        }
    }
    return fmt::format("They have {}.{}{}", stock.empty() ? "nothing" : fmt::to_string(fmt::join(stock, ", ")),
                       answer_.empty() ? "" : "\n", answer_);
}

std::string Haggle::reason_for_refusal() const {
    if (stock_of(other_, goods_.item) < goods_.count) {
        return fmt::format("They do not have {}.", words_for(goods_));
    }
    if (stock_of(own_, payment_.item) < payment_.count) {
        return fmt::format("You do not have {}.", words_for(payment_));
    }
    return fmt::format("No deal, even for all your {}. Ask for less, or pay with something else.",
                       label_of(simulation_, "items", simulation_.name(POPULACE_ITEMS, payment_.item)));
}

void Haggle::offer() {
    is_countered_ = false;
    std::int32_t asked = 0;
    if (goods_.item < 0 || payment_.item < 0) {
        answer_ = goods_.item < 0 ? "They have nothing to trade." : "You need something else to pay with.";
    } else if (simulation_->make_offer(own_, other_, goods_.item, goods_.count, payment_.item, payment_.count,
                                       &asked)) {
        answer_ = "It is a deal.";
    } else if (asked > 0) {
        payment_.count = asked;
        is_countered_ = true;
        answer_ = fmt::format("They want {} for {}.", words_for(payment_), words_for(goods_));
    } else {
        answer_ = reason_for_refusal();
    }
}

void Haggle::add_changes(std::vector<Reply>& replies, Lot& lot, bool is_payment) {
    const populace_person owner = is_payment ? own_ : other_;
    const auto add = [&](const char* text, const std::function<void()>& change) {
        replies.push_back({fmt::format("{} {}", is_payment ? "Pay" : "Ask for", text), [this, change] {
                               change();
                               answer_.clear();
                               is_countered_ = false;
                           }});
    };
    add("something else", [this, &lot, owner, is_payment] {
        turn(lot, owner, is_payment ? goods_.item : -1);
        if (payment_.item == goods_.item || payment_.item < 0) {
            turn(payment_, own_, goods_.item);
        }
    });
    add("more", [this, &lot, owner] { lot.count = std::max(std::min(lot.count + 1, stock_of(owner, lot.item)), 1); });
    add("less", [&lot] { lot.count = std::max(lot.count - 1, 1); });
}

std::vector<Reply> Haggle::replies() {
    std::vector<Reply> all;
    all.push_back(
        {fmt::format("{} {} for {}", is_countered_ ? "Agree to" : "Offer", words_for(payment_), words_for(goods_)),
         [this] { offer(); }});
    add_changes(all, goods_, false);
    add_changes(all, payment_, true);
    return all;
}

} // namespace populace::viewer
