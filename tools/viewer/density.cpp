// Bins a sample of people into cells, and draws them as a blurred heat map or as dots.
#include "viewer/density.hpp"

#include "common/wrapper.hpp"

#include <numeric>

namespace populace::viewer {
namespace {

constexpr std::size_t most_sampled = 30'000;
constexpr std::size_t looked_up_a_frame = 250;
constexpr std::size_t most_dots = 1000;

/// Blurs along rows or columns, where `step` is the index distance between neighbours. Errors at the grid's edge are
/// off screen.
void blur(std::vector<float>& cells, std::size_t step) {
    const std::vector<float> before = cells;
    for (std::size_t i = step; i + step < cells.size(); ++i) {
        cells[i] = (before[i - step] + before[i] + before[i + step]) / 3;
    }
}

/// Returns the colour for a density. It is more transparent as the camera comes closer.
Colour heat_of(float share, float scale) {
    const Colour warm = mix(rgb(0x7A2C8C), rgb(0xF0603C), share * 2);
    return mix(warm, rgb(0xFFF0A0), (share * 2) - 1)
        .faded(std::min(share * std::clamp(0.7F / scale, 0.6F, 1.3F), 0.7F));
}

} // namespace

Density::Density(const tools::Simulation& simulation) : sample_(simulation.people()) {
    const std::size_t all = sample_.size();
    const std::size_t kept = std::min(all, most_sampled);
    weight_ = static_cast<float>(all) / static_cast<float>(std::max<std::size_t>(kept, 1));
    for (std::size_t i = 0; i < kept; ++i) {
        const auto within = static_cast<std::size_t>(chance(static_cast<std::int64_t>(i)) * std::floor(weight_));
        sample_[i] = sample_[(i * all / kept) + within];
    }
    sample_.resize(kept);
    sample_.shrink_to_fit();
    records_.resize(kept);
}

void Density::paint(Easel& easel, bool all) {
    // A small world is sampled afresh, so that those who have been born since are shown.
    if (sample_.size() <= most_dots) {
        *this = Density(easel.simulation);
        all = true;
    }
    next_ = all || next_ >= sample_.size() ? 0 : next_;
    const std::size_t count = all ? sample_.size() : std::min(looked_up_a_frame, sample_.size() - next_);
    for (const populace_record& record : tools::require(easel.simulation->get_records(sample_.data() + next_, count))) {
        records_[next_++] = record;
    }
    peak_ = 0;
    if (records_.size() > most_dots) {
        paint_heat(easel);
    }
    for (const populace_record& record : records_) {
        if (record.person.value != 0 && (record.flags & POPULACE_IS_AWAY) == 0 &&
            (records_.size() <= most_dots || (record.flags & POPULACE_IS_WALKING) != 0)) {
            easel.over.box(Box::round(easel.chart.from_world(record.position), 1 / easel.scale), rgb(0xFFFBE8));
        }
    }
}

void Density::paint_heat(Easel& easel) {
    const float side = std::exp2(std::ceil(std::log2(7 / easel.scale)));
    const Vec origin = Vec{std::floor(easel.view.low.x / side) - 4, std::floor(easel.view.low.y / side) - 4} * side;
    const auto columns = static_cast<std::size_t>(easel.view.size().x / side) + 10;
    const auto rows = static_cast<std::size_t>(easel.view.size().y / side) + 10;
    const auto corner = [&](std::size_t column, std::size_t row) {
        return origin + Vec{static_cast<float>(column), static_cast<float>(row)} * side;
    };
    const Box covered{origin, corner(columns - 2, rows - 2)};
    std::vector<float> cells(columns * rows);
    for (const populace_record& record : records_) {
        if (const Vec at = easel.chart.from_world(record.position); record.person.value != 0 && covered.holds(at)) {
            const Vec cell = (at - origin) * (1 / side);
            cells[(static_cast<std::size_t>(std::lround(cell.y)) * columns) +
                  static_cast<std::size_t>(std::lround(cell.x))] += 1;
        }
    }
    for (const std::size_t step : {std::size_t{1}, columns, std::size_t{1}, columns}) {
        blur(cells, step);
    }
    // Scale the colours so that an even spread falls midway along the ramp, rather than at its top.
    const auto peopled = static_cast<float>(std::ranges::count_if(cells, [](float each) { return each > 0; }));
    const float mean = std::accumulate(cells.begin(), cells.end(), 0.0F) / std::max(peopled, 1.0F);
    const float most = std::max({std::ranges::max(cells), 3 * mean, 1e-3F});
    peak_ = std::ranges::max(cells) * weight_ * 10'000 / (side * side);
    for (std::size_t i = 0; i + columns + 1 < cells.size(); ++i) {
        const std::array shares{cells[i], cells[i + 1], cells[i + columns + 1], cells[i + columns]};
        if (i % columns + 1 < columns && std::ranges::max(shares) > 0) {
            std::array<Colour, 4> colours;
            std::ranges::transform(shares, colours.begin(),
                                   [&](float each) { return heat_of(each / most, easel.scale); });
            easel.over.box({corner(i % columns, i / columns), corner((i % columns) + 1, (i / columns) + 1)}, colours);
        }
    }
}

} // namespace populace::viewer
