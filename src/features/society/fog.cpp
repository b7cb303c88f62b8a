// Keeps the sheets of each explorer's fog. They lie on one lattice, whose origin is the first sheet. The further ones
// are rows of `Society::far_fogs`, linked into a list for each person and one of spare rows.
#include "features/society/fog.hpp"

#include "features/society/queries.hpp"

#include <bit>

namespace populace::society {
namespace {

/// A sheet's position on the lattice.
struct SheetAt {
    int x = 0;
    int y = 0;
};

struct SheetRange {
    SheetAt low;
    SheetAt high;
};

float span_of(const Content& content) { return content.society.cell * Fog::side; }

SheetAt sheet_at(const Content& content, const Fog& first, Point point) {
    const Vector at = (point - first.corner) * (1 / span_of(content));
    return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
}

Point corner_of(const Content& content, const Fog& first, SheetAt at) {
    return first.corner + Vector{static_cast<float>(at.x), static_cast<float>(at.y)} * span_of(content);
}

/// Returns the sheets that are worth exploring: the first, and those that overlap the map's extent.
SheetRange range_for(const Content& content, const Map& map, const Fog& first) {
    if (map.extent.x0 > map.extent.x1) {
        return {};
    }
    const SheetAt low = sheet_at(content, first, {map.extent.x0, map.extent.y0});
    const SheetAt high = sheet_at(content, first, {map.extent.x1, map.extent.y1});
    return {{std::min(low.x, 0), std::min(low.y, 0)}, {std::max(high.x, 0), std::max(high.y, 0)}};
}

/// Returns the person's sheet with that corner, or null.
auto* find_sheet(auto& society, PersonId id, Point corner) {
    auto* sheet = &society.fogs[id];
    while (sheet != nullptr && norm(sheet->corner - corner) > 1) {
        sheet = next_sheet(society, *sheet);
    }
    return sheet;
}

Point middle_of(const Content& content, const Fog& fog, std::size_t x, std::size_t y) {
    return fog.corner + Vector{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * content.society.cell;
}

void note_if_lifted(Fog& fog) { fog.lifted = std::ranges::count(fog.seen, UINT32_MAX) == std::ssize(fog.seen) ? 1 : 0; }

/// Returns a sheet of which nothing has been seen. Cells that are off the map's grid count as seen.
Fog blank_sheet(const Content& content, const Map& map, Point corner) {
    const Grid& grid = map.grid;
    Fog fog;
    fog.corner = corner;
    const bool is_cut_off = grid.columns > 0 && !(grid.cell_at(middle_of(content, fog, 0, 0)) &&
                                                  grid.cell_at(middle_of(content, fog, Fog::side - 1, Fog::side - 1)));
    for (std::size_t y = 0; is_cut_off && y < Fog::side; ++y) {
        for (std::size_t x = 0; x < Fog::side; ++x) {
            fog.seen[y] |= grid.cell_at(middle_of(content, fog, x, y)) ? 0 : 1U << x;
        }
    }
    note_if_lifted(fog);
    return fog;
}

Fog& ensure_sheet(const Content& content, const Map& map, Society& society, PersonId id, Point corner) {
    if (Fog* known = find_sheet(society, id, corner)) {
        return *known;
    }
    if (society.spare_fog == Fog::none) {
        society.spare_fog = static_cast<std::uint32_t>(society.far_fogs.size());
        society.far_fogs.emplace_back();
    }
    const std::uint32_t row = society.spare_fog;
    Fog& sheet = society.far_fogs[row];
    society.spare_fog = std::exchange(sheet, blank_sheet(content, map, corner)).next;
    sheet.next = std::exchange(society.fogs[id].next, row);
    return sheet;
}

void lift_sheet(const Content& content, Fog& fog, Point from, Point to, float sight) {
    const auto cell_of = [&](float metres) {
        return static_cast<std::size_t>(std::clamp(metres / content.society.cell, 0.0F, Fog::side - 1.0F));
    };
    const Vector a = from - fog.corner;
    const Vector b = to - fog.corner;
    bool is_changed = false;
    for (std::size_t y = cell_of(std::min(a.y, b.y) - sight); y <= cell_of(std::max(a.y, b.y) + sight); ++y) {
        for (std::size_t x = cell_of(std::min(a.x, b.x) - sight); x <= cell_of(std::max(a.x, b.x) + sight); ++x) {
            if ((fog.seen[y] & bit(x)) == 0 && is_within(middle_of(content, fog, x, y), from, to, sight)) {
                fog.seen[y] |= 1U << x;
                is_changed = true;
            }
        }
    }
    if (is_changed) {
        note_if_lifted(fog);
    }
}

/// The search for the unseen cell that costs least to explore.
struct Scouting {
    const Content& content;
    Point from;
    Point base;
    double distance;
    Random random;
    std::optional<Point> best{};
    double least = HUGE_VAL;

    bool may_gain_by(const Bounds& box) const {
        return gap_to(box, from) + std::max(gap_to(box, base) - distance, 0.0) < least;
    }

    /// Explorers work outward from their base. The random term keeps two from taking the same way.
    void weigh(const Fog& fog) {
        for (std::size_t y = 0; y < Fog::side; ++y) {
            for (std::uint32_t left = ~fog.seen[y]; left != 0; left &= left - 1) {
                const Point point = middle_of(content, fog, static_cast<std::size_t>(std::countr_zero(left)), y);
                const double beyond = norm(point - base) - distance;
                const double cost =
                    norm(point - from) + std::max(beyond, -2 * beyond) + random.between(0, 4 * content.society.cell);
                if (cost < least) {
                    least = cost;
                    best = point;
                }
            }
        }
    }
};

} // namespace

void start_fog(const Content& content, const Map& map, State& state, PersonId id, Point middle) {
    Society& society = state.society;
    for (std::uint32_t row = society.fogs[id].next; row != Fog::none;) {
        Fog& sheet = society.far_fogs[row];
        const std::uint32_t next = std::exchange(sheet, {}).next;
        sheet.next = std::exchange(society.spare_fog, std::exchange(row, next));
    }
    society.fogs[id] = blank_sheet(content, map, middle + Vector{-1, -1} * (span_of(content) / 2));
}

void lift_fog(const Content& content, const Map& map, State& state, PersonId id, Point from, Point to, float sight) {
    const Fog& first = state.society.fogs[id];
    const Bounds box = widened(joined(bounds_at(from), bounds_at(to)), sight);
    const SheetRange range = range_for(content, map, first);
    const SheetAt low = sheet_at(content, first, {box.x0, box.y0});
    const SheetAt high = sheet_at(content, first, {box.x1, box.y1});
    const float half = span_of(content) / 2;
    for (int y = std::max(low.y, range.low.y); y <= std::min(high.y, range.high.y); ++y) {
        for (int x = std::max(low.x, range.low.x); x <= std::min(high.x, range.high.x); ++x) {
            if (const Point corner = corner_of(content, first, {x, y});
                is_within(corner + Vector{half, half}, from, to, sight + (1.5F * half))) {
                lift_sheet(content, ensure_sheet(content, map, state.society, id, corner), from, to, sight);
            }
        }
    }
}

std::optional<Point> somewhere_unseen(const Content& content, const Map& map, const State& state, PersonId id,
                                      Point from, double distance, Random random) {
    const Fog& first = state.society.fogs[id];
    const auto [low, high] = range_for(content, map, first);
    const SheetAt here = sheet_at(content, first, from);
    const SheetAt middle{std::clamp(here.x, low.x, high.x), std::clamp(here.y, low.y, high.y)};
    const int rings = std::max({middle.x - low.x, high.x - middle.x, middle.y - low.y, high.y - middle.y});
    const float span = span_of(content);
    Scouting scouting{content, from, base_of(content, map, state, id), distance, random};
    const auto search = [&](SheetAt at) {
        const Point corner = corner_of(content, first, at);
        if (at.x >= low.x && at.x <= high.x &&
            scouting.may_gain_by({corner.x, corner.y, corner.x + span, corner.y + span})) {
            const Fog* sheet = find_sheet(state.society, id, corner);
            scouting.weigh(sheet != nullptr ? *sheet : blank_sheet(content, map, corner));
        }
    };
    for (int ring = 0; ring <= rings && (ring - 1) * double{span} < scouting.least; ++ring) {
        for (int y = std::max(middle.y - ring, low.y); y <= std::min(middle.y + ring, high.y); ++y) {
            const int step = std::abs(y - middle.y) == ring ? 1 : 2 * ring;
            for (int x = middle.x - ring; x <= middle.x + ring; x += step) {
                search({x, y});
            }
        }
    }
    return scouting.best;
}

Point base_of(const Content& content, const Map& map, const State& state, PersonId id) {
    const PlaceId own = state.people[id].home ? state.people[id].home : state.society.lives[id].village;
    return own ? map.places[own].position : middle_of(content, state.society.fogs[id], Fog::side / 2, Fog::side / 2);
}

bool has_seen(const Content& content, const State& state, PersonId id, Point point) {
    if (!explores(content, state, id)) {
        return true;
    }
    const Fog& first = state.society.fogs[id];
    const Fog* sheet = find_sheet(state.society, id, corner_of(content, first, sheet_at(content, first, point)));
    const auto cell_of = [&](float metres) {
        return static_cast<std::size_t>(std::clamp(metres / content.society.cell, 0.0F, Fog::side - 1.0F));
    };
    return sheet != nullptr &&
           (sheet->seen.at(cell_of(point.y - sheet->corner.y)) & bit(cell_of(point.x - sheet->corner.x))) != 0;
}

bool has_seen_everything(const Content& content, const Map& map, const State& state, PersonId id) {
    const Fog& first = state.society.fogs[id];
    if (first.lifted == 0) {
        return false;
    }
    const auto [low, high] = range_for(content, map, first);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const Point corner = corner_of(content, first, {x, y});
            const Fog* sheet = find_sheet(state.society, id, corner);
            if ((sheet != nullptr ? sheet->lifted : blank_sheet(content, map, corner).lifted) == 0) {
                return false;
            }
        }
    }
    return true;
}

} // namespace populace::society
