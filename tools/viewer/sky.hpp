// The viewer's lighting and seasonal colours.
#pragma once

#include "viewer/geometry.hpp"
#include "viewer/looks.hpp"

namespace populace::viewer {

/// The light and the colours at one moment, from the hour, the moon, the weather and the season.
struct Sky {
    explicit Sky(const populace_environment& now);

    Colour colour_of(Look look) const;
    /// Blends a colour toward snow. A `share` of 1 gives as much snow as lies on level ground.
    Colour dusted(Colour colour, float share = 1) const { return mix(colour, rgb(0xEEF3F8), snow_cover * share); }
    /// Returns a colour of leaves for the season, given a random number from 0 to 1.
    Colour foliage(float luck) const;

    enum class Season : std::uint8_t { spring, summer, autumn, winter };
    Season season = Season::summer;
    bool rain = false;
    bool snow = false;
    float snow_cover = 0;
    float hour = 0;
    float dark = 0; ///< From 0 by day to 1 at night.
    Colour ambient = white;
    Vec shadow; ///< The shadow cast by an object one metre high.
    Colour shade;
};

/// Returns the same moment under a clear summer noon, for a picture in which days pass too fast to show their light.
populace_environment in_steady_light(populace_environment now);

} // namespace populace::viewer
