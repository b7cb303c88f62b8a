// Joins, cuts and grows regions, to the centimetre.
#pragma once

#include "import/osm/plane.hpp"

namespace populace::tools::osm {

/// Returns the ground within an odd number of the rings, which may run either way and may cross themselves.
Region region_within(const std::vector<Ring>& rings);
/// Returns the ground that any of the rings covers. They must come from regions.
Region united(const Region& rings);
Region without(const Region& whole, const Region& holes);
Region common_to(const Region& one, const Region& other);
/// Moves the outline outward, or inward for a negative distance.
Region grown(const Region& region, double metres);
/// Returns the ground within half the width of the line. With `square_ends` it stops at the line's ends.
Region thickened(const Line& line, double width, bool square_ends = false);
/// Returns each outer ring together with its holes.
std::vector<Region> pieces_of(const Region& region);
/// Cuts the region into outlines that have no holes and at most a few hundred points.
std::vector<Ring> plain_parts(const Region& region);

} // namespace populace::tools::osm
