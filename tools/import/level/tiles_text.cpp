// Each square that has triangles of its own is a tile. Sight is tested against occluders only on a tile that has some,
// so the squares that lie on larger triangles share one tile with those.
#include "import/level/tiles_text.hpp"

#include <fmt/format.h>

namespace populace::tools::level {
namespace {

class TileWriter {
public:
    void add(const Polygon& polygon, const std::map<std::size_t, std::string>& areas) {
        std::string keys = polygon.building ? fmt::format(", area = {}", toml_text(areas.at(*polygon.building))) : "";
        const std::string corners = indexes_of(polygon.corners);
        if (polygon.heights.size() > 1 && polygon.box.size().z > 0.02) {
            std::vector<std::string> heights;
            std::ranges::transform(polygon.heights, std::back_inserter(heights),
                                   [this](const Corners& each) { return indexes_of(each); });
            keys += fmt::format(", heights = [{}]", fmt::join(heights, ", "));
        }
        polygons_ += keys.empty() ? fmt::format("  [{}],\n", corners)
                                  : fmt::format("  {{ corners = [{}]{} }},\n", corners, keys);
    }

    void add(const Triangle& triangle) {
        occluders_ += fmt::format("{}{},", occluder_count_++ % 8 == 0 ? "\n  " : " ", indexes_of(triangle.corners));
    }
    bool has_occluders() const { return occluder_count_ > 0; }

    std::string text(const std::string& key) const {
        return numbers_.empty()
                   ? ""
                   : fmt::format(
                         "\n[tiles.{}]\nclearance = {}\nvertices = [{}\n]\npolygons = [\n{}]\noccluders = [{}\n]\n",
                         key, baked_clearance, vertices_, polygons_, occluders_);
    }

private:
    std::string indexes_of(std::span<const Vec> points) {
        std::vector<std::size_t> indexes;
        for (const Vec point : points) {
            const auto [known, fresh] = numbers_.try_emplace(point, numbers_.size());
            vertices_ += fresh ? fmt::format("{}{},", known->second % 4 == 0 ? "\n  " : " ", point_text(point)) : "";
            indexes.push_back(known->second);
        }
        return fmt::format("{}", fmt::join(indexes, ", "));
    }

    std::map<Vec, std::size_t> numbers_;
    std::string vertices_;
    std::string polygons_;
    std::string occluders_;
    std::size_t occluder_count_ = 0;
};

} // namespace

std::string tiles_text(const Parts& parts, std::span<const Triangle> triangles,
                       const std::map<std::size_t, std::string>& areas) {
    std::map<Square, TileWriter> tiles;
    TileWriter open;
    for (const Triangle& triangle : triangles) {
        const Box box = box_of(triangle.corners);
        (box.width() > square_side ? open : tiles[square_at(box.foot())]).add(triangle);
    }
    std::string text;
    std::map<std::size_t, double> floors;
    const std::vector<Polygon>& polygons = parts.ground().polygons;
    for (std::size_t row = 0; row < polygons.size(); ++row) {
        const Polygon& polygon = polygons[row];
        if (polygon.building) {
            double& floor = floors.try_emplace(*polygon.building, HUGE_VAL).first->second;
            floor = std::min(floor, polygon.box.low.z);
        }
        if (parts.area_of(parts.part_of(row)) < least_part) {
            continue;
        }
        if (const auto own = tiles.find(polygon.square); own != tiles.end()) {
            own->second.add(polygon, areas);
        } else {
            open.add(polygon, areas);
            if (!open.has_occluders()) {
                open.add(triangles.front());
            }
        }
    }
    for (const auto& [building, z] : floors) {
        text +=
            fmt::format("{}{} = {{ z = {} }}\n", text.empty() ? "\n[areas]\n" : "", toml_key(areas.at(building)), z);
    }
    for (const auto& [square, tile] : tiles) {
        text += tile.text(fmt::format("level_{}_{}", square.first, square.second));
    }
    return text + open.text("level");
}

} // namespace populace::tools::level
