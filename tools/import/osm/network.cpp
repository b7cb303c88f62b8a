// Edits and searches a `Network`. An edge that is cut keeps its row and its place in the index, and only gets shorter.
#include "import/osm/network.hpp"

#include <queue>

namespace populace::tools::osm {

std::size_t Network::add_node(Point point) {
    nodes.push_back({point});
    return nodes.size() - 1;
}

void Network::add_edge(std::size_t a, std::size_t b, const Style& style) {
    if (a == b ||
        std::ranges::any_of(nodes[a].edges, [&](std::size_t edge) { return edges[edge].across_from(a) == b; })) {
        return;
    }
    const std::size_t row = edges.size();
    edges.push_back({a, b, style});
    nodes[a].edges.push_back(row);
    nodes[b].edges.push_back(row);
    index_.add(segment(row), row);
}

void Network::weave(std::size_t a, std::size_t b, const Style& style) {
    for (const Hit& hit : hits_of({nodes[a].point, nodes[b].point})) {
        if (edges[hit.edge].style.layer == style.layer) {
            const std::size_t junction = cut(hit.edge, hit.point);
            add_edge(a, junction, style);
            a = junction;
        }
    }
    add_edge(a, b, style);
}

std::size_t Network::cut(std::size_t edge, Point point) {
    constexpr double close_by = 0.3;
    const Edge whole = edges[edge];
    const auto [gap, end] = std::min(std::pair(norm(nodes[whole.a].point - point), whole.a),
                                     std::pair(norm(nodes[whole.b].point - point), whole.b));
    if (gap < close_by) {
        return end;
    }
    const std::size_t middle = add_node(point);
    std::erase(nodes[whole.b].edges, edge);
    edges[edge].b = middle;
    nodes[middle].edges.push_back(edge);
    add_edge(middle, whole.b, whole.style);
    return middle;
}

void Network::remove(std::size_t edge) {
    edges[edge].is_gone = true;
    std::erase(nodes[edges[edge].a].edges, edge);
    std::erase(nodes[edges[edge].b].edges, edge);
}

std::vector<std::size_t> Network::in_use(std::vector<std::size_t> rows) const {
    std::erase_if(rows, [this](std::size_t row) { return edges[row].is_gone; });
    return rows;
}

Line Network::line_of(const Chain& chain) const {
    Line line;
    for (const std::size_t node : chain.nodes) {
        line.push_back(nodes[node].point);
    }
    return line;
}

std::vector<Network::Hit> Network::hits_of(const Segment& ray) const {
    std::vector<Hit> hits;
    for (const std::size_t edge : in_use(index_.along(ray))) {
        if (const std::optional<double> share = ray.meets(segment(edge))) {
            hits.push_back({edge, ray.at(*share), ray.length() * *share});
        }
    }
    std::ranges::stable_sort(hits, {}, &Hit::distance);
    return hits;
}

std::optional<Network::Hit> Network::nearest(Point point, double reach,
                                             const std::function<bool(const Hit&)>& accepts) const {
    // Each round looks at a ring that is twice as far out as the one before.
    double searched = -1;
    while (searched < reach) {
        const double radius = std::min(std::max(2 * searched, 10.0), reach);
        std::vector<Hit> hits;
        for (const std::size_t edge : within(Box::round(point, radius))) {
            const Point foot = segment(edge).nearest(point);
            if (const double away = norm(foot - point); away > searched && away <= radius) {
                hits.push_back({edge, foot, away});
            }
        }
        std::ranges::stable_sort(hits, {}, &Hit::distance);
        if (const auto found = std::ranges::find_if(hits, accepts); found != hits.end()) {
            return *found;
        }
        searched = radius;
    }
    return std::nullopt;
}

std::map<std::size_t, double> Network::distances_from(std::span<const std::size_t> starts, double reach) const {
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (const std::size_t start : starts) {
        open.emplace(0, start);
    }
    std::map<std::size_t, double> found;
    while (!open.empty() && open.top().first <= reach) {
        const auto [distance, node] = open.top();
        open.pop();
        if (found.emplace(node, distance).second) {
            for (const std::size_t edge : nodes[node].edges) {
                open.emplace(distance + segment(edge).length(), edges[edge].across_from(node));
            }
        }
    }
    return found;
}

std::vector<Network::Chain>
Network::chains(const std::function<bool(std::size_t, std::size_t, std::size_t)>& follows) const {
    std::vector<bool> taken(edges.size());
    const auto extend = [&](Chain& chain) {
        for (bool goes_on = true; goes_on;) {
            const std::size_t end = chain.nodes.back();
            const auto next = std::ranges::find_if(nodes[end].edges, [&](std::size_t edge) {
                return !taken[edge] && follows(chain.edges.back(), end, edge);
            });
            goes_on = next != nodes[end].edges.end();
            if (goes_on) {
                taken[*next] = true;
                chain.edges.push_back(*next);
                chain.nodes.push_back(edges[*next].across_from(end));
            }
        }
    };
    std::vector<Chain> all;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        if (!taken[edge] && !edges[edge].is_gone) {
            taken[edge] = true;
            // The chain is grown backward first, so that it ends up running the way of this edge.
            Chain& chain = all.emplace_back(Chain{{edges[edge].b, edges[edge].a}, {edge}});
            extend(chain);
            std::ranges::reverse(chain.nodes);
            std::ranges::reverse(chain.edges);
            extend(chain);
        }
    }
    return all;
}

void Network::raise() {
    constexpr double storey = 4;
    constexpr double ramp = 16;
    constexpr double step = 4;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        // The rest of an edge that is cut is a new edge, which this loop comes to later.
        if (const Segment own = segment(edge);
            edges[edge].style.layer != 0 && !edges[edge].is_gone && own.length() > 1.5 * step) {
            cut(edge, own.at(step / own.length()));
        }
    }
    const auto layer_at = [this](std::size_t edge) { return edges[edge].style.layer; };
    std::vector<std::size_t> landings;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const std::vector<std::size_t>& own = nodes[node].edges;
        if (!own.empty() && std::ranges::min(own, {}, layer_at) != std::ranges::max(own, {}, layer_at) &&
            layer_at(std::ranges::min(own, {}, layer_at)) * layer_at(std::ranges::max(own, {}, layer_at)) <= 0) {
            landings.push_back(node);
        }
    }
    const std::map<std::size_t, double> climbed = distances_from(landings, ramp);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (const int layer = nodes[node].edges.empty() ? 0 : layer_at(nodes[node].edges.front()); layer != 0) {
            const auto found = climbed.find(node);
            nodes[node].point.z = (layer > 0 ? storey : -storey) * (found == climbed.end() ? 1 : found->second / ramp);
        }
    }
}

} // namespace populace::tools::osm
