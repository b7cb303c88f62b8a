// Turns the player's input into orders and poses.
#include "viewer/player.hpp"

#include "common/wrapper.hpp"
#include "viewer/indoor_footing.hpp"
#include "viewer/phrases.hpp"

#include <fmt/format.h>

namespace populace::viewer {

using tools::require;

Player::Player(Session& session) : conversation(session), session_(session), world_(*session.simulation) {
    conversation.on_pastime = [this](std::int32_t activity) { send(activity, {}); };
}

void Player::take_over(populace_person id) {
    const auto info = world_.get_person(id);
    if (id.value != 0 && (!info || info->died_of != nullptr)) {
        session_.tell("Select a living person to take over.");
        return;
    }
    let_go();
    auto def = sized<populace_player_def>();
    def.person = id;
    if (info && info->extra) {
        require(world_.change_person(id, sized<populace_person_def>()));
    }
    if (style_of(session_.simulation, "people", info ? info->entry : "player").will) {
        def.interrupts = POPULACE_BY_NEEDS | POPULACE_BY_CONDITIONS;
    }
    const Result<populace_person> added = world_.add_player(def);
    if (!added) {
        session_.tell("Select a living person to take over.");
        return;
    }
    // A script or a save may have left them under an order, or with a body that only a game moves.
    release_orders();
    require(world_.set_mover(*added, POPULACE_AS_OWNED));
    session_.notices.update({});
}

bool Player::is_wilful() const {
    const populace_person id = person();
    const std::size_t depth = id.value != 0 ? session_.simulation.stack(id).size() : 0;
    return depth > 0 && session_.simulation.explain(id, depth - 1).cause == POPULACE_INTERRUPT;
}

std::vector<std::pair<std::string, std::int32_t>> Player::buttons() const {
    std::vector<std::pair<std::string, std::int32_t>> all;
    std::int32_t activity = 0;
    for (const char* name : session_.simulation.names(POPULACE_ACTIVITIES)) {
        if (std::string key = style_of(session_.simulation, "activities", name).key; !key.empty()) {
            all.emplace_back(std::move(key), activity);
        }
        ++activity;
    }
    return all;
}

Player::Refusal Player::refusal_of(std::int32_t activity) const {
    constexpr std::string_view lacking = "they have not enough ";
    constexpr std::string_view laden = "there is no room for more ";
    const tools::Simulation& simulation = session_.simulation;
    const std::string problem = world_.get_problem();
    const Style style = style_of(simulation, "activities", simulation.name(POPULACE_ACTIVITIES, activity));
    const std::string label = label_of_activity(simulation, activity);
    const auto item_after = [&](std::string_view words) {
        return label_of(simulation, "items", problem.substr(words.size()).c_str());
    };
    if (problem.starts_with(lacking) && (!style.needs.empty() || style.refusal.empty())) {
        return {2, fmt::format("To {} you need {}.", label,
                               style.needs.empty() ? "more " + item_after(lacking) : style.needs)};
    }
    if (problem.starts_with(laden)) {
        return {2, fmt::format("There is no room for more {}.", item_after(laden))};
    }
    if (problem.starts_with("they know no open ground")) {
        return {2, "There is no open ground for that here."};
    }
    if (problem.starts_with("nobody")) {
        return {1, "There is nobody near enough for that."};
    }
    if (!style.refusal.empty()) {
        return {1, style.refusal};
    }
    return problem.starts_with("nothing that it fetches") ? Refusal{1, "There is nothing within reach."}
                                                          : Refusal{0, fmt::format("You cannot {} just now.", label)};
}

void Player::press(std::string_view key, const Chart& chart) {
    if (person().value == 0 || is_wilful()) {
        return;
    }
    if (session_.simulation.person(person()).jailed) {
        session_.tell("Not while you are in jail.");
        return;
    }
    Refusal refusal;
    for (const auto& [own, activity] : buttons()) {
        if (own != key) {
            continue;
        }
        if (world_.perform(person(), activity)) {
            return;
        }
        if (Refusal reason = refusal_of(activity);
            reason.nearness >= std::max(refusal.nearness, 1) || refusal.text.empty()) {
            refusal = std::move(reason);
        }
    }
    if (key == "e" && (refusal.text.empty() || !played_style(session_.simulation).player)) {
        if (!use_door(chart)) {
            use(place_within(4, chart));
        }
    } else if (!refusal.text.empty()) {
        session_.tell(refusal.text);
    }
}

bool Player::may_run(float seconds) {
    if (stride_left_ -= seconds; stride_left_ <= 0) {
        const auto all = buttons();
        const auto run = std::ranges::find(all, "shift", &std::pair<std::string, std::int32_t>::first);
        winded_ = run != all.end() && !world_.perform(person(), run->second);
        stride_left_ = winded_ ? 2 : 0.5F;
    }
    return !winded_;
}

void Player::release_orders() {
    for (const populace_order_info& order : require(world_.get_orders(person()))) {
        if (order.kind != POPULACE_JAIL) {
            world_.release_order(order.order);
        }
    }
}

void Player::let_go() {
    conversation.end();
    if (person().value != 0) {
        release_orders();
    }
    // The dead are players still.
    for (const populace_person id : require(world_.get_players())) {
        require(world_.release_player(id));
    }
    moving_ = false;
}

void Player::stand_facing(populace_point target) {
    auto pose = sized<populace_pose>();
    pose.person = person();
    pose.position = session_.simulation.position(pose.person);
    pose.facing = std::atan2(target.y - pose.position.y, target.x - pose.position.x) * 180 / pi;
    require(world_.report_poses(&pose, 1));
}

void Player::steer(Vec direction, bool running, float seconds, const Chart& chart) {
    const populace_person id = person();
    const bool was_moving = std::exchange(moving_, direction != Vec{});
    if (id.value == 0 || (!moving_ && !was_moving) || is_wilful()) {
        return;
    }
    release_orders();
    const populace_person_info info = session_.simulation.person(id);
    if (info.activity >= 0 || info.walking || info.jailed) {
        // An errand ends at the next game second after its release.
        return;
    }
    auto pose = sized<populace_pose>();
    pose.person = id;
    const Location at = require(world_.get_position(id));
    pose.position = at.position;
    if (!info.has_body) {
        pose.position =
            info.place.value != 0 ? chart.to_world(chart.doorstep(info.place), pose.position.z) : pose.position;
        require(world_.teleport(id, pose.position, at.area));
    }
    const bool swims = played_style(session_.simulation).swims;
    const Vec velocity =
        unit(chart.axes.from_chart(direction)) * (info.speed * (running && moving_ && may_run(seconds) ? 3.5F : 1.5F));
    // Try each axis alone too, to slide along a wall. A person who is inside a wall can always leave it.
    for (const Vec tried : {velocity, Vec{velocity.x, 0}, Vec{0, velocity.y}}) {
        if (const std::optional<populace_point> to =
                step_anywhere(session_.simulation, chart, pose.position, chart.axes.to_chart(tried) * seconds, swims);
            to && tried != Vec{}) {
            pose.position = *to;
            pose.velocity = {tried.x, tried.y, 0};
            break;
        }
    }
    const populace_point ahead = chart.to_world(direction);
    pose.facing = std::atan2(ahead.y, ahead.x) * 180 / pi;
    if (!moving_) {
        pose.facing = static_cast<float>(require(world_.get_records(&id, 1U))[0].facing) * 360 / 256;
    }
    require(world_.report_poses(&pose, 1));
}

void Player::send(std::int32_t activity, populace_place place) {
    if (session_.simulation.person(person()).jailed) {
        session_.tell("Not while you are in jail.");
        return;
    }
    release_orders();
    moving_ = false;
    auto errand = sized<populace_order_def>();
    errand.kind = activity >= 0 ? POPULACE_DO : POPULACE_GO;
    errand.person = person();
    errand.activity = activity;
    errand.place = place;
    require(world_.give_order(errand));
}

void Player::use(populace_place place) {
    if (person().value == 0 || place.value == 0) {
        session_.tell(person().value == 0 ? "Take someone over first." : "There is no place there.");
        return;
    }
    const auto options = tools::require(world_.get_options(person()));
    std::optional<populace_option> best;
    for (const populace_option& option : tools::items_of<populace_option>(options.options)) {
        if (option.ruled_out == nullptr && option.place.value == place.value && (!best || option.total > best->total)) {
            best = option;
        }
    }
    const std::vector<std::int32_t> offers = require(world_.get_offers(place, person()));
    const std::string name = title_of(session_.simulation, {{}, place});
    if (!best && offers.empty()) {
        session_.tell("There is nothing to do at " + name + " just now.");
        send(-1, place);
        return;
    }
    const std::int32_t activity = best ? best->activity : offers.front();
    session_.tell(capitalised(label_of_activity(session_.simulation, activity)) + " at " + name);
    send(activity, best ? populace_place{} : place);
}

bool Player::use_door(const Chart& chart) {
    const Location at = require(world_.get_position(person()));
    const auto is_at = [&](const char* area, populace_point side) {
        return chart.spans(area) && length(chart.from_world(side) - chart.from_world(at.position)) < 1.5F &&
               (chart.level.is_empty() || std::abs(side.z - at.position.z) < 1.5F);
    };
    for (const populace_door_info& door : require(world_.get_doors())) {
        const bool inward = is_at(door.from, door.position) && std::string_view(at.area) != (door.link ? "" : door.to);
        if (!inward && (door.one_way || !is_at(door.to, door.other_side))) {
            continue;
        }
        if (inward && door.locked) {
            // Only the library knows who has a key, so send the person to a place beyond the door.
            const std::vector<populace_place> places = session_.simulation.places();
            const auto beyond = std::ranges::find_if(places, [&](populace_place place) {
                return std::string_view(session_.simulation.place(place).area) == door.to;
            });
            session_.tell("It is locked to anyone without a key.");
            if (beyond != places.end()) {
                send(-1, *beyond);
            }
        } else {
            release_orders();
            require(world_.teleport(person(), inward ? door.other_side : door.position, inward ? door.to : door.from));
        }
        return true;
    }
    return false;
}

populace_place Player::place_within(float reach, const Chart& chart) const {
    const populace_point at = session_.simulation.position(person());
    return chart.place_at(chart.from_world(at), reach, chart.level.floor_at(chart.from_world(at), at.z));
}

std::string Player::prices_here(const Chart& chart) const {
    // A button deals with a place that has no bounds from up to 2 m away.
    const populace_holder place{{}, place_within(2, chart)};
    const auto info = world_.get_place(place.place);
    if (!info || info->visitors == 0 || !info->open) {
        return "";
    }
    const std::vector<std::int32_t> stock = session_.simulation.items(place);
    const std::vector<const char*> items = session_.simulation.names(POPULACE_ITEMS);
    std::vector<std::string> prices;
    for (std::size_t item = 0; item < stock.size(); ++item) {
        const auto price = world_.get_price(person(), place, static_cast<std::int32_t>(item));
        if (stock[item] == 0 || !price) {
            continue;
        }
        if (price->refused) {
            return fmt::format("They will not serve you at {}.", title_of(session_.simulation, place));
        }
        prices.push_back(fmt::format("{} {}", label_of(session_.simulation, "items", items[item]), price->to_buy));
    }
    return prices.empty()
               ? ""
               : fmt::format("Prices at {}: {}", title_of(session_.simulation, place), fmt::join(prices, ", "));
}

std::string Player::progress_of_home() const {
    const auto info = world_.get_place(session_.simulation.person(person()).home);
    return info && info->built < 1 ? fmt::format("Your home is {:.0f}% built.", static_cast<double>(info->built) * 100)
                                   : "";
}

void Player::talk(const Scene& scene) {
    if (conversation.partner().value != 0) {
        conversation.end();
        return;
    }
    const Figure* own = scene.figure_of(person());
    const Figure* other = nullptr;
    float nearest = Conversation::reach;
    for (const Figure& figure : scene.figures()) {
        if (own != nullptr && &figure != own && !figure.dead && !figure.is_carried &&
            figure.is_indoors == own->is_indoors && length(figure.at - own->at) < nearest) {
            nearest = length(figure.at - own->at);
            other = &figure;
        }
    }
    const auto info = world_.get_person(other != nullptr ? other->person : populace_person{});
    if (other == nullptr || !info || info->died_of != nullptr) {
        session_.tell(person().value == 0 ? "Take someone over first." : "Nobody is near enough to talk to.");
        return;
    }
    stand_facing(session_.simulation.position(other->person));
    // With no topics to raise, the two pass the time if the world has an activity for that.
    const std::int32_t activity = played_style(session_.simulation).asks.empty() ? conversation.pastime() : -1;
    conversation.begin(other->person, activity);
    if (activity >= 0) {
        send(activity, {});
    }
}

} // namespace populace::viewer
