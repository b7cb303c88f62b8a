#include "settlement.hpp"

#include "common/worlds.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <set>

namespace populace::workloads {

using tools::day;
using tools::hour;
using tools::items_of;
using tools::require;

tools::Setup frontier(std::uint64_t seed, const std::string& chooser, std::vector<std::string> settings,
                      std::uint32_t people) {
    settings.push_back("roles.settler.chooser=" + chooser);
    return {tools::built_in_world("frontier"), std::move(settings), seed, people};
}

Settlement::Settlement(const tools::Setup& setup)
    : Simulation(setup), settler_(index(POPULACE_ROLES, "settler")), child_(index(POPULACE_ROLES, "child")) {
    founders = folk().size();
    for (const char* trade : {"fish", "farm", "pick_berries", "hunt", "fell_trees", "quarry_stone", "mine_gold"}) {
        trades_.push_back(index(POPULACE_ACTIVITIES, trade));
    }
    for (const populace_event_kind kind : {POPULACE_BORN, POPULACE_DIED, POPULACE_BUILT, POPULACE_ACTIVITY_ENDED}) {
        require(populace_listen(world(), kind, tools::everyone, false));
    }
}

populace_life Settlement::life(populace_person id) const { return tools::require((*this)->get_life(id)); }

std::int32_t Settlement::index(populace_table table, std::string_view name) const {
    const std::vector<const char*> all = names(table);
    return static_cast<std::int32_t>(std::ranges::find(all, name) - all.begin());
}

std::vector<populace_person> Settlement::folk() const {
    std::vector<populace_person> all = people();
    std::erase_if(all,
                  [this](populace_person id) { return !is_human(person(id).role) || person(id).died_of != nullptr; });
    return all;
}

void Settlement::note(const populace_event& event) {
    if (event.kind == POPULACE_ACTIVITY_ENDED && event.outcome == POPULACE_DONE && event.role == settler_ &&
        std::ranges::count(trades_, event.activity) > 0) {
        ++trips_[event.person.value][event.activity];
    } else if (event.kind == POPULACE_BUILT) {
        ++buildings;
    } else if (event.kind == POPULACE_BORN && is_human(event.role)) {
        constexpr std::ptrdiff_t beds = 5;
        ++births;
        const auto lives_there = [&](populace_person id) { return person(id).home.value == event.place.value; };
        births_past_housing += std::ranges::count_if(folk(), lives_there) > beds ? 1U : 0U;
    } else if (event.kind == POPULACE_DIED && is_human(event.role)) {
        ++deaths[event.name];
        trips_.erase(event.person.value);
        if (std::string_view(event.name) == "old_age") {
            const populace_life own = life(event.person);
            shortest_natural_life =
                std::min(shortest_natural_life, own.age * (event.time - own.born) / (time() - own.born));
        }
    }
}

void Settlement::run_for(double seconds) {
    // The dead lie for longer than one stretch, so they can still be asked about.
    for (const double end = time() + seconds; time() < end;) {
        require(populace_skip_to(world(), std::min(time() + (4 * hour), end)));
        std::ranges::for_each(events(), [this](const populace_event& event) { note(event); });
    }
}

void Settlement::run_to_generation(std::uint32_t generation) {
    while (std::ranges::any_of(folk(), [&](populace_person id) { return life(id).generation < generation; })) {
        run_for(3 * day);
    }
}

double Settlement::each_holds(const char* item) const {
    double sum = 0;
    const std::vector<populace_person> all = folk();
    for (const populace_person id : all) {
        sum += items({id, {}})[static_cast<std::size_t>(index(POPULACE_ITEMS, item))];
    }
    return sum / std::max(static_cast<double>(all.size()), 1.0);
}

double Settlement::specialisation() const {
    double sum = 0;
    double adults = 0;
    for (const auto& [id, trips] : trips_) {
        int all = 0;
        int most = 0;
        for (const auto& [activity, count] : trips) {
            all += count;
            most = std::max(most, count);
        }
        sum += all >= 10 ? static_cast<double>(most) / all : 0;
        adults += all >= 10 ? 1 : 0;
    }
    return sum / std::max(adults, 1.0);
}

double Settlement::share_who_know_every_source() const {
    const std::vector<populace_person> all = folk();
    const auto knows_all = [this](populace_person id) {
        std::set<std::string_view> missing{"shore", "grove", "bush", "quarry", "vein"};
        for (const auto& known : items_of<populace_recollection>(tools::require((*this)->get_memory(id)).places)) {
            missing.erase(place(known.place).kind);
        }
        return missing.empty();
    };
    return static_cast<double>(std::ranges::count_if(all, knows_all)) / std::max(static_cast<double>(all.size()), 1.0);
}

std::size_t Settlement::all_deaths() const {
    std::size_t sum = 0;
    for (const auto& [cause, count] : deaths) {
        sum += count;
    }
    return sum;
}

namespace {

double mean_over_folk(const Settlement& world, const auto& figure) {
    double sum = 0;
    const std::vector<populace_person> all = world.folk();
    for (const populace_person id : all) {
        sum += figure(id);
    }
    return sum / std::max(static_cast<double>(all.size()), 1.0);
}

populace_account account_of(const Settlement& world, const char* item) {
    return accounts_of(world)[static_cast<std::size_t>(world.index(POPULACE_ITEMS, item))];
}

double level_of(const Settlement& world, populace_person id, const char* need) {
    return world.needs(id)[static_cast<std::size_t>(world.index(POPULACE_NEEDS, need))].level;
}

double professions(Settlement& world) {
    world.run_for(60 * day);
    return 100 * world.specialisation();
}

/// The mean over people, each counted up to ten days.
double hours_of_searching(Settlement& world) {
    double hours = 0;
    for (int turn = 0; turn < 240; ++turn) {
        hours += 1 - world.share_who_know_every_source();
        world.run_for(hour);
    }
    return hours;
}

double gold_held(Settlement& world) {
    world.run_for(8 * day);
    return world.each_holds("gold");
}

double food_eaten(Settlement& world) {
    world.run_for(10 * day);
    return static_cast<double>(account_of(world, "food").used);
}

double evening_energy(Settlement& world) {
    world.run_for((8 * day) + (14 * hour));
    return mean_over_folk(world, [&](populace_person id) { return level_of(world, id, "energy"); });
}

double children_born(Settlement& world) {
    world.run_for(30 * day);
    return static_cast<double>(world.births);
}

/// One settler is set on another.
double harm_of_a_fight(Settlement& world) {
    const std::vector<populace_person> all = world.folk();
    require(populace_set_opinion(world.world(), all[0], all[1], -100));
    auto def = POPULACE_INIT(populace_order_def);
    def.kind = POPULACE_DO;
    def.person = all[0];
    def.activity = world.index(POPULACE_ACTIVITIES, "brawl");
    require(populace_give_order(world.world(), &def, nullptr));
    world.run_for(hour);
    return 2 - level_of(world, all[0], "health") - level_of(world, all[1], "health");
}

double ground_seen(Settlement& world) {
    world.run_for(2 * hour);
    return mean_over_folk(world, [&](populace_person id) {
        return static_cast<double>(tools::require(world->get_memory(id)).places.count);
    });
}

double friends_made(Settlement& world) {
    world.run_for(24 * day);
    return mean_over_folk(world, [&](populace_person id) {
        return static_cast<double>(
            std::ranges::count_if(items_of<populace_tie>(world.life(id).ties),
                                  [](const auto& tie) { return !tie.kin && tie.opinion >= 40; }));
    });
}

double price_asked(Settlement& world) {
    world.run_for(36 * day);
    const populace_account food = account_of(world, "food");
    const populace_account wood = account_of(world, "wood");
    return static_cast<double>(food.paid + wood.paid) / std::max(static_cast<double>(food.sold + wood.sold), 1.0);
}

Experiment of_trait(const char* trait, const char* outcome, bool raises, double (*measure)(Settlement&)) {
    const std::string key = std::string("traits.") + trait + ".grade=";
    return {trait, outcome, raises, {key + "10"}, {key + "90"}, measure};
}

std::vector<std::string> for_each_of(std::initializer_list<const char*> names, const std::string& before,
                                     const std::string& after) {
    std::vector<std::string> settings;
    for (const char* name : names) {
        settings.push_back(std::string(before).append(name).append(after));
    }
    return settings;
}

} // namespace

const std::vector<Experiment>& experiments() {
    static const std::vector<Experiment> all{
        {"skills",
         "% of trips in their chief trade",
         true,
         for_each_of({"fishing", "farming", "hunting", "woodcutting", "mining"}, "skills.", ".gain=0"),
         {},
         professions},
        {"trade",
         "% of trips in their chief trade",
         true,
         for_each_of({"buy_food", "buy_wood", "buy_stone"}, "activities.", ".when=false"),
         {},
         professions},
        {"talk",
         "hours to know every source",
         false,
         for_each_of({"chat.stages.3", "court", "visit_a_friend", "feed_a_child"}, "activities.", ".tells.places=0"),
         {},
         hours_of_searching},
        of_trait("greed", "gold held on day 9", true, gold_held),
        of_trait("gluttony", "food eaten in 10 days", true, food_eaten),
        of_trait("sloth", "energy at 20:00", false, evening_energy),
        of_trait("lust", "births in 30 days", true, children_born),
        of_trait("wrath", "health lost in a fight", false, harm_of_a_fight),
        of_trait("envy", "places known after 2 hours", true, ground_seen),
        of_trait("pride", "friends on day 25", false, friends_made),
        of_trait("pride", "gold asked for an item", true, price_asked)};
    return all;
}

double mean_of(const Experiment& experiment, bool more, const std::string& chooser, std::uint64_t seeds) {
    double sum = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        Settlement world(frontier(seed, chooser, more ? experiment.more : experiment.less));
        sum += experiment.measure(world);
    }
    return sum / static_cast<double>(seeds);
}

} // namespace populace::workloads
