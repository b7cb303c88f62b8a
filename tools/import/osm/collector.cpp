// Merges the copies and versions of each object, and gives ids to points that have only coordinates.
#include "import/osm/collector.hpp"

#include "import/osm/size.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <limits>

namespace populace::tools {
namespace {

constexpr double steps_per_degree = 1e7;
constexpr std::size_t longest_tag = 1024; // bytes
/// Stands in a way for a point that has neither an id nor a location.
constexpr std::int64_t absent_node = std::numeric_limits<std::int64_t>::min();

/// Returns the id of a bare point, which is one with coordinates alone. These ids are far below any in a file.
std::int64_t bare_id(OsmData::Location location) {
    constexpr std::int64_t columns = 3'600'000'001;
    const std::int64_t row = std::llround((location.latitude + 90) * steps_per_degree);
    const std::int64_t column = std::llround((location.longitude + 180) * steps_per_degree);
    return absent_node + 1 + (row * columns) + column;
}

bool is_bare(std::int64_t node) { return node <= bare_id({180, 90}); }

void merge_tags(OsmData::Tags& own, OsmData::Tags& other) {
    other.all.merge(own.all);
    own = std::move(other);
}

/// Keeps bounds rather than a centre.
void merge_box(std::optional<OsmData::Box>& own, const std::optional<OsmData::Box>& other) {
    if (other && (!own || own->low.latitude == own->high.latitude)) {
        own = other;
    }
}

} // namespace

std::optional<OsmObject::Type> osm_type_of(std::string_view name) {
    if (name == "node") {
        return OsmObject::Type::node;
    }
    if (name == "way") {
        return OsmObject::Type::way;
    }
    return name == "relation" ? std::optional(OsmObject::Type::relation) : std::nullopt;
}

OsmData::Location osm_location(double longitude, double latitude) {
    if (std::abs(longitude) > 180 || std::abs(latitude) > 90) {
        throw BadOsmObject(fmt::format(
            "longitude {}, latitude {} is not on the globe; export the map in degrees (WGS 84)", longitude, latitude));
    }
    return {std::round(longitude * steps_per_degree) / steps_per_degree,
            std::round(latitude * steps_per_degree) / steps_per_degree};
}

void OsmCollector::add(OsmObject object) {
    if (!object.id) {
        object.id = fresh_id();
    }
    if (!admit(object)) {
        return;
    }
    std::erase_if(object.tags.all, [](const auto& tag) { return tag.second.empty(); });
    if (const std::size_t dropped =
            std::erase_if(object.tags.all, [](const auto& tag) { return tag.second.size() > longest_tag; })) {
        data_.skipped["tags that are longer than OpenStreetMap allows"] += dropped;
    }
    if (object.type == OsmObject::Type::way) {
        add_way(object);
    } else if (object.type == OsmObject::Type::relation) {
        add_relation(object);
    } else {
        if (object.location) {
            data_.locations[*object.id] = *object.location;
        }
        if (!object.tags.all.empty()) {
            merge_tags(data_.tagged_nodes[*object.id], object.tags);
        }
    }
    check_osm_count(path_, data_.locations.size() + data_.ways.size() + data_.multipolygons.size());
}

void OsmCollector::add_remark(std::string_view text) {
    constexpr std::size_t longest = 200;
    if (data_.server_error.empty() && small_letters(std::string(text)).find("error") != std::string::npos) {
        data_.server_error = trimmed(text).substr(0, longest);
        std::ranges::replace_if(
            data_.server_error, [](unsigned char c) { return c < ' '; }, ' ');
    }
}

bool OsmCollector::admit(const OsmObject& object) {
    auto& editions = editions_.at(static_cast<std::size_t>(object.type));
    const std::int64_t id = *object.id;
    const auto found = editions.find(id);
    const Edition known = found == editions.end() ? Edition{} : found->second;
    const bool comparable = known.version > 0 && object.version > 0;
    const bool newer = comparable && object.version > known.version;
    if (!newer && (known.deleted || (comparable && object.version < known.version))) {
        return false;
    }
    if (object.version > 0 || object.deleted) {
        editions[id] = {std::max(object.version, known.version), object.deleted};
    }
    if (newer || object.deleted) {
        switch (object.type) {
        case OsmObject::Type::node:
            data_.locations.erase(id);
            data_.tagged_nodes.erase(id);
            break;
        case OsmObject::Type::way: data_.ways.erase(id); break;
        case OsmObject::Type::relation: data_.multipolygons.erase(id); break;
        }
    }
    return !object.deleted;
}

void OsmCollector::add_way(OsmObject& object) {
    std::vector<std::int64_t> nodes(object.points.size());
    std::ranges::transform(object.points, nodes.begin(), [this](const auto& point) { return node_for(point); });
    OsmData::Way& way = data_.ways[*object.id];
    merge_nodes(way.nodes, std::move(nodes));
    merge_tags(way.tags, object.tags);
    merge_box(way.box, object.box);
}

void OsmCollector::add_relation(OsmObject& object) {
    // A copy without tags may yet turn out to be a multipolygon.
    if (!object.tags.all.empty() && object.tags["type"] != "multipolygon") {
        return;
    }
    OsmData::Multipolygon& polygon = data_.multipolygons[*object.id];
    merge_tags(polygon.tags, object.tags);
    merge_box(polygon.box, object.box);
    if (!object.members.empty()) {
        polygon.outer.clear();
        polygon.inner.clear();
    }
    for (OsmObject::Member& member : object.members) {
        const std::int64_t id = member.id ? *member.id : fresh_id();
        (member.inner ? polygon.inner : polygon.outer).push_back(id);
        if (!member.points.empty()) {
            add({.type = OsmObject::Type::way, .id = id, .points = std::move(member.points)});
        }
    }
}

std::int64_t OsmCollector::node_for(const OsmObject::Point& point) {
    if (!point.location) {
        return point.id.value_or(absent_node);
    }
    has_bare_points_ = has_bare_points_ || !point.id;
    const std::int64_t id = point.id.value_or(bare_id(*point.location));
    data_.locations.try_emplace(id, *point.location);
    return id;
}

void OsmCollector::merge_nodes(std::vector<std::int64_t>& own, std::vector<std::int64_t> other) {
    if (own.size() != other.size()) {
        if (own.empty() || (!other.empty() && !is_bare(other.front()))) {
            own = std::move(other);
        }
        return;
    }
    // One copy may have the ids and the other the coordinates.
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (own[i] == absent_node || !is_bare(other[i])) {
            std::swap(own[i], other[i]);
        }
        if (const auto bare = data_.locations.find(other[i]); is_bare(other[i]) && bare != data_.locations.end()) {
            const OsmData::Location location = bare->second;
            data_.locations.try_emplace(own[i], location);
        }
    }
}

/// Replaces each bare point by the file's own node at the same coordinates, such as a gate or a junction with a way
/// that has ids. Of several such nodes, a tagged one is taken first, and then the lowest id.
void OsmCollector::join_at_equal_coordinates() {
    const auto rank = [this](std::int64_t id) { return std::pair(!data_.tagged_nodes.contains(id), id); };
    std::unordered_map<std::int64_t, std::int64_t> named;
    for (const auto& [id, location] : data_.locations) {
        if (!is_bare(id) && data_.locations.contains(bare_id(location))) {
            std::int64_t& best = named.try_emplace(bare_id(location), id).first->second;
            best = std::min(rank(best), rank(id)).second;
        }
    }
    for (auto& [id, way] : data_.ways) {
        for (std::int64_t& node : way.nodes) {
            if (const auto found = named.find(node); found != named.end()) {
                node = found->second;
            }
        }
    }
}

OsmData OsmCollector::finish() && {
    std::erase_if(data_.multipolygons, [](const auto& polygon) { return polygon.second.tags.all.empty(); });
    if (const std::size_t lost = std::erase_if(
            data_.tagged_nodes, [this](const auto& node) { return !data_.locations.contains(node.first); })) {
        data_.skipped["nodes whose position the file lacks"] = lost;
    }
    if (has_bare_points_) {
        join_at_equal_coordinates();
    }
    return std::move(data_);
}

} // namespace populace::tools
