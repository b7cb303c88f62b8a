// Reads what people walk on and through. `read_map` calls these once it has read the areas, whose names are `areas`.

#pragma once

#include "load/reading.hpp"

namespace populace::load {

/// Reads the terrains, doors, links, lanes, traffic lights, the grid, the tiles and the solids.
void read_ground(Reading& reading, const std::vector<std::string>& areas);
void read_tiles(Reading& reading, const std::vector<std::string>& areas);

void read_solids(Reading& reading, const std::vector<std::string>& areas);

/// Reads the name of an area. Returns `outdoors` if the field is absent.
AreaId read_area(const toml::Field& field, const std::vector<std::string>& areas);
/// Reads the timing of a traffic light, in play ticks.
Signal read_signal(toml::Fields& keys);

} // namespace populace::load
