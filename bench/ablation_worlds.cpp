// The table of the ablation benchmark: how each built-in world is run, and its mechanisms.
#include "ablation.hpp"

#include <algorithm>

namespace populace::ablation {

AblatedWorld ablated_world(const std::string& name) {
    const Switch weather{"weather", {"weather.rain.chance=0", "weather.snow.chance=0"}};
    const std::vector<AblatedWorld> worlds{
        {.name = "starter",
         .days = 28,
         .mechanisms = {weather,
                        {"staffing", {"places.inn.staffed=false"}},
                        {"slots", {"places.inn.slots=100"}}}},
    };
    const auto row = std::ranges::find(worlds, name, &AblatedWorld::name);
    return row != worlds.end() ? *row : AblatedWorld{.name = name, .days = 28};
}

} // namespace populace::ablation
