// Read-only questions about posts (jobs that are manned in shifts), which any code may ask.

#pragma once

#include "model/content.hpp"

namespace populace::posts {

/// Returns a site for each post at each of its places, sorted by post and then by place. `Posts::post_instances` has a
/// row for each, in the same order.
inline std::vector<Site> post_sites(const Content& content, const Map& map) {
    std::vector<Site> sites;
    for (std::size_t row = 0; row < content.posts.size(); ++row) {
        map.add_sites(row, content.posts[row].at, sites);
    }
    return sites;
}

} // namespace populace::posts
