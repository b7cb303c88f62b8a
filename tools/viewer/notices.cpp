// Turns the events that concern the player into sentences.
#include "viewer/notices.hpp"

#include "common/wrapper.hpp"
#include "inspector/reading.hpp"
#include "viewer/phrases.hpp"

#include <cmath>
#include <fmt/core.h>

namespace populace::viewer {
namespace {

constexpr std::size_t most_notices = 4;
constexpr double notice_lasts = 10;
/// In a larger world a burial is no news, unless it is near.
constexpr std::uint32_t small_town = 500;
constexpr float burial_in_sight = 60;

} // namespace

populace_person played_person(const tools::Simulation& simulation) {
    for (const populace_person id : tools::require(simulation->get_players())) {
        if (simulation.person(id).died_of == nullptr) {
            return id;
        }
    }
    return {};
}

Style played_style(const tools::Simulation& simulation) {
    const populace_person id = played_person(simulation);
    if (id.value == 0) {
        return {};
    }
    Style style = style_of(simulation, "people", simulation.person(id).entry);
    Style usual = style_of(simulation, "people", "player");
    if (style.asks.empty()) {
        style.asks = std::move(usual.asks);
    }
    if (style.trades.empty()) {
        style.trades = std::move(usual.trades);
    }
    return style;
}

std::optional<bool> is_done(const tools::Simulation& simulation, const Task& task) {
    for (const populace_holder holder : {populace_holder{played_person(simulation), {}}, populace_holder{}}) {
        if (const std::optional<populace_var> var = simulation.var(holder, task.var.c_str())) {
            return var->number != 0;
        }
    }
    return std::nullopt;
}

void Notices::clear() {
    notices_.clear();
    ending.clear();
    player_ = {};
}

void Notices::add(std::string text, bool is_bad) {
    just_taken_ = 0;
    if (notices_.size() == most_notices) {
        notices_.erase(notices_.begin());
    }
    notices_.push_back({capitalised(std::move(text)), is_bad, simulation_.environment().play_time + notice_lasts});
}

void Notices::note_transfer(const populace_event& event) {
    const bool gains = event.to.person.value == player_.value;
    if (!gains && event.from.person.value != player_.value) {
        return;
    }
    if (bargained_ > 0) {
        --bargained_;
        return;
    }
    const populace_holder other = gains ? event.from : event.to;
    const std::string name = title_of(simulation_, other);
    const std::string goods = amount_of(simulation_, event.name, std::llround(event.amount));
    if (event.kind == POPULACE_TRADED) {
        add(fmt::format("You {} {} for {:.0f}.", gains ? "bought" : "sold", goods, event.paid));
    } else if (event.person.value != player_.value) {
        const std::string doer = title_of(simulation_, {event.person, {}});
        add(gains ? fmt::format("{} gave you {}.", doer, goods) : fmt::format("{} took {} from you.", doer, goods),
            !gains);
        just_taken_ = gains ? 0 : event.amount;
    } else if (gains) {
        // With no activity under way it was a button. Otherwise it may be a wage or a harvest.
        const bool is_button = simulation_.person(player_).activity < 0 && event.activity < 0;
        add(fmt::format("You {} {} from {}.", is_button || other.person.value != 0 ? "took" : "got", goods, name));
    } else {
        add(fmt::format("You gave {} to {}.", goods, name));
    }
}

void Notices::note_plot(const populace_event& event) {
    const std::string name = title_of(simulation_, {{}, event.place});
    add(event.kind == POPULACE_BUILT ? name + " is finished." : "You staked out " + name + ".");
}

void Notices::note_fine(const populace_event& event) {
    // The payment comes first, as a transfer, and needs no notice of its own.
    if (event.paid > 0 && event.paid == just_taken_ && !notices_.empty()) {
        notices_.pop_back();
    }
    const std::string by = title_of(simulation_, {event.partner, {}});
    if (event.amount == 0) {
        add(by + " let you off.");
        return;
    }
    const std::string paid = event.paid < event.amount ? fmt::format(" You could pay {:.0f}.", event.paid) : "";
    add(fmt::format("{} fined you {:.0f}.{}", by, event.amount, paid), true);
}

void Notices::note_offer(const populace_event& event) {
    const auto count = static_cast<std::int32_t>(event.amount);
    const auto paid = static_cast<std::int32_t>(event.paid);
    if (event.person.value == player_.value && std::string_view(event.text) == "accepted") {
        add(fmt::format("You traded {} for {}.", amount_of(simulation_, event.item, paid),
                        amount_of(simulation_, event.name, count)));
        bargained_ = 2;
        bid = {};
    } else if (event.partner.value == player_.value && std::string_view(event.text) == "offered") {
        add(fmt::format("{} offers you {} for {}. Talk to them to trade.",
                        capitalised(title_of(simulation_, {event.person, {}})),
                        amount_of(simulation_, event.item, paid), amount_of(simulation_, event.name, count)));
        bid = {event.person, event.name, count, event.item, paid};
    }
}

void Notices::note_event(const populace_event& event) {
    const bool is_own = event.person.value == player_.value;
    if (event.kind == POPULACE_TRANSFERRED || event.kind == POPULACE_TRADED) {
        note_transfer(event);
    } else if (event.kind == POPULACE_OFFERED) {
        note_offer(event);
    } else if ((event.kind == POPULACE_STAKED || event.kind == POPULACE_BUILT) && is_own) {
        note_plot(event);
    } else if (event.kind == POPULACE_FINED && is_own) {
        note_fine(event);
    } else if (event.kind == POPULACE_JAILED && is_own) {
        add(fmt::format("You are held at {} until {}.", title_of(simulation_, {{}, event.place}),
                        inspector::clock_text(event.time + event.amount)),
            true);
    } else if (event.kind == POPULACE_BURIED && simulation_->get_person(event.person)) {
        const populace_point at = simulation_.position(player_);
        if (simulation_.info().people <= small_town ||
            std::hypot(at.x - event.position.x, at.y - event.position.y) < burial_in_sight) {
            add(title_of(simulation_, {event.person, {}}) + " has been buried.");
        }
    } else if (event.kind == POPULACE_STORY && std::string_view(event.name) == "won") {
        ending = played_style(simulation_).won;
        ending = ending.empty() ? "You have won." : ending;
    }
}

void Notices::note_changes() {
    const populace_person_info info = simulation_.person(player_);
    if (!std::exchange(was_wanted_, info.wanted) && info.wanted) {
        add("You were seen.", true);
    }
    if (std::exchange(was_jailed_, info.jailed) && !info.jailed) {
        add("You are free to go.");
    }
    std::erase_if(open_tasks_, [this](const Task& task) {
        const bool done = is_done(simulation_, task).value_or(false);
        if (done) {
            add("Done: " + task.text);
        }
        return done;
    });
}

void Notices::update(std::span<const populace_event> events) {
    const double now = simulation_.environment().play_time;
    std::erase_if(notices_, [now](const Notice& notice) { return notice.until < now; });
    const populace_person before = std::exchange(player_, played_person(simulation_));
    if (player_.value == 0) {
        return;
    }
    if (before.value != player_.value) {
        // Transfers are frequent in a city, so they are not listened to until there is a player.
        tools::require(simulation_->listen(POPULACE_TRANSFERRED, tools::everyone));
        tools::require(simulation_->listen(POPULACE_TRADED, player_));
        tools::require(simulation_->listen(POPULACE_OFFERED, tools::everyone));
        bid = {};
        notices_.clear();
        open_tasks_ = played_style(simulation_).todo;
        std::erase_if(open_tasks_, [this](const Task& task) { return is_done(simulation_, task).value_or(true); });
        was_wanted_ = simulation_.person(player_).wanted;
        was_jailed_ = simulation_.person(player_).jailed;
    }
    for (const populace_event& event : events) {
        note_event(event);
    }
    bargained_ = 0;
    note_changes();
}

} // namespace populace::viewer
