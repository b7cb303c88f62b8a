// The viewer's colour type, and the colours that its painters share.
#pragma once

#include <algorithm>
#include <cstdint>

namespace populace::viewer {

/// An RGBA colour, with each channel from 0 to 1.
struct Colour {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    constexpr Colour operator*(float light) const { return {r * light, g * light, b * light, a}; }
    constexpr Colour faded(float opacity) const { return {r, g, b, a * opacity}; }
};

constexpr Colour rgb(std::uint32_t hex) {
    const auto part = [hex](unsigned shift) { return static_cast<float>((hex >> shift) & 0xFFU) / 255; };
    return {part(16), part(8), part(0)};
}

inline Colour mix(Colour from, Colour to, float share) {
    const auto part = [t = std::clamp(share, 0.0F, 1.0F)](float a, float b) { return a + ((b - a) * t); };
    return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a)};
}

/// Picks a colour from a palette, given a random number from 0 to under 1.
template <class Colours> Colour pick(const Colours& colours, float share) {
    return rgb(colours.at(static_cast<std::size_t>(share * static_cast<float>(colours.size())) % colours.size()));
}

constexpr Colour white = rgb(0xFFFFFF);
constexpr Colour ink = rgb(0x1A1C24);
constexpr Colour timber = rgb(0x6B4A32);
constexpr Colour flame = rgb(0xFFC866);

} // namespace populace::viewer
