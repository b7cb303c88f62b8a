// Calls Clipper, which works in whole numbers, with coordinates in centimetres.
#include "import/osm/regions.hpp"

#include <array>
#include <polyclipping/clipper.hpp>

namespace populace::tools::osm {
namespace {

namespace clip = ClipperLib;

clip::Paths in_centimetres(const Region& region) {
    clip::Paths paths;
    for (const Ring& ring : region) {
        clip::Path& path = paths.emplace_back();
        for (const Point point : ring) {
            path.emplace_back(std::llround(point.x * 100), std::llround(point.y * 100));
        }
    }
    return paths;
}

Ring in_metres(const clip::Path& path) {
    Ring ring;
    for (const clip::IntPoint& point : path) {
        ring.push_back({static_cast<double>(point.X) / 100, static_cast<double>(point.Y) / 100});
    }
    return ring;
}

Region in_metres(const clip::Paths& paths) {
    Region region;
    for (const clip::Path& path : paths) {
        region.push_back(in_metres(path));
    }
    return region;
}

Region combined(clip::ClipType how, const Region& subject, const Region& other, clip::PolyFillType fill) {
    clip::Clipper clipper;
    clipper.AddPaths(in_centimetres(subject), clip::ptSubject, true);
    clipper.AddPaths(in_centimetres(other), clip::ptClip, true);
    clip::Paths result;
    clipper.Execute(how, result, fill, fill);
    return in_metres(result);
}

Region offset(const Region& shapes, double metres, clip::JoinType corners, clip::EndType ends) {
    constexpr double roundness = 12; // centimetres by which an arc may stray
    clip::ClipperOffset offsetter(2, roundness);
    offsetter.AddPaths(in_centimetres(shapes), corners, ends);
    clip::Paths result;
    offsetter.Execute(result, metres * 100);
    return in_metres(result);
}

/// Returns the halves of the region on each side of a line through its first hole, or else through its middle.
std::array<Region, 2> halves_of(const Region& piece) {
    const Box whole = Box::of(piece.front()).grown(1);
    const Box cut = Box::of(piece.at(piece.size() > 1 ? 1 : 0));
    const Point middle = (cut.low + cut.high) * 0.5;
    const bool is_wide = cut.high.x - cut.low.x > cut.high.y - cut.low.y;
    const Region first{
        Box{whole.low, is_wide ? Point{middle.x, whole.high.y} : Point{whole.high.x, middle.y}}.corners()};
    return {common_to(piece, first), without(piece, first)};
}

} // namespace

Region region_within(const std::vector<Ring>& rings) { return combined(clip::ctUnion, rings, {}, clip::pftEvenOdd); }

Region united(const Region& rings) { return combined(clip::ctUnion, rings, {}, clip::pftNonZero); }

Region without(const Region& whole, const Region& holes) {
    return combined(clip::ctDifference, whole, holes, clip::pftNonZero);
}

Region common_to(const Region& one, const Region& other) {
    return combined(clip::ctIntersection, one, other, clip::pftNonZero);
}

Region grown(const Region& region, double metres) {
    return offset(region, metres, clip::jtMiter, clip::etClosedPolygon);
}

Region thickened(const Line& line, double width, bool square_ends) {
    return offset({line}, width / 2, square_ends ? clip::jtMiter : clip::jtRound,
                  square_ends ? clip::etOpenButt : clip::etOpenRound);
}

std::vector<Region> pieces_of(const Region& region) {
    clip::Clipper clipper(clip::ioStrictlySimple);
    clipper.AddPaths(in_centimetres(region), clip::ptSubject, true);
    clip::PolyTree tree;
    clipper.Execute(clip::ctUnion, tree, clip::pftNonZero);
    std::vector<Region> pieces;
    for (const clip::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (!node->IsHole()) {
            Region& piece = pieces.emplace_back(Region{in_metres(node->Contour)});
            for (const clip::PolyNode* hole : node->Childs) {
                piece.push_back(in_metres(hole->Contour));
            }
        }
    }
    return pieces;
}

std::vector<Ring> plain_parts(const Region& region) {
    constexpr std::size_t most_points = 300;
    constexpr double least_area = 0.05; // square metres
    std::vector<Ring> parts;
    std::vector<Region> pending = pieces_of(region);
    while (!pending.empty()) {
        Region piece = std::move(pending.back());
        pending.pop_back();
        std::erase_if(piece, [](const Ring& ring) { return area_of(ring) < 0 && area_of(ring) > -1; });
        if (piece.empty() || area_of(piece.front()) < least_area) {
            continue;
        }
        if (piece.size() == 1 && piece.front().size() <= most_points) {
            parts.push_back(std::move(piece.front()));
            continue;
        }
        for (const Region& half : halves_of(piece)) {
            std::ranges::move(pieces_of(half), std::back_inserter(pending));
        }
    }
    return parts;
}

} // namespace populace::tools::osm
