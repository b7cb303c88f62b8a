// Edits the points of lanes and the cells of the grid.
#include "common/failure.hpp"
#include "editor/edits.hpp"

#include <algorithm>
#include <cmath>

namespace populace::editor {
namespace {

/// Splits a text into its characters, each of which is a cell.
std::vector<std::string> characters_of(const std::string& text) {
    std::vector<std::string> characters;
    for (const char c : text) {
        if (characters.empty() || (static_cast<unsigned char>(c) & 0xC0U) != 0x80U) {
            characters.emplace_back();
        }
        characters.back() += c;
    }
    return characters;
}

Value rows_of_grid(const WorldFiles& files) {
    const std::optional<Value> rows = files.get({"map", "rows"});
    if (!rows || rows->each().empty()) {
        throw tools::Failure("This world has no grid; add one first.");
    }
    return Value::list({rows->each().begin(), rows->each().end()});
}

/// Returns the first of `wanted` that does not block, by `map.low`.
std::string open_character(const std::string& low) {
    constexpr std::string_view wanted = ". _,";
    return std::string(wanted.substr(std::min(wanted.find_first_not_of(low), wanted.size() - 1), 1));
}

/// Returns a character for low cells, and declares one that the grid does not use if there is none.
std::string low_character(WorldFiles& files, const Value& rows) {
    const std::string used = spell(rows);
    if (const std::string low = files.text({"map", "low"}); !low.empty()) {
        return characters_of(low).front();
    }
    constexpr std::string_view wanted = "~w%&@";
    std::string low(wanted.substr(std::min(wanted.find_first_not_of(used), wanted.size() - 1), 1));
    files.set({"map", "low"}, Value::of(low));
    return low;
}

Value points_of_lane(const WorldFiles& files, const std::string& lane) {
    require_entry(files, {"lanes", lane});
    return files.inherited({"lanes", lane}, "points").value_or(Value::list({}));
}

} // namespace

void add_lane_point(WorldFiles& files, const std::string& lane, std::size_t index, Point at) {
    Value points = points_of_lane(files, lane);
    points.items.insert(points.items.begin() + static_cast<std::ptrdiff_t>(std::min(index, points.items.size())),
                        value_of(at));
    files.set({"lanes", lane, "points"}, points);
}

Point join_lane(WorldFiles& files, const std::string& lane, Point at) {
    const std::vector<Value> points = points_of_lane(files, lane).items;
    std::size_t nearest = 0;
    double least = HUGE_VAL;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point a = point_of(points[i - 1]);
        const Point b = point_of(points[i]);
        const double from_a = std::hypot(at.x - a.x, at.y - a.y);
        const double by_it = from_a + std::hypot(at.x - b.x, at.y - b.y);
        if (const double detour = by_it - std::hypot(b.x - a.x, b.y - a.y); detour < least && by_it > 0) {
            least = detour;
            nearest = i;
            at.z = a.z && b.z ? std::optional(std::lerp(*a.z, *b.z, from_a / by_it)) : std::nullopt;
        }
    }
    add_lane_point(files, lane, nearest, at);
    return at;
}

void erase_lane_point(WorldFiles& files, const std::string& lane, std::size_t index) {
    Value points = points_of_lane(files, lane);
    if (points.items.size() <= 2) {
        files.erase({"lanes", lane});
    } else if (index < points.items.size()) {
        points.items.erase(points.items.begin() + static_cast<std::ptrdiff_t>(index));
        files.set({"lanes", lane, "points"}, points);
    }
}

void add_grid(WorldFiles& files, Point low, Point high, double cell) {
    constexpr double most_cells = 1000;
    const Point origin{std::floor(low.x / cell) * cell, std::floor(low.y / cell) * cell};
    const double columns = std::ceil((high.x - origin.x) / cell);
    const double rows = std::ceil((high.y - origin.y) / cell);
    if (files.get({"map", "rows"})) {
        throw tools::Failure("This world has a grid already.");
    }
    if (!(std::max(columns, rows) <= most_cells)) {
        throw tools::Failure("That grid would be over 1,000 cells across; use larger cells.");
    }
    files.set({"map", "cell"}, Value::of(cell));
    files.set({"map", "origin"}, value_of(origin));
    const Value row = Value::of(std::string(static_cast<std::size_t>(columns), '.'));
    files.set({"map", "rows"}, Value::list(std::vector(static_cast<std::size_t>(rows), row)));
}

void grow_grid(WorldFiles& files, std::size_t cells) {
    Value rows = rows_of_grid(files);
    const char open = open_character(files.text({"map", "low"})).front();
    for (Value& row : rows.items) {
        row.text.insert(0, cells, open).append(cells, open);
    }
    // The old rows are widened first, so that they keep their lines and comments.
    files.set({"map", "rows"}, rows);
    const Value row = Value::of(std::string(characters_of(rows.items.front().text).size(), open));
    for (const bool at_top : {false, true}) {
        rows.items.insert(at_top ? rows.items.begin() : rows.items.end(), cells, row);
        files.set({"map", "rows"}, rows);
    }
    const double metres = static_cast<double>(cells) * files.get({"map", "cell"}).value_or(Value::of(1.0)).number;
    const Point origin = point_of(files.get({"map", "origin"}).value_or(Value{}));
    files.set({"map", "origin"}, value_of({origin.x - metres, origin.y - metres, origin.z}));
}

void paint_cells(WorldFiles& files, const std::vector<Cell>& cells, Paint paint) {
    Value rows = rows_of_grid(files);
    std::string ink = paint == Paint::low ? low_character(files, rows) : "#";
    const std::string low = files.text({"map", "low"});
    if (paint == Paint::open) {
        ink = open_character(low);
    }
    const auto sort_of = [&low](const std::string& character) {
        if (low.find(character) != std::string::npos) {
            return Paint::low;
        }
        return character == "#" ? Paint::wall : Paint::open;
    };
    for (const Cell cell : cells) {
        if (cell.row < 0 || cell.row >= std::ssize(rows.items) || cell.column < 0) {
            continue;
        }
        std::string& row = rows.items[static_cast<std::size_t>(cell.row)].text;
        std::vector<std::string> characters = characters_of(row);
        if (const auto column = static_cast<std::size_t>(cell.column);
            column < characters.size() && sort_of(characters[column]) != paint) {
            characters[column] = ink;
            row.clear();
            std::ranges::for_each(characters, [&row](const std::string& each) { row += each; });
        }
    }
    files.set({"map", "rows"}, rows);
}

} // namespace populace::editor
