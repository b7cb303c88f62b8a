// Numbers the looks, near the end of loading. A look is the name of an animation, a gesture or a held item. The names
// go into `Content::looks` in sorted order, and whatever uses a look keeps its position there, or -1 for none. Records
// that carry no text can then tell the game what to show.

#include "load/reading.hpp"
#include "model/module.hpp"

namespace populace::load {
namespace {

/// Calls `visit` with the name of each animation, gesture and held item, and with the field that keeps its number.
void each_look(Content& out, const LookVisitor& visit) {
    for (Activity& activity : out.activities) {
        for (Stage& stage : activity.stages) {
            visit(stage.animation, stage.animation_look);
            visit(stage.held, stage.held_look);
            visit(stage.exit, stage.exit_look);
        }
    }
    call_modules(out.modules, &Module::each_look, out, visit);
}

} // namespace

void list_looks(Reading& reading) {
    std::vector<std::string>& looks = reading.out.looks;
    looks = {"walk"};
    each_look(reading.out, [&looks](const std::string& name, std::int16_t /*look*/) { looks.push_back(name); });
    std::ranges::transform(reading.map.terrains, std::back_inserter(looks), &Terrain::animation);
    std::erase(looks, "");
    std::ranges::sort(looks);
    looks.erase(std::unique(looks.begin(), looks.end()), looks.end());
    if (looks.size() > limits::looks) {
        reading.root["activities"].fail(
            cat("a world has at most ", limits::looks, " different animations and held items; share some"));
    }
    reading.out.walk_look = static_cast<std::int16_t>(std::ranges::lower_bound(looks, "walk") - looks.begin());
    const auto number = [&looks](const std::string& name, std::int16_t& look) {
        look = static_cast<std::int16_t>(name.empty() ? -1 : std::ranges::lower_bound(looks, name) - looks.begin());
    };
    each_look(reading.out, number);
    for (Terrain& terrain : reading.map.terrains) {
        number(terrain.animation, terrain.look);
    }
}

} // namespace populace::load
