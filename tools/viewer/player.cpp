// Turns the player's input into orders and poses.
#include "viewer/player.hpp"

#include "common/wrapper.hpp"
#include "inspector/reading.hpp"
#include "viewer/indoor_footing.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

using tools::require;

constexpr std::int32_t holding = 1000;
constexpr float earshot = 4;

/// Returns what a person says when spoken to.
std::string answer_of(const tools::Simulation& simulation, populace_person person) {
    const populace_person_info info = simulation.person(person);
    if (info.walking && info.place.value != 0) {
        const bool home = info.place.value == info.home.value;
        return home ? "I'm on my way home." : fmt::format("I'm off to {}.", simulation.place(info.place).name);
    }
    const std::vector<populace_need> needs = simulation.needs(person);
    const auto lowest = std::ranges::min_element(needs, {}, &populace_need::level);
    if (lowest != needs.end() && lowest->level < -0.2) {
        const auto need = static_cast<std::int32_t>(lowest - needs.begin());
        return fmt::format("I could do with more {}.", inspector::name_in(*simulation, POPULACE_NEEDS, need));
    }
    return "Good to see you.";
}

} // namespace

populace_person Player::person() const {
    const populace_person id{require(world_.get_value({}, -1))};
    const auto info = world_.get_person(id);
    return info && info->died_of == nullptr ? id : populace_person{};
}

void Player::give(populace_order_def def) {
    def.size = sizeof(def);
    require(world_.give_order(def));
}

void Player::take_over(populace_person id) {
    const auto info = world_.get_person(id);
    if (!info || info->died_of != nullptr) {
        session_.tell("Select a living person to take over.");
        return;
    }
    let_go();
    populace_order_def hold{};
    hold.person = id;
    hold.priority = holding;
    const bool wilful = style_of(session_.simulation, "people", info->entry).will;
    hold.interrupts = wilful ? POPULACE_BY_NEEDS | POPULACE_BY_CONDITIONS : 0;
    give(hold);
    require(world_.set_value({}, -1, id.value));
}

Style Player::style() const {
    const populace_person id = person();
    return id.value == 0 ? Style{} : style_of(session_.simulation, "people", session_.simulation.person(id).entry);
}

bool Player::is_wilful() const {
    const populace_person id = person();
    const std::size_t depth = id.value != 0 ? session_.simulation.stack(id).size() : 0;
    return depth > 0 && session_.simulation.explain(id, depth - 1).cause == POPULACE_INTERRUPT;
}

std::vector<std::pair<std::string, std::int32_t>> Player::buttons() const {
    std::vector<std::pair<std::string, std::int32_t>> all;
    std::int32_t activity = 0;
    for (const char* name :
         style().player ? session_.simulation.names(POPULACE_ACTIVITIES) : std::vector<const char*>{}) {
        if (std::string key = style_of(session_.simulation, "activities", name).key; !key.empty()) {
            all.emplace_back(std::move(key), activity);
        }
        ++activity;
    }
    return all;
}

bool Player::press(std::string_view key) {
    std::string refusals;
    for (const auto& [own, activity] : buttons()) {
        if (own == key && (is_wilful() || world_.perform(person(), activity))) {
            return true;
        }
        if (own == key) {
            // A condition's text is meant for the designer, so the player sees "not now" instead.
            const std::string_view problem = world_.get_problem();
            refusals += fmt::format("{}Cannot {}: {}", refusals.empty() ? "" : "\n",
                                    inspector::name_in(world_, POPULACE_ACTIVITIES, activity),
                                    problem.starts_with("its condition") ? "not now" : problem);
        }
    }
    if (!refusals.empty()) {
        session_.tell(refusals);
    }
    return !refusals.empty();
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

void Player::release_orders(bool all) {
    for (const populace_order_info& order : require(world_.get_orders(person()))) {
        if (all || order.kind != POPULACE_HOLD) {
            world_.release_order(order.order);
        }
    }
}

void Player::let_go() {
    if (const populace_person id = person(); id.value != 0) {
        release_orders(true);
        require(world_.set_mover(id, POPULACE_AS_OWNED));
        require(world_.set_value({}, -1, 0));
    }
}

void Player::steer(Vec direction, bool running, float seconds, const Chart& chart) {
    const populace_person id = person();
    const bool was_moving = std::exchange(moving_, direction != Vec{});
    if (is_wilful()) {
        if (const std::vector<populace_request_info> asked = requests_of(session_.simulation);
            std::ranges::count(asked, POPULACE_ASK_WALK, &populace_request_info::kind) > 0 || was_moving) {
            require(world_.set_mover(id, POPULACE_AS_OWNED));
        }
        moving_ = false;
        return;
    }
    if (id.value == 0 || (!moving_ && !was_moving)) {
        return;
    }
    release_orders(false);
    const populace_person_info info = session_.simulation.person(id);
    auto pose = sized<populace_pose>();
    pose.person = id;
    const Location at = require(world_.get_position(id));
    pose.position = at.position;
    if (info.activity >= 0 || info.walking) {
        // Wait for the order that stops the person, which takes effect at the next game second.
        return;
    }
    if (!info.has_body) {
        pose.position =
            info.place.value != 0 ? chart.to_world(chart.doorstep(info.place), pose.position.z) : pose.position;
        require(world_.teleport(id, pose.position, at.area));
    }
    const std::vector<populace_body> bodies = session_.simulation.bodies();
    if (std::ranges::none_of(bodies, [id](const populace_body& body) {
            return body.person.value == id.value && body.mover == POPULACE_GAME_MOVES;
        })) {
        require(world_.set_mover(id, POPULACE_GAME_MOVES));
    }
    const bool swims = style().swims;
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
    release_orders(false);
    require(world_.set_mover(person(), POPULACE_AS_OWNED));
    moving_ = false;
    populace_order_def errand{};
    errand.kind = activity >= 0 ? POPULACE_DO : POPULACE_GO;
    errand.person = person();
    errand.activity = activity;
    errand.place = place;
    errand.priority = holding + 1;
    give(errand);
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
    const std::string name = session_.simulation.place(place).name;
    if (const std::vector<std::int32_t> offers = require(world_.get_offers(place, person()));
        !best && !offers.empty()) {
        session_.tell(inspector::name_in(world_, POPULACE_ACTIVITIES, offers.front()) + " at " + name);
        send(offers.front(), place);
        return;
    }
    session_.tell(best ? inspector::name_in(world_, POPULACE_ACTIVITIES, best->activity) + " at " + name
                       : "Going to " + name + ", with nothing to do there just now");
    send(best ? best->activity : -1, best ? populace_place{} : place);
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
            release_orders(false);
            require(world_.teleport(person(), inward ? door.other_side : door.position, inward ? door.to : door.from));
        }
        return true;
    }
    return false;
}

void Player::use_nearest(const Chart& chart) {
    if (person().value == 0) {
        use({});
    } else if (!use_door(chart)) {
        const populace_point at = session_.simulation.position(person());
        use(chart.place_at(chart.from_world(at), 4, chart.level.floor_at(chart.from_world(at), at.z)));
    }
}

void Player::talk(const Scene& scene) {
    const Figure* own = scene.figure_of(person());
    const Figure* other = nullptr;
    float nearest = earshot;
    for (const Figure& figure : scene.figures()) {
        if (own != nullptr && &figure != own && !figure.dead && length(figure.at - own->at) < nearest) {
            nearest = length(figure.at - own->at);
            other = &figure;
        }
    }
    const tools::Simulation& simulation = session_.simulation;
    const auto info = world_.get_person(other != nullptr ? other->person : populace_person{});
    if (other == nullptr || !info || info->died_of != nullptr) {
        session_.tell(person().value == 0 ? "Take someone over first." : "Nobody is near enough to talk to.");
        return;
    }
    session_.say(other->person, answer_of(simulation, other->person));
    const std::vector<const char*> activities = simulation.names(POPULACE_ACTIVITIES);
    const auto chat =
        std::ranges::find_if(activities, [&](const char* key) { return style_of(simulation, "activities", key).talk; });
    populace_order_def listen{};
    listen.person = other->person;
    if (chat != activities.end()) {
        listen.kind = POPULACE_DO;
        listen.activity = static_cast<std::int32_t>(chat - activities.begin());
        send(listen.activity, {});
    } else {
        listen.until = simulation.time() + 1 + (5 * simulation.environment().scale);
    }
    give(listen);
}

} // namespace populace::viewer
