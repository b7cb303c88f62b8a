#pragma once

#include "common/files.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace populace::tools {

/// The contents of an OpenStreetMap file. Ordered by id, so the file's own order does not matter.
struct OsmData {
    struct Tags {
        std::map<std::string, std::string, std::less<>> all;
        /// Empty if the tag is absent.
        std::string_view operator[](std::string_view key) const {
            const auto found = all.find(key);
            return found == all.end() ? std::string_view() : found->second;
        }
    };
    struct Location {
        double longitude;
        double latitude;
    };
    struct Way {
        std::vector<std::int64_t> nodes;
        Tags tags;
    };
    struct Multipolygon {
        std::vector<std::int64_t> outer; ///< Ways.
        std::vector<std::int64_t> inner;
        Tags tags;
    };

    std::unordered_map<std::int64_t, Location> locations;
    std::map<std::int64_t, Tags> tagged_nodes;
    std::map<std::int64_t, Way> ways;
    std::map<std::int64_t, Multipolygon> multipolygons;
};

/// XML (plain, gzip or bzip2) or PBF, told apart by content. Throws Failure.
OsmData read_osm(File file);
/// By its first bytes.
bool looks_like_osm(std::string_view bytes);

} // namespace populace::tools
