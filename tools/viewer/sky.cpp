// Derives ambient light, shadows and ground colours from the environment.
#include "viewer/sky.hpp"

#include <array>

namespace populace::viewer {
namespace {

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [name](std::string_view word) { return name.find(word) != std::string::npos; });
}

} // namespace

Sky::Sky(const populace_environment& now)
    : rain(mentions(now.weather, {"rain", "storm", "drizzle"})), snow(mentions(now.weather, {"snow", "blizzard"})),
      hour(static_cast<float>(std::fmod(now.time, tools::day) / tools::hour)) {
    season = mentions(now.season, {"spring"}) ? Season::spring : season;
    season = mentions(now.season, {"autumn", "fall"}) ? Season::autumn : season;
    season = mentions(now.season, {"winter"}) ? Season::winter : season;
    snow_cover = season == Season::winter && !rain ? 0.75F : 0;
    snow_cover = snow ? std::max(snow_cover + 0.15F, 0.6F) : snow_cover;

    const auto light = static_cast<float>(now.light);
    const auto height = static_cast<float>(now.sun_angle);
    const bool overcast = rain || snow || mentions(now.weather, {"cloud", "fog", "mist"});
    const float moon = overcast ? 0 : std::sin(static_cast<float>(now.moon_progress) * pi);
    const Colour night = mix(rgb(0x4A548C), rgb(0x6474B4), moon * moon);
    const Colour day = overcast ? rgb(rain ? 0xB8C0D4 : 0xD4DAE6) : mix(rgb(0xFFC496), white, height / 22);
    dark = std::clamp(1 - (light * 1.15F), 0.0F, 1.0F);
    ambient = mix(day, night, dark);

    // The sun moves from the right of the screen, past its bottom, to its left.
    const float reach = std::clamp(1 / std::tan(std::max(height, 1.0F) * pi / 180), 0.45F, 2.2F);
    shadow = toward(((hour - 6) / 12 * pi) + pi + 0.35F) * reach;
    shade = rgb(0x101830).faded(overcast ? 0 : 0.24F * std::clamp(height / 6, 0.0F, 1.0F));
}

populace_environment in_steady_light(populace_environment now) {
    now.time = 12 * tools::hour;
    now.weather = now.season = "";
    now.light = 1;
    now.sun_angle = 50;
    return now;
}

Colour Sky::colour_of(Look look) const {
    constexpr std::array<std::uint32_t, 4> grasses{0x86B45C, 0x7AA850, 0xA3A257, 0x8E9878};
    constexpr std::array<std::uint32_t, 4> crops{0x8C7048, 0xD2B65A, 0xB08F52, 0x7A6650};
    const Colour grass = rgb(grasses.at(static_cast<std::size_t>(season)));
    const float wet = rain ? 0.88F : 1;
    switch (look) {
    case Look::town: return dusted(mix(grass, rgb(0xB4B0A0), 0.45F));
    case Look::grass: return dusted(mix(grass, rgb(0xB0D070), 0.3F));
    case Look::park:
    case Look::orchard: return dusted(mix(grass, rgb(0x70B050), 0.4F));
    case Look::forest: return dusted(mix(grass, rgb(0x35603C), 0.6F), 0.85F);
    case Look::field: return dusted(rgb(crops.at(static_cast<std::size_t>(season))));
    case Look::earth: return dusted(rgb(0xC0A476) * wet, 0.55F);
    case Look::sand: return dusted(rgb(0xE2D2A0) * wet);
    case Look::wall: return dusted(rgb(0x8F9488), 0.7F);
    case Look::hedge: return dusted(rgb(0x3E7440), 0.7F);
    case Look::fence: return rgb(0x5C564E);
    case Look::rails: return dusted(rgb(0x9C948A) * wet, 0.6F);
    case Look::rock: return dusted(rgb(0x8A8580) * wet, 0.6F);
    case Look::hills: return dusted(mix(grass, rgb(0xBCB484), 0.6F));
    case Look::woodland: return dusted(mix(grass, rgb(0x40703C), 0.55F), 0.9F);
    case Look::heath: return dusted(mix(grass, rgb(0x9C8480), 0.55F));
    case Look::ford: return mix(colour_of(Look::water), colour_of(Look::sand), 0.45F);
    case Look::water: return mix(rgb(0x4E94BE), rgb(0xA9CBE0), snow_cover);
    case Look::planks: return dusted(rgb(0xA87E52) * wet, 0.4F);
    case Look::market:
    case Look::courtyard:
    case Look::paving: return dusted(rgb(0xCFC8B8) * wet, 0.5F);
    case Look::road: return dusted(rgb(0x8E9096) * wet, 0.4F);
    default: return dusted(grass);
    }
}

Colour Sky::foliage(float luck) const {
    switch (season) {
    case Season::spring: return luck > 0.93F ? rgb(0xEBC4D2) : mix(rgb(0x4F9446), rgb(0x7DB450), luck);
    case Season::autumn: return pick(std::array<std::uint32_t, 4>{0xC9772E, 0xD9A238, 0xA84A2C, 0x8A9440}, luck);
    case Season::winter: return mix(rgb(0x8C8478), rgb(0xA09C94), luck);
    default: return mix(rgb(0x3A7C3E), rgb(0x5E9A44), luck);
    }
}

} // namespace populace::viewer
