#pragma once

#include "model/content.hpp"

/// What any code may know of posts.
namespace populace::posts {

/// Each post at each of its places, sorted. `Posts::post_instances` has a row for each.
inline std::vector<Site> post_sites(const Content& content, const Map& map) {
    std::vector<Site> sites;
    for (std::size_t row = 0; row < content.posts.size(); ++row) {
        map.add_sites(row, content.posts[row].at, sites);
    }
    return sites;
}

} // namespace populace::posts
