#pragma once

#include <array>
#include <cmath>
#include <populace/populace.hpp>

// Populace has z up, and Recast y. Negating one axis makes it a rotation, where a plain swap would mirror the map.
inline std::array<float, 3> to_recast(populace_point point) { return {point.x, point.z, -point.y}; }
inline populace_point from_recast(const float* point) { return {point[0], -point[2], point[1]}; }

inline float distance(populace_point a, populace_point b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }
