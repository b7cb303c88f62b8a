// The table of the ablation benchmark: how each built-in world is run, and its mechanisms.
#include "ablation.hpp"

#include <algorithm>

namespace populace::ablation {

AblatedWorld ablated_world(const std::string& name) {
    const Switch weather{"weather", {"weather.rain.chance=0", "weather.snow.chance=0"}};
    const std::vector<AblatedWorld> worlds{
        {.name = "starter",
         .days = 28,
         .mechanisms = {weather, {"staffing", {"places.inn.staffed=false"}}, {"slots", {"places.inn.slots=100"}}}},
        {.name = "harbour",
         .days = 56,
         .mechanisms = {weather,
                        {"seasons", {"seasons.spring.days=999"}},
                        {"day plans", {"day_plans.term.when=false", "day_plans.at_sea.when=false"}},
                        {"posts", {"posts.counter.hours=never"}},
                        {"shared meals", {"activities.dinner.forces.with=false"}},
                        {"gossip", {"activities.chat.stages.3.tells.news=0"}},
                        {"crime", {"activities.arrest.reacts.when=false"}},
                        {"funerals", {"rules.funeral.chance=0"}},
                        {"visitors", {"roles.tripper.visits.chance=0"}}}},
        {.name = "pond",
         .days = 1,
         .play = "pond-mischief.inputs",
         .mechanisms = {{"hearing", {"stimuli.quack.range=0"}},
                        {"things on the ground", {"rules.seed_falls.chance=0"}},
                        {"objects", {"objects.bench.chance=0", "objects.bench.sought=false"}},
                        {"moods", {"rules.fed_up.chance=0", "rules.drowsy.chance=0"}}}},
        {.name = "village",
         .days = 112,
         .mechanisms =
             {weather,
              {"cold",
               {"influences.cold.when=false", "cycles.chill.value=0", "cycles.frost.value=0", "cycles.bitter.value=0"}},
              {"heat", {"influences.heat.when=false"}},
              {"darkness", {"influences.darkness.when=false"}},
              {"moon", {"moon.period=3650d"}},
              {"regions", {"regions.enchanted_forest.when=false"}},
              {"posts", {"posts.gate_watch.hours=never", "posts.stall.hours=never", "posts.fish_stall.hours=never"}},
              {"staffing", {"places.bakehouse.staffed=false", "places.tavern.staffed=false"}},
              {"queues", {"places.bakehouse.queue=false"}},
              {"households", {"activities.dinner.forces.with=false", "activities.pay_a_visit.household_joins=[]"}},
              {"crime", {"rules.easy_pickings.chance=0", "rules.hard_times.chance=0"}},
              {"raids", {"rules.raid.chance=0"}},
              {"wear", {"rules.tools_wear_out.chance=0"}}}},
        {.name = "city",
         .days = 7,
         .mechanisms = {{"weather", {"weather.rain.chance=0", "weather.snow.chance=0", "weather.storm.chance=0"}},
                        {"weekends", {"cycles.day_off.value=0", "cycles.night_out.value=0"}},
                        {"staffing", {"kinds.business.staffed=false", "kinds.school.staffed=false"}},
                        {"shared chores",
                         {"activities.cook.one_per_household=0s", "activities.groceries.one_per_household=0s"}},
                        {"minding children", {"households.minded_under=0"}},
                        {"objects", {"objects.bench.chance=0", "objects.shop_window.chance=0"}},
                        {"queues", {"kinds.atm.queue=false"}},
                        {"allowances", {"activities.draw_an_allowance.when=false"}}}},

        // The frontier has no mechanisms yet, so only its needs and traits are switched off.
        {.name = "frontier", .days = 112},
    };
    const auto row = std::ranges::find(worlds, name, &AblatedWorld::name);
    return row != worlds.end() ? *row : AblatedWorld{.name = name, .days = 28};
}

} // namespace populace::ablation
