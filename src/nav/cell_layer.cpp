// Keeps a layer's bitmaps in step with the grid, and answers questions about straight lines and nearest cells from
// them. Arguments are in metres, but most of the working is in cells from the grid's corner.

#include "nav/cell_layer.hpp"

namespace populace::nav {
namespace {

/// Returns the number of the cell that holds a position, but no less than -1 and no more than `count`.
std::int32_t cell_within(double cells, std::int32_t count) {
    return static_cast<std::int32_t>(std::clamp<double>(cells + 1, 0, count + 1)) - 1;
}

} // namespace

void CellLayer::Bitmap::set(std::int32_t row, std::int32_t at, bool value) {
    const auto position = static_cast<std::size_t>(std::ptrdiff_t{at} + 1);
    std::uint64_t& word = line(row)[position / 64];
    word = value ? word | bit(position % 64) : word & ~bit(position % 64);
}

bool CellLayer::Bitmap::has_all(std::int32_t row, std::int32_t first, std::int32_t last) const {
    const auto end = static_cast<std::size_t>(std::ptrdiff_t{last} + 2);
    for (auto position = static_cast<std::size_t>(std::ptrdiff_t{first} + 1); position < end;
         position += 64 - (position % 64)) {
        const std::uint64_t missing = ~words_[start_of(row) + (position / 64)] >> (position % 64);
        if (missing != 0) {
            return position + static_cast<std::size_t>(std::countr_zero(missing)) >= end;
        }
    }
    return true;
}

CellLayer::CellLayer(const Grid& grid, std::int32_t width)
    : grid_(&grid),
      width_(width), size_{static_cast<std::int32_t>(grid.columns), static_cast<std::int32_t>(grid.rows())},
      open_{Bitmap(grid.rows(), grid.columns, false), Bitmap(grid.columns, grid.rows(), false)},
      gated_(open_), forward_stops_{Bitmap(grid.rows(), grid.columns, true), Bitmap(grid.columns, grid.rows(), true)},
      backward_stops_(forward_stops_) {
    refresh(everywhere);
}

std::int32_t CellLayer::width_for(const Grid& grid, float radius) {
    return std::max(static_cast<std::int32_t>(std::ceil((2 * radius / grid.cell) - 0.01F)), 1);
}

CellRange CellLayer::cells_under(const Bounds& box, std::int32_t rim) const {
    const auto cell = [this](double metres, std::int32_t more, std::int32_t count) {
        return cell_within((metres / grid_->cell) + more, count);
    };
    const Point origin = grid_->origin;
    return {{std::max(cell(double{box.x0} - origin.x, -rim, size_.x), 0),
             std::max(cell(double{box.y0} - origin.y, -rim, size_.y), 0)},
            {std::min(cell(double{box.x1} - origin.x, rim, size_.x), size_.x - 1),
             std::min(cell(double{box.y1} - origin.y, rim, size_.y), size_.y - 1)}};
}

void CellLayer::set_open(Cell cell, bool open) {
    open_[0].set(cell.y, cell.x, open);
    open_[1].set(cell.x, cell.y, open);
}

void CellLayer::refresh(const Bounds& box) {
    const CellRange range = cells_under(box, width_ / 2);
    const CellRange read = cells_under(box, 2 * (width_ / 2));
    depths_.assign(static_cast<std::size_t>(std::max(read.high.x - read.low.x + 1, 0)), 0);
    for (std::int32_t y = read.low.y; y <= read.high.y; ++y) {
        std::int32_t run = 0;
        for (std::int32_t x = read.low.x; x <= read.high.x; ++x) {
            std::int32_t& depth = depths_[static_cast<std::size_t>(x - read.low.x)];
            run = grid_->bars(static_cast<std::size_t>((std::ptrdiff_t{y} * size_.x) + x)) ? 0 : run + 1;
            depth = run >= width_ ? depth + 1 : 0;
            if (const Cell cell{x - (width_ / 2), y - (width_ / 2)}; cell.x >= range.low.x && cell.y >= range.low.y) {
                set_open(cell, depth >= width_);
            }
        }
    }
    mark_stops(range);
}

void CellLayer::close_circle(Point middle, float radius) {
    const CellRange range = cells_under(widened(bounds_at(middle), radius), 1);
    range.each([&](Cell cell) { set_open(cell, is_open(cell) && norm(middle_of(cell) - middle) > radius); });
    mark_stops(range);
}

void CellLayer::mark_stops(CellRange range) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto across = axis == 0 ? &Cell::y : &Cell::x;
        for (std::int32_t row = std::max(range.low.*across - 1, 0);
             row <= range.high.*across + 1 && row < size_.*across; ++row) {
            const std::span own = open_[axis].line(row);
            for (std::size_t i = 0; i < own.size(); ++i) {
                std::uint64_t forward = ~own[i] | gated_[axis].line(row)[i];
                std::uint64_t backward = forward;
                // A scan stops where the line beside it opens up, since a shortest walk may turn there.
                for (const std::span beside : {open_[axis].line(row - 1), open_[axis].line(row + 1)}) {
                    forward |= beside[i] & ~((beside[i] << 1U) | (i > 0 ? beside[i - 1] >> 63U : 0));
                    backward |= beside[i] & ~((beside[i] >> 1U) | (i + 1 < own.size() ? beside[i + 1] << 63U : 0));
                }
                forward_stops_[axis].line(row)[i] = forward;
                backward_stops_[axis].line(row)[i] = backward;
            }
        }
    }
}

Point CellLayer::middle_of(Cell cell) const {
    const float offset = width_ % 2 == 0 ? 1 : 0.5F;
    return grid_->origin +
           Vector{static_cast<float>(cell.x) + offset, static_cast<float>(cell.y) + offset} * grid_->cell;
}

std::optional<Cell> CellLayer::nearest_open(Point point, double reach, const std::function<bool(Cell)>& accepts) const {
    const Vector at = (point - grid_->origin) * (1 / grid_->cell);
    const float shift = width_ % 2 == 0 ? 0.5F : 0;
    const Cell own{cell_within(at.x - shift, size_.x), cell_within(at.y - shift, size_.y)};
    std::optional<Cell> best;
    const auto consider = [&](Cell cell) {
        if (cell.x < 0 || cell.x >= size_.x || !is_open(cell)) {
            return;
        }
        if (const double away = cell == own ? 0 : norm(middle_of(cell) - point);
            away < reach && (!accepts || accepts(cell))) {
            reach = away;
            best = cell;
        }
    };
    const std::int32_t rings = std::max(size_.x, size_.y) + 1;
    for (std::int32_t ring = 0; ring <= rings && (ring - 0.5) * grid_->cell < reach && reach > 0; ++ring) {
        for (std::int32_t y = std::max(own.y - ring, 0); y <= own.y + ring && y < size_.y; ++y) {
            const bool whole_row = y == own.y - ring || y == own.y + ring;
            for (std::int32_t x = own.x - ring; x <= own.x + ring; x += whole_row ? 1 : 2 * ring) {
                consider({x, y});
            }
        }
    }
    return best;
}

bool CellLayer::is_clear(Point from, Point to, float clearance) const {
    // The line is taken one row at a time or, if it is steep, one column at a time.
    Vector a = (from - grid_->origin) * (1 / grid_->cell);
    Vector b = (to - grid_->origin) * (1 / grid_->cell);
    Cell size = size_;
    const bool steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
    if (steep) {
        a = {a.y, a.x};
        b = {b.y, b.x};
        size = {size.y, size.x};
    }
    if (a.y > b.y) {
        std::swap(a, b);
    }
    const float half = clearance / grid_->cell;
    const bool level = b.y - a.y < 1e-4F;
    const float slope = level ? 0 : (b.x - a.x) / (b.y - a.y);
    const std::int32_t last = cell_within(b.y + half, size.y);
    for (std::int32_t row = cell_within(a.y - half, size.y); row <= last; ++row) {
        const float enters = a.x + (slope * std::max(static_cast<float>(row) - half - a.y, 0.0F));
        const float leaves = level ? b.x : a.x + (slope * (std::min(static_cast<float>(row + 1) + half, b.y) - a.y));
        if (!open_[steep ? 1 : 0].has_all(row, cell_within(std::min(enters, leaves) - half, size.x),
                                          cell_within(std::max(enters, leaves) + half, size.x))) {
            return false;
        }
    }
    return true;
}

std::optional<Cell> CellLayer::cell_of_gate(NodeId node) const {
    const auto found = gate_cells_.find(node);
    return found != gate_cells_.end() ? std::optional(found->second) : std::nullopt;
}

void CellLayer::set_gate(NodeId node, std::optional<Cell> cell) {
    const std::optional<Cell> before = cell_of_gate(node);
    if (before == cell) {
        return;
    }
    if (before) {
        gates_.erase({*before, node});
        gate_cells_.erase(node);
    }
    if (cell) {
        gates_.emplace(*cell, node);
        gate_cells_.emplace(node, *cell);
    }
    for (const std::optional<Cell> each : {before, cell}) {
        if (each) {
            bool gated = false;
            each_gate_in({*each, *each}, [&gated](Cell /*cell*/, NodeId /*node*/) { gated = true; });
            gated_[0].set(each->y, each->x, gated);
            gated_[1].set(each->x, each->y, gated);
            mark_stops({*each, *each});
        }
    }
}

} // namespace populace::nav
