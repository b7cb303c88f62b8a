// The mouth of a dead end is an articulation point of the graph of polygons, as Hopcroft and Tarjan's search finds
// them. A part with a gate is no dead end, since a walk may leave it by a lane or a link.

#include "nav/dead_ends.hpp"

namespace populace::nav {

void DeadEnds::enter(const Mesh& mesh, PolygonId id) {
    rows_[id].number = ++numbered_;
    path_.push_back({id, 0, mesh[id].gates.empty() ? numbered_ : 0});
}

void DeadEnds::leave(const Mesh& mesh) {
    const Step done = path_.back();
    path_.pop_back();
    if (path_.empty()) {
        return;
    }
    Step& parent = path_.back();
    parent.lowest = std::min(parent.lowest, done.lowest);
    if (done.lowest < rows_[parent.polygon].number) {
        return;
    }
    const std::uint32_t first = rows_[done.polygon].number;
    for (const Portal& portal : mesh[parent.polygon].portals) {
        if (Row& row = rows_[portal.to]; row.number >= first) {
            row = {row.number, parent.polygon, first, numbered_ + 1 - first};
        }
    }
}

void DeadEnds::tend(const Mesh& mesh, std::size_t steps) {
    if (!std::exchange(is_begun_, true)) {
        rows_.clear();
        path_.clear();
        numbered_ = 0;
        next_root_ = 0;
    }
    for (; steps > 0 && !is_known_; --steps) {
        if (rows_.size() < mesh.rows()) {
            rows_.resize(std::min(rows_.size() + 16, mesh.rows()));
        } else if (!path_.empty() && path_.back().next_portal == mesh[path_.back().polygon].portals.size()) {
            leave(mesh);
        } else if (!path_.empty()) {
            Step& step = path_.back();
            if (const PolygonId to = mesh[step.polygon].portals[step.next_portal++].to; rows_[to].number != 0) {
                step.lowest = std::min(step.lowest, rows_[to].number);
            } else if (mesh[to].walkable) {
                enter(mesh, to);
            }
        } else if (const PolygonId root(next_root_++); root.index == mesh.rows()) {
            is_known_ = true;
        } else if (rows_[root].number == 0 && mesh[root].walkable) {
            enter(mesh, root);
        }
    }
}

} // namespace populace::nav
