// Gathers the objects that the readers of each format find into one map.
#pragma once

#include "import/osm/file.hpp"

#include <array>
#include <stdexcept>

namespace populace::tools {

/// A fault in one object of a map. The reader catches it and adds the object's place in the file.
struct BadOsmObject : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// One copy of a node, way or relation. A file may have several copies of an object, each with only some of its parts.
struct OsmObject {
    enum class Type : std::uint8_t { node, way, relation };
    /// A node of a way. Overpass leaves out the id in a relation's members, and the location outside a clipping box.
    struct Point {
        std::optional<std::int64_t> id{};
        std::optional<OsmData::Location> location{};
    };
    /// A way in a relation.
    struct Member {
        std::optional<std::int64_t> id{};
        bool inner = false;
        std::vector<Point> points{};
    };

    Type type = Type::node;
    std::optional<std::int64_t> id{};
    std::int64_t version = 0; ///< 0 if the file does not say.
    bool deleted = false;
    OsmData::Tags tags{};
    std::optional<OsmData::Location> location{};
    std::optional<OsmData::Box> box{};
    std::vector<Point> points{};
    std::vector<Member> members{};
};

/// Returns the type named "node", "way" or "relation".
std::optional<OsmObject::Type> osm_type_of(std::string_view name);
/// Rounds to OpenStreetMap's seven decimals. Throws BadOsmObject if the point is not on the globe.
OsmData::Location osm_location(double longitude, double latitude);

/// The newest version of an object replaces older ones. Copies of the same or an unknown version complete each other.
class OsmCollector {
public:
    explicit OsmCollector(std::string path) : path_(std::move(path)) {}

    void add(OsmObject object);
    /// Takes a message from the server, which counts only if it reports an error.
    void add_remark(std::string_view text);
    /// Returns an id for an object that has none.
    std::int64_t fresh_id() { return --last_fresh_; }
    OsmData finish() &&;

private:
    struct Edition {
        std::int64_t version = 0;
        bool deleted = false;
    };

    /// Returns whether this copy counts, after forgetting the copies that it supersedes.
    bool admit(const OsmObject& object);
    void add_way(OsmObject& object);
    void add_relation(OsmObject& object);
    std::int64_t node_for(const OsmObject::Point& point);
    void merge_nodes(std::vector<std::int64_t>& own, std::vector<std::int64_t> other);
    void join_at_equal_coordinates();

    std::string path_;
    OsmData data_;
    std::array<std::unordered_map<std::int64_t, Edition>, 3> editions_; ///< For each type of object.
    std::int64_t last_fresh_ = 0;
    bool has_bare_points_ = false;
};

} // namespace populace::tools
