// Read-only questions about where a new place could go.
#pragma once

#include "model/facts.hpp"

namespace populace::nav {
class Navigator;
} // namespace populace::nav

namespace populace::sites {

struct Choice {
    const Siting* siting = nullptr; ///< Null if no site was found.
    Point position{};
    bool is_wanted = false; ///< Some kind was `wanted`, whether or not it has a site.
};

/// Returns the best site for the first of the sitings (rows of `Content::sitings`) that is wanted and has one, near the
/// place of `facts` or else the person. The points are the same all day, so a choice and its deed agree. With a
/// `navigator`, ground that cannot be walked to is left out too.
Choice choose_site(const WorldFacts& facts, std::span<const std::size_t> sitings,
                   const nav::Navigator* navigator = nullptr);

/// Returns the metres to the nearest place of the kind other than `except`, and at most `farthest`.
double metres_to(const WorldFacts& facts, Point from, KindId kind, PlaceId except = {});
constexpr float farthest = 1000;

} // namespace populace::sites
