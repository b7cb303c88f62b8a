// Samples people's activities, needs, money and movement through a run.
#include "report/recorder.hpp"

#include "common/wrapper.hpp"
#include "report/sample.hpp"
#include "report/summary.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace populace::tools::report {
namespace {

constexpr std::size_t most_bins = 300;
constexpr std::size_t most_day_bins = 42;
constexpr std::size_t most_diaries = 12;
constexpr std::int32_t unseen = -2;
constexpr std::array followed_kinds{POPULACE_ACTIVITY_STARTED, POPULACE_ACTIVITY_ENDED, POPULACE_TRIP_STARTED};

Series series_from(double start) {
    return {std::floor(start / Summary::slot) * Summary::slot, Summary::slot, most_bins};
}

/// Returns nothing for a person who has died or been removed.
std::optional<populace_person_info> living(const Simulation& simulation, populace_person person) {
    const auto info = simulation->get_person(person);
    return info && info->died_of == nullptr ? std::optional(*info) : std::nullopt;
}

} // namespace

Recorder::Recorder(const Simulation& simulation)
    : intent(simulation), start(simulation.environment()), people_at_start(simulation.info().people),
      roles(simulation.names(POPULACE_ROLES).size()), activities(simulation.names(POPULACE_ACTIVITIES).size()),
      pinned(simulation.names(POPULACE_NEEDS).size()), sky(series_from(start.time)), needs(sky), goods(sky),
      purses(sky), population(sky), change(start.time + day, day, most_day_bins), occupancy(simulation),
      simulation_(simulation), looked_at_(start.time), options_at_(start.time + hour) {
    const std::vector<populace_account> accounts = accounts_of(simulation);
    if (const auto money = std::ranges::find(accounts, true, &populace_account::money); money != accounts.end()) {
        money_ = static_cast<std::size_t>(money - accounts.begin());
    }
    for (const populace_event_kind kind : {POPULACE_DIED, POPULACE_BORN, POPULACE_ACTIVITY_STALLED}) {
        require(simulation->listen(kind, everyone));
    }
    draw_sample();
    begin_diaries();
    std::vector<populace_point> positions;
    positions.reserve(followed_.size());
    for (const auto& [id, own] : followed_) {
        positions.push_back(own.position);
    }
    footfall.emplace(simulation, positions);
}

/// Returns how to name the person on a command line: by key, or by id if the key would be misread.
std::string Recorder::handle_of(populace_person person) const {
    const std::string key = holder_key(simulation_, {person, {}});
    const bool plain = !key.starts_with('-') &&
                       std::ranges::none_of(key, [](char c) { return static_cast<unsigned char>(c) < ' '; }) &&
                       *simulation_->find_person(key.c_str()) == person;
    std::string handle = plain ? key : std::to_string(person.value);
    // `why` tries keys before ids, so pad the id with zeros until it matches no key.
    while (!plain && simulation_->find_person(handle.c_str())) {
        handle.insert(handle.begin(), '0');
    }
    return handle;
}

void Recorder::draw_sample() {
    const std::vector<populace_person> people = simulation_.people();
    const auto role_of = [&](std::size_t index) -> std::optional<std::size_t> {
        const std::optional<populace_person_info> info = living(simulation_, people[index]);
        return info ? std::optional(static_cast<std::size_t>(info->role)) : std::nullopt;
    };
    std::map<std::uint64_t, Followed> before = std::exchange(followed_, {});
    whole_ = true;
    for (const Pick& pick : sample_of(people.size(), role_of)) {
        const populace_person person = people[pick.index];
        if (!followed_.insert(before.extract(person.value)).inserted) {
            Followed& own = followed_[person.value];
            own.who = handle_of(person);
            own.pinned.resize(pinned.size());
            own.yesterday.resize(static_cast<std::size_t>(day / Summary::slot), unseen);
            follow_steps(person, own);
            for (const populace_event_kind kind : followed_kinds) {
                require(simulation_->listen(kind, person));
            }
        }
        followed_[person.value].weight = pick.weight;
        whole_ = whole_ && pick.weight == 1;
    }
    stale_ = false;
    drawn_from_ = simulation_.info().people;
    drawn_at_ = simulation_.time();
}

/// Starts a diary for one person of each role, commonest role first, and then for more of each role in turn.
void Recorder::begin_diaries() {
    std::vector<std::vector<populace_person>> members(roles.size());
    std::vector<double> sizes(roles.size());
    for (const auto& [id, own] : followed_) {
        const auto role = static_cast<std::size_t>(simulation_.person({id}).role);
        members[role].push_back({id});
        sizes[role] += own.weight;
    }
    std::vector<std::size_t> shares(roles.size());
    const std::vector<std::size_t> order = ranked(sizes);
    for (std::size_t turn = 0, dealt = 0; dealt < std::min(most_diaries, followed_.size()); ++turn) {
        if (const std::size_t role = order[turn % order.size()]; shares[role] < members[role].size()) {
            ++shares[role];
            ++dealt;
        }
    }
    for (const std::size_t role : order) {
        for (std::size_t i = 0; i < shares[role]; ++i) {
            diaries.emplace_back(simulation_, members[role][((2 * i) + 1) * members[role].size() / (2 * shares[role])]);
        }
    }
}

void Recorder::read(const std::vector<populace_event>& events) {
    for (Diary& diary : diaries) {
        diary.read(events);
    }
    for (const populace_event& event : events) {
        if (event.kind == POPULACE_DIED) {
            if (DeathRecord& record = deaths[{event.role, event.name}]; record.count++ == 0) {
                record.first = {handle_of(event.person), std::max(event.time - 1, start.time)};
            }
            stale_ = true;
        } else if (event.kind == POPULACE_BORN) {
            ++births;
            stale_ = true;
        } else if (event.kind == POPULACE_ACTIVITY_STALLED) {
            activities[static_cast<std::size_t>(event.activity)].stalled = {handle_of(event.person), event.time};
        } else if (const auto own = followed_.find(event.person.value);
                   own != followed_.end() && std::ranges::count(followed_kinds, event.kind) > 0) {
            read_followed(event, own->second);
        }
    }
}

void Recorder::read_followed(const populace_event& event, Followed& own) {
    occupancy.note_visit(event.place);
    if (event.activity < 0) {
        return;
    }
    ActivityRecord& record = activities[static_cast<std::size_t>(event.activity)];
    if (event.kind == POPULACE_ACTIVITY_STARTED) {
        own.idle = 0;
        record.seen = {own.who, std::ceil(event.time)};
    } else if (event.kind == POPULACE_ACTIVITY_ENDED && event.outcome == POPULACE_FAILED) {
        record.failed = {own.who, std::ceil(event.time)};
    }
}

void Recorder::look() {
    const double now = simulation_.time();
    if (now <= looked_at_) {
        return;
    }
    // Drawing a sample reads every person, so a large population is sampled again at most once a day.
    if ((stale_ || simulation_.info().people != drawn_from_) &&
        (drawn_from_ <= sample_size || now >= drawn_at_ + day)) {
        draw_sample();
    }
    Glance glance{now, now - std::exchange(looked_at_, now), std::vector<double>(roles.size()),
                  std::vector<std::vector<Weighed>>(pinned.size()), std::vector<double>(activities.size() + 1)};
    for (auto& [id, own] : followed_) {
        if (const std::optional<populace_person_info> info = living(simulation_, {id}); info && !info->away) {
            look_at({id}, *info, own, glance);
        }
    }
    occupancy.look(glance.seconds);
    population.add(now, glance.people);
    for (std::size_t role = 0; role < roles.size(); ++role) {
        roles[role].most_people = std::max(roles[role].most_people, glance.people[role]);
    }
    std::vector<double> figures;
    for (const populace_account& account : accounts_of(simulation_)) {
        figures.push_back(static_cast<double>(account.start + account.made - account.used - account.lost));
    }
    goods.add(now, std::exchange(figures, {}));
    if (!glance.money.empty()) {
        add_spread(glance.money, figures);
        purses.add(now, std::exchange(figures, {}));
    }
    if (!glance.levels.empty() && !glance.levels.front().empty()) {
        for (std::vector<Weighed>& levels : glance.levels) {
            add_spread(levels, figures);
        }
        needs.add(now, figures);
    }
    add_sky(glance, figures);
    if (glance.compared > 0) {
        double moved = 0;
        for (const double shift : glance.shift) {
            moved += std::abs(shift) / 2;
        }
        change.add(now, {glance.changed / glance.compared, moved / glance.compared});
    }
    if (now >= options_at_) {
        // After the first day, a step of seven hours reaches every hour of the day in turn.
        options_at_ = now + (now < start.time + day ? hour : 7 * hour);
        look_at_options();
    }
}

void Recorder::look_at(populace_person person, const populace_person_info& info, Followed& own, Glance& glance) {
    const double seconds = glance.seconds * own.weight;
    const auto follow = [&](Rut& rut, double& spell, bool in_it) {
        spell = in_it ? spell + glance.seconds : 0;
        rut.seconds += in_it ? seconds : 0;
        if (spell > rut.longest) {
            rut.longest = spell;
            rut.worst = {own.who, glance.time};
        }
    };
    const auto column_of = [this](std::int32_t activity) {
        return activity < 0 ? activities.size() : static_cast<std::size_t>(activity);
    };
    const double middle = glance.time - (glance.seconds / 2);
    RoleRecord& role = roles[static_cast<std::size_t>(info.role)];
    if (role.hours.empty()) {
        role.hours.assign(24, std::vector<double>(activities.size() + 2));
    }
    role.hours[hour_of(middle)][info.walking ? activities.size() + 1 : column_of(info.activity)] += seconds;
    role.seconds += seconds;
    glance.people[static_cast<std::size_t>(info.role)] += own.weight;
    // A prisoner has no activity, but is not waiting for one to be allowed.
    follow(role.idle, own.idle, info.activity < 0 && !info.jailed);
    follow(role.on_foot, own.on_foot, info.walking);

    const std::size_t slot = static_cast<std::size_t>(middle / Summary::slot) % own.yesterday.size();
    if (const std::int32_t before = std::exchange(own.yesterday[slot], info.activity);
        before != unseen && middle > start.time + day) {
        glance.compared += own.weight;
        glance.changed += before != info.activity ? own.weight : 0;
        glance.shift[column_of(info.activity)] += own.weight;
        glance.shift[column_of(before)] -= own.weight;
    }
    const std::vector<populace_need> levels = simulation_.needs(person);
    for (std::size_t need = 0; need < levels.size(); ++need) {
        glance.levels[need].push_back({levels[need].level, own.weight});
        follow(pinned[need], own.pinned[need], levels[need].level <= bottom_level);
    }
    if (money_) {
        glance.money.push_back({static_cast<double>(simulation_.items({person, {}})[*money_]), own.weight});
    }
    follow_steps(person, own);
}

/// Adds the person's movement since the last look to the traffic map, assuming the shortest route.
void Recorder::follow_steps(populace_person person, Followed& own) {
    const auto [position, area] = require(simulation_->get_position(person));
    if (!own.area.empty() && (position.x != own.position.x || position.y != own.position.y)) {
        if (const auto route = simulation_->find_route(own.position, own.area.c_str(), position, area)) {
            footfall->add_walk(items_of<populace_point>(route->points), own.weight);
        }
    }
    own.position = position;
    own.area = area;
}

/// Finds an example person for each activity, preferably at a time when the activity is allowed.
void Recorder::look_at_options() {
    std::set<std::string> entries;
    for (const auto& [id, own] : followed_) {
        const std::optional<populace_person_info> info = living(simulation_, {id});
        if (!info || info->away || !entries.insert(info->entry).second) {
            continue;
        }
        const auto options = require(simulation_->get_options(populace_person{id}));
        for (const populace_option& option : items_of<populace_option>(options.options)) {
            ActivityRecord& record = activities[static_cast<std::size_t>(option.activity)];
            const std::string reason = option.ruled_out != nullptr ? option.ruled_out : "";
            // Prefer a time when the activity is allowed. The least useful reason is that it is outside its hours.
            const auto interest = [](const std::string& text) {
                return text.empty() ? 2 : static_cast<int>(!text.starts_with("it is outside its"));
            };
            if (record.passed_over.who.empty() || interest(reason) > interest(record.ruled_out)) {
                record.passed_over = {own.who, looked_at_};
                record.ruled_out = reason;
            }
        }
    }
}

void Recorder::add_sky(const Glance& glance, const std::vector<double>& levels) {
    const populace_environment now = simulation_.environment();
    std::vector<double> figures{now.light, now.temperature};
    for (const std::string_view weather : simulation_.names(POPULACE_WEATHERS)) {
        figures.push_back(weather == now.weather ? 1 : 0);
    }
    sky.add(glance.time, figures);
    if (levels.empty()) {
        return;
    }
    for (Condition* condition : {&by_weather[now.weather], &by_phase[now.phase]}) {
        condition->seconds += glance.seconds;
        condition->levels.resize(pinned.size());
        for (std::size_t need = 0; need < pinned.size(); ++need) {
            condition->levels[need] += levels[3 * need] * glance.seconds;
        }
    }
}

void Recorder::add_spread(std::vector<Weighed>& values, std::vector<double>& into) {
    std::ranges::sort(values, {}, &Weighed::value);
    double weight = 0;
    double sum = 0;
    for (const Weighed& each : values) {
        weight += each.weight;
        sum += each.value * each.weight;
    }
    into.push_back(sum / weight);
    for (const double share : {0.1, 0.9}) {
        std::size_t at = 0;
        for (double below = values[0].weight; below < share * weight;) {
            below += values[++at].weight;
        }
        into.push_back(values[at].value);
    }
}

Sighting Recorder::nearest_to(populace_point point) const {
    Sighting nearest{{}, looked_at_};
    float least = HUGE_VALF;
    for (const auto& [id, own] : followed_) {
        if (const float distance = std::hypot(own.position.x - point.x, own.position.y - point.y);
            distance < least && living(simulation_, {id})) {
            least = distance;
            nearest.who = own.who;
        }
    }
    return nearest;
}

} // namespace populace::tools::report
