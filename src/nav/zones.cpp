// Keeps the zones right as the ground is edited. An edit can split or join zones only where it touches them, so a
// breadth-first flood starts from each such place. Floods that meet become one. A flood that runs out has found a whole
// zone, and once only one is left, all that it has yet to reach must belong to it.

#include "nav/zones.hpp"

#include "nav/ground.hpp"

#include <numeric>

namespace populace::nav {

/// While the floods run, a vertex that has been reached carries `reached` plus the number of its flood.
class Zones::Flood {
public:
    Flood(Zones& zones, Ground& ground) : zones_(zones), ground_(ground), floods_(zones.floods_), queue_(zones.queue_) {
        floods_.clear();
        queue_.clear();
    }

    void run(std::span<const Vertex> seeds) {
        for (const Vertex seed : seeds) {
            if (!is_reached(zones_.label_of(ground_, seed))) {
                const auto row = static_cast<std::uint32_t>(floods_.size());
                floods_.push_back({row});
                reach(seed, row);
            }
        }
        std::size_t growing = floods_.size();
        for (std::size_t next = 0; next < queue_.size() && (growing > 1 || next < floods_.size()); ++next) {
            const Vertex vertex = queue_[next].first;
            const std::uint32_t own = flood_of(vertex);
            zones_.each_neighbour(ground_, vertex, [&](Vertex other) {
                if (!is_reached(zones_.label_of(ground_, other))) {
                    reach(other, own);
                } else if (const std::uint32_t theirs = flood_of(other); theirs != own) {
                    growing -= floods_[theirs].waiting > 0 ? 1U : 0U;
                    floods_[own].waiting += std::exchange(floods_[theirs].waiting, 0);
                    floods_[theirs].parent = own;
                }
            });
            growing -= --floods_[own].waiting == 0 ? 1U : 0U;
        }
        settle();
    }

private:
    static constexpr std::uint32_t reached = 1U << 31U;

    static bool is_reached(std::uint32_t label) { return label >= reached && label != no_zone; }

    void reach(Vertex vertex, std::uint32_t flood) {
        queue_.emplace_back(vertex, std::exchange(zones_.label_of(ground_, vertex), reached + flood));
        ++floods_[flood].waiting;
    }

    std::uint32_t flood_of(Vertex vertex) {
        std::uint32_t row = zones_.label_of(ground_, vertex) - reached;
        while (floods_[row].parent != row) {
            row = floods_[row].parent = floods_[floods_[row].parent].parent;
        }
        return row;
    }

    /// The flood that is still growing takes over the zones that it has met. Each of the others is a new zone.
    void settle() {
        for (const auto& [vertex, before] : queue_) {
            if (Part& flood = floods_[flood_of(vertex)]; flood.waiting > 0 && before != no_zone) {
                flood.zone = zones_.merge(flood.zone == no_zone ? before : flood.zone, before);
            }
        }
        for (const auto& [vertex, before] : queue_) {
            Part& flood = floods_[flood_of(vertex)];
            if (flood.zone == no_zone) {
                flood.zone = zones_.parents_.emplace_back(static_cast<std::uint32_t>(zones_.parents_.size()));
                zones_.ranks_.push_back(0);
            }
            zones_.label_of(ground_, vertex) = flood.zone;
        }
    }

    Zones& zones_;
    Ground& ground_;
    std::vector<Part>& floods_;
    std::vector<std::pair<Vertex, std::uint32_t>>& queue_;
};

CellRange Zones::cells_of(const CellLayer& layer, std::uint32_t chunk) const {
    const Cell low{static_cast<std::int32_t>(chunk) % columns_ * chunk_side,
                   static_cast<std::int32_t>(chunk) / columns_ * chunk_side};
    return {low,
            {std::min(low.x + chunk_side, static_cast<std::int32_t>(layer.grid().columns)) - 1,
             std::min(low.y + chunk_side, static_cast<std::int32_t>(layer.grid().rows())) - 1}};
}

Vertex Zones::region_of(Cell cell) const {
    const auto chunk = static_cast<std::uint32_t>((cell.y / chunk_side * columns_) + (cell.x / chunk_side));
    const auto within = static_cast<std::uint32_t>((cell.y % chunk_side * chunk_side) + (cell.x % chunk_side));
    return {Vertex::Kind::cells, (chunk * regions_a_chunk) + regions_[(chunk * chunk_side * chunk_side) + within]};
}

void Zones::label_chunk(const CellLayer& layer, std::uint32_t chunk) {
    constexpr std::size_t cells = std::size_t{chunk_side} * chunk_side;
    constexpr std::uint8_t unlabelled = closed - 1;
    const CellRange range = cells_of(layer, chunk);
    const std::span labels = std::span(regions_).subspan(chunk * cells, cells);
    std::ranges::fill(labels, closed);
    range.each([&](Cell cell) {
        labels[static_cast<std::size_t>(((cell.y - range.low.y) * chunk_side) + cell.x - range.low.x)] =
            layer.is_open(cell) ? unlabelled : closed;
    });
    std::uint8_t regions = 0;
    std::array<std::uint8_t, cells> pending{};
    std::size_t count = 0;
    const auto reach = [&](bool is_in_chunk, std::size_t cell) {
        if (is_in_chunk && labels[cell] == unlabelled) {
            labels[cell] = regions;
            pending[count++] = static_cast<std::uint8_t>(cell);
        }
    };
    for (std::size_t seed = 0; seed < cells; ++seed) {
        reach(true, seed);
        const bool is_new = count > 0;
        while (count > 0) {
            const std::size_t cell = pending[--count];
            reach(cell % chunk_side > 0, cell - 1);
            reach(cell % chunk_side < chunk_side - 1, cell + 1);
            reach(cell >= chunk_side, cell - chunk_side);
            reach(cell < cells - chunk_side, cell + chunk_side);
        }
        if (is_new) {
            ++regions;
        }
    }
    region_zones_[chunk].reserve(6);
    region_zones_[chunk].assign(regions, no_zone);
}

void Zones::find_regions(const Ground& ground, const Bounds& box, std::vector<Vertex>& seeds) {
    const CellLayer& layer = ground.layers.front();
    const auto chunks_for = [](std::size_t cells) { return (cells + chunk_side - 1) / chunk_side; };
    columns_ = static_cast<std::int32_t>(chunks_for(layer.grid().columns));
    region_zones_.resize(chunks_for(layer.grid().columns) * chunks_for(layer.grid().rows()));
    regions_.resize(region_zones_.size() * chunk_side * chunk_side);
    const CellRange cells = layer.cells_under(box);
    const CellRange chunks{{cells.low.x / chunk_side, cells.low.y / chunk_side},
                           {cells.high.x / chunk_side, cells.high.y / chunk_side}};
    chunks.each([&](Cell chunk) { label_chunk(layer, static_cast<std::uint32_t>((chunk.y * columns_) + chunk.x)); });
    const auto rows = static_cast<std::int32_t>(region_zones_.size()) / columns_;
    const CellRange around{{std::max(chunks.low.x - 1, 0), std::max(chunks.low.y - 1, 0)},
                           {std::min(chunks.high.x + 1, columns_ - 1), std::min(chunks.high.y + 1, rows - 1)}};
    around.each([&](Cell at) {
        const auto chunk = static_cast<std::uint32_t>((at.y * columns_) + at.x);
        seeds.emplace_back(Vertex::Kind::cells, chunk * regions_a_chunk);
        layer.each_gate_in(cells_of(layer, chunk), [&seeds](Cell /*cell*/, NodeId node) { seeds.emplace_back(node); });
    });
}

std::uint32_t& Zones::label_of(Ground& ground, Vertex vertex) {
    switch (vertex.kind()) {
    case Vertex::Kind::node: return ground.graph.node(NodeId(vertex.row())).zone;
    case Vertex::Kind::polygon: return ground.mesh[PolygonId(vertex.row())].zone;
    default: return region_zones_[vertex.row() / regions_a_chunk][vertex.row() % regions_a_chunk];
    }
}

std::uint32_t Zones::zone_of(const Ground& ground, Vertex vertex) const {
    switch (vertex.kind()) {
    case Vertex::Kind::node: return root_of(ground.graph.nodes()[NodeId(vertex.row())].zone);
    case Vertex::Kind::polygon: return root_of(ground.mesh[PolygonId(vertex.row())].zone);
    default: return root_of(region_zones_[vertex.row() / regions_a_chunk][vertex.row() % regions_a_chunk]);
    }
}

void Zones::each_neighbour(const Ground& ground, Vertex vertex, const auto& visit) const {
    if (vertex.kind() == Vertex::Kind::node) {
        const NodeId node(vertex.row());
        for (const Link& link : ground.graph.links(node)) {
            if (ground.graph.edges()[link.edge].kind != Edge::Kind::doorway) {
                visit(Vertex(link.node));
            }
        }
        if (const PolygonId polygon = ground.graph.nodes()[node].polygon) {
            visit(Vertex(polygon));
        }
        if (const std::optional<Cell> cell =
                ground.layers.empty() ? std::nullopt : ground.layers.front().cell_of_gate(node)) {
            visit(region_of(*cell));
        }
    } else if (vertex.kind() == Vertex::Kind::polygon) {
        const Polygon& polygon = ground.mesh[PolygonId(vertex.row())];
        for (const Portal& portal : polygon.portals) {
            if (portal.door == no_door && polygon.walkable && ground.mesh[portal.to].walkable) {
                visit(Vertex(portal.to));
            }
        }
        std::ranges::for_each(polygon.gates, [&visit](NodeId node) { visit(Vertex(node)); });
    } else {
        each_beside_region(ground.layers.front(), vertex, visit);
    }
}

void Zones::each_beside_region(const CellLayer& layer, Vertex region, const auto& visit) const {
    const CellRange range = cells_of(layer, region.row() / regions_a_chunk);
    const auto cross = [&](Cell inside, Cell outside) {
        if (layer.is_open(inside) && layer.is_open(outside) && region_of(inside).bits == region.bits) {
            visit(region_of(outside));
        }
    };
    for (std::int32_t x = range.low.x; x <= range.high.x; ++x) {
        cross({x, range.low.y}, {x, range.low.y - 1});
        cross({x, range.high.y}, {x, range.high.y + 1});
    }
    for (std::int32_t y = range.low.y; y <= range.high.y; ++y) {
        cross({range.low.x, y}, {range.low.x - 1, y});
        cross({range.high.x, y}, {range.high.x + 1, y});
    }
    layer.each_gate_in(range, [&](Cell cell, NodeId node) {
        if (region_of(cell).bits == region.bits) {
            visit(Vertex(node));
        }
    });
}

std::uint32_t Zones::root_of(std::uint32_t label) const {
    while (parents_[label] != label) {
        label = parents_[label];
    }
    return label;
}

std::uint32_t Zones::merge(std::uint32_t first, std::uint32_t second) {
    first = root_of(first);
    second = root_of(second);
    if (ranks_[first] < ranks_[second]) {
        std::swap(first, second);
    }
    if (first != second && ranks_[first] == ranks_[second]) {
        ++ranks_[first];
    }
    return parents_[second] = first;
}

void Zones::update(Ground& ground, std::span<const Vertex> seeds) {
    // A seed on the grid stands for all the regions of its chunk. Seeds that the edit has since removed are left out.
    present_.clear();
    for (const Vertex seed : seeds) {
        if (seed.kind() == Vertex::Kind::cells) {
            const std::uint32_t chunk = seed.row() / regions_a_chunk;
            for (std::uint32_t region = 0; region < region_zones_[chunk].size(); ++region) {
                present_.emplace_back(Vertex::Kind::cells, (chunk * regions_a_chunk) + region);
            }
        } else if (seed.kind() == Vertex::Kind::node ? ground.graph.nodes()[NodeId(seed.row())].links > 0
                                                     : !ground.mesh[PolygonId(seed.row())].corners.empty()) {
            present_.push_back(seed);
        }
    }
    Flood(*this, ground).run(present_);
}

void Zones::join(const Ground& ground) {
    if (components_.empty()) {
        const std::size_t room = parents_.size() + 1024;
        parents_.reserve(room);
        ranks_.reserve(room);
        components_.reserve(room);
        open_.reserve(room);
    }
    components_.resize(parents_.size());
    std::iota(components_.begin(), components_.end(), 0U);
    const auto component_at = [&](Vertex vertex) {
        std::uint32_t zone = zone_of(ground, vertex);
        while (components_[zone] != zone) {
            zone = components_[zone] = components_[components_[zone]];
        }
        return zone;
    };
    ground.each_doorway([&](const Edge& edge) {
        const std::uint32_t other = component_at(Vertex(edge.b));
        components_[component_at(Vertex(edge.a))] = other;
    });
    open_.assign(parents_.size(), false);
    for (const PolygonId polygon : ground.mesh.frontier()) {
        open_[component_at(Vertex(polygon))] = true;
    }
    ground.each_doorway([&](const Edge& edge) {
        if (ground.graph.nodes()[edge.a].is_uncharted || ground.graph.nodes()[edge.b].is_uncharted) {
            open_[component_at(Vertex(edge.a))] = true;
        }
    });
    for (std::uint32_t& component : components_) {
        while (components_[component] != component) {
            component = components_[component];
        }
    }
}

} // namespace populace::nav
