// Reads an OpenStreetMap file into memory.
#pragma once

#include "common/files.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace populace::tools {

/// The contents of an OpenStreetMap file. Objects are sorted by id, so their order in the file does not matter.
/// Points that the file gives without ids get negative ones, which are equal where the coordinates are.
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
    /// The bounds that Overpass gives for an object. Both corners are the same if it gives only the centre.
    struct Box {
        Location low;
        Location high;
    };
    struct Way {
        std::vector<std::int64_t> nodes;
        Tags tags;
        std::optional<Box> box{};
    };
    struct Multipolygon {
        std::vector<std::int64_t> outer; ///< The ids of ways.
        std::vector<std::int64_t> inner;
        Tags tags;
        std::optional<Box> box{};
    };

    std::unordered_map<std::int64_t, Location> locations;
    std::map<std::int64_t, Tags> tagged_nodes;
    std::map<std::int64_t, Way> ways;
    std::map<std::int64_t, Multipolygon> multipolygons;
    /// The error that made the server stop before the map was whole, or empty text.
    std::string server_error;
    /// What the file has that could not be used, with counts.
    std::map<std::string, std::size_t> skipped;
};

/// Reads XML, JSON, GeoJSON or PBF, plain or packed by gzip or bzip2, detecting the format by content. Throws Failure.
OsmData read_osm(File file);
/// Returns whether the file is one that `read_osm` reads, or one that it can refuse with useful advice.
bool looks_like_osm(const File& file);

} // namespace populace::tools
