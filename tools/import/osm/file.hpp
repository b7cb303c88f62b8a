// Reads an OpenStreetMap file into memory.
#pragma once

#include "common/files.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace populace::tools {

/// The contents of an OpenStreetMap file. Objects are sorted by id, so their order in the file does not matter.
struct OsmData {
    struct Tags {
        std::map<std::string, std::string, std::less<>> all;
        /// Returns a tag's value, or empty text if the tag is absent.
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
        std::vector<std::int64_t> outer; ///< The ids of ways.
        std::vector<std::int64_t> inner;
        Tags tags;
    };

    std::unordered_map<std::int64_t, Location> locations;
    std::map<std::int64_t, Tags> tagged_nodes;
    std::map<std::int64_t, Way> ways;
    std::map<std::int64_t, Multipolygon> multipolygons;
};

/// Reads XML (plain, gzip or bzip2) or PBF, detecting the format by content. Throws Failure.
OsmData read_osm(File file);
/// Returns whether the file starts like an OpenStreetMap file.
bool looks_like_osm(std::string_view bytes);

} // namespace populace::tools
