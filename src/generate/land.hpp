// What the generators of `[wilds]` share: drawing shapes on the grid, and adding numbered places.
#pragma once

#include "model/content.hpp"

namespace populace::generate {

/// Writes to the map of one world.
class LandWriter {
public:
    LandWriter(const Content& content, Map& into)
        : map(into), seed(content.seed), first_scenery(into.scenery.size()), made_(into.kinds.size()) {}

    /// Blocks each cell whose middle is within the convex outline, which runs from +x toward +y. With `low`, people can
    /// see over those cells.
    void block(std::span<const Point> outline, bool low);
    /// Adds scenery, unless `look` is empty.
    void draw(const std::string& name, const std::string& look, std::vector<Point> outline);
    /// Adds a place at the centre of the point's cell. Returns false if the cell is blocked or the point is off the
    /// grid.
    bool add_place(const Patch::Site& wanted, Point point);
    /// Blocks, draws and gives its places to one patch.
    void lay_patch(const Patch& patch, const Blob& blob, Random& random);

    Map& map;
    const std::uint64_t seed;
    const std::size_t first_scenery; ///< The row after the scenery of the world files.

private:
    void fill(const Patch& patch, const Blob& blob, Random& random);

    std::vector<std::size_t> made_; ///< How many places of each kind there are, to number their names.
};

/// Returns that many points round the blob's edge.
std::vector<Point> outline_of(const Blob& blob, int corners);

} // namespace populace::generate
