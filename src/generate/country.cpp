// Generates the country round the tracts. The sea lies along one side, and the rivers run toward it between the rows of
// tracts, with fords that keep the land in one piece. Regions are large blobs that never overlap, each with patches of
// its own, so what the land offers differs from one to the next.
#include "generate/country.hpp"

#include "map/outline.hpp"

namespace populace::generate {
namespace {

class Country {
public:
    Country(LandWriter& land, const Tracts& tracts)
        : land_(land), wilds_(*land.map.wilds), grid_(land.map.grid), tracts_(tracts),
          size_(Vector{static_cast<float>(grid_.columns), static_cast<float>(grid_.rows())} * grid_.cell),
          random_(land.seed, Purpose::country, 0),
          sea_side_(random_.below(4)), phases_{random_.unit(), random_.unit()} {}

    void lay_out() {
        for (std::size_t row = 0; row < wilds_.regions.size(); ++row) {
            scatter(row);
        }
        const std::vector<std::pair<Patch::Site, Point>> banks = lay_water();
        for (const auto& [site, point] : banks) {
            land_.add_place(site, point);
        }
        for (const Land& each : land_.map.lands) {
            fill(each);
        }
    }

private:
    static constexpr float step = 8; ///< Metres between the points of a bank.

    /// The sea lies at the end of the length. The width runs along the coast.
    float length() const { return sea_side_ % 2 == 0 ? size_.x : size_.y; }
    float width() const { return sea_side_ % 2 == 0 ? size_.y : size_.x; }
    Point at(float along, float across) const {
        along = sea_side_ < 2 ? along : length() - along;
        return sea_side_ % 2 == 0 ? Point{along, across} : Point{across, along};
    }

    /// Returns how far along the length the land ends.
    float shoreline(float across) const {
        const double wave = (0.2 * sine_of_turns((across / 900) + phases_[0])) +
                            (0.08 * sine_of_turns((across / 310) + phases_[1])) + (0.02 * sine_of_turns(across / 83));
        return length() - (wilds_.coast ? static_cast<float>(wilds_.coast->width * (0.7 + wave)) : 0);
    }

    void flood(std::vector<Point> quad) {
        if (signed_area(quad) < 0) {
            std::ranges::reverse(quad);
        }
        land_.block(quad, true);
    }

    /// Adds to `banks` each kind of place that is due in the step that ends at `metres`.
    static void line_bank(const Water& water, float metres, Point point, auto& banks) {
        for (const auto& [kind, apart] : water.along) {
            if (std::floor(metres / apart) != std::floor((metres - step) / apart)) {
                banks.emplace_back(Patch::Site{kind}, point);
            }
        }
    }

    void lay_coast(const Water& sea, auto& banks) {
        std::vector<Point> outline{at(length(), width()), at(length(), 0), at(shoreline(0), 0)};
        for (int i = 1; static_cast<float>(i - 1) * step < width(); ++i) {
            const float from = static_cast<float>(i - 1) * step;
            const float to = std::min(from + step, width());
            flood({outline.back(), at(shoreline(to), to), at(length(), to), at(length(), from)});
            outline.push_back(at(shoreline(to), to));
            line_bank(sea, from + step, at(shoreline(from) - (2 * grid_.cell), from), banks);
        }
        land_.draw("sea", sea.look, std::move(outline));
    }

    void lay_river(const Water& river, float course, auto& banks) {
        const auto room = static_cast<float>(std::max(((tracts_.pitch - tracts_.side - river.width) / 2) - 6, 0.0));
        const auto source = static_cast<float>(random_.between(0.05, 0.2)) * length();
        const std::array phases{random_.unit(), random_.unit()};
        const auto middle_at = [&](float along) {
            return course + (room * static_cast<float>((0.7 * sine_of_turns((along / 520) + phases[0])) +
                                                       (0.3 * sine_of_turns((along / 190) + phases[1]))));
        };
        const auto half = static_cast<float>(river.width / 2);
        std::array<std::vector<Point>, 2> sides;
        const auto end_reach = [&] {
            sides[0].insert(sides[0].end(), sides[1].rbegin(), sides[1].rend());
            land_.draw("river", sides[1].size() > 1 ? river.look : "", std::move(sides[0]));
            sides = {};
        };
        const int steps_to_a_ford = std::max(static_cast<int>(river.fords / step), 2);
        for (int i = 0; source + (static_cast<float>(i - 4) * step) < shoreline(course) + (room / 2); ++i) {
            const float along = std::min(source + (static_cast<float>(i) * step), length());
            const std::array banks_here{at(along, middle_at(along) - half), at(along, middle_at(along) + half)};
            if (i % steps_to_a_ford == 0) {
                if (i > 0 && !river.look.empty()) {
                    land_.draw("ford", "ford", {sides[0].back(), banks_here[0], banks_here[1], sides[1].back()});
                }
                end_reach();
            } else {
                flood({sides[0].back(), banks_here[0], banks_here[1], sides[1].back()});
            }
            sides[0].push_back(banks_here[0]);
            sides[1].push_back(banks_here[1]);
            const float off = half + (1.5F * grid_.cell);
            line_bank(river, along, at(along, middle_at(along) - off), banks);
            line_bank(river, along + (3 * step), at(along, middle_at(along) + off), banks);
        }
        end_reach();
    }

    /// Returns the places of the banks, which are added once all the water is there.
    std::vector<std::pair<Patch::Site, Point>> lay_water() {
        std::vector<std::pair<Patch::Site, Point>> banks;
        if (const std::optional<Water>& river = wilds_.rivers) {
            const int every = std::max(static_cast<int>(std::lround(river->apart / tracts_.pitch)), 1);
            const int lines = static_cast<int>(width() / tracts_.pitch) + 1;
            const int first = static_cast<int>(random_.below(2));
            for (int line = first - (lines * every); line < lines; line += every) {
                if (const float course = tracts_.margin + (static_cast<float>(line) * tracts_.pitch);
                    course > tracts_.pitch / 2 && course < width() - (tracts_.pitch / 2)) {
                    lay_river(*river, course, banks);
                }
            }
        }
        if (wilds_.coast) {
            lay_coast(*wilds_.coast, banks);
        }
        return banks;
    }

    Point anywhere() {
        const auto across = static_cast<float>(random_.between(0, width()));
        return at(static_cast<float>(random_.between(0, shoreline(across))), across);
    }

    /// Lays blobs of the region until they cover its share of the land, as far as there is room.
    void scatter(std::size_t row) {
        const Wilds::Region& region = wilds_.regions[row];
        std::vector<Land>& lands = land_.map.lands;
        double wanted = region.share * size_.x * size_.y;
        for (int misses = 0; wanted > 0 && misses < 200; ++misses) {
            const Blob blob{
                anywhere(), random_.between(region.radius[0], region.radius[1]), {random_.unit(), random_.unit()}};
            const auto overlaps = [&blob](const Land& other) {
                return norm(other.shape.middle - blob.middle) < 0.9 * (other.shape.radius + blob.radius);
            };
            if (std::ranges::none_of(lands, overlaps)) {
                lands.push_back({row, blob});
                std::vector<Point> outline = outline_of(blob, 48);
                for (Point& point : outline) {
                    point = {std::clamp(point.x, 0.0F, size_.x), std::clamp(point.y, 0.0F, size_.y)};
                }
                land_.draw(region.name, region.look, std::move(outline));
                wanted -= 2.3 * blob.radius * blob.radius;
                misses = 0;
            }
        }
    }

    /// Returns true if the square round the blob is dry, on the grid and outside every tract.
    bool is_open(const Blob& blob) const {
        const Bounds box = widened(bounds_at(blob.middle), static_cast<float>(blob.radius) + (3 * grid_.cell));
        bool has_room = box.x0 > 0 && box.y0 > 0 && box.x1 < size_.x && box.y1 < size_.y;
        for (std::size_t tract = 0; has_room && tract < tracts_.count; ++tract) {
            has_room = !overlap(box, widened(bounds_at(tracts_.middle_of(tract)), tracts_.side / 2));
        }
        const auto [left, right] = cells_under(box.x0, box.x1 - box.x0, grid_.cell, grid_.columns);
        const auto [top, bottom] = cells_under(box.y0, box.y1 - box.y0, grid_.cell, grid_.rows());
        for (std::size_t i = 0; has_room && i < (right - left) * (bottom - top); ++i) {
            has_room = !grid_.blocked[((top + (i / (right - left))) * grid_.columns) + left + (i % (right - left))];
        }
        return has_room;
    }

    /// Gives one blob of a region its patches. One that finds no room is left out.
    void fill(const Land& land) {
        std::vector<Blob> laid;
        for (const Patch& patch : wilds_.patches) {
            for (std::size_t tries = 0, made = 0;
                 patch.region == land.region && made < patch.count && tries < 20 * patch.count; ++tries) {
                const double radius = random_.between(patch.radius[0], patch.radius[1]);
                const Vector way = toward_degrees(random_.between(0, 360));
                const double away = std::max((0.75 * land.shape.radius) - radius, 0.0) * std::sqrt(random_.unit());
                const Blob blob{
                    land.shape.middle + way * static_cast<float>(away), radius, {random_.unit(), random_.unit()}};
                const auto overlaps = [&](const Blob& other) {
                    return norm(other.middle - blob.middle) < other.radius + radius + (4 * grid_.cell);
                };
                if (std::ranges::none_of(laid, overlaps) && is_open(blob)) {
                    land_.lay_patch(patch, laid.emplace_back(blob), random_);
                    ++made;
                }
            }
        }
    }

    LandWriter& land_;
    const Wilds& wilds_;
    const Grid& grid_;
    const Tracts& tracts_;
    Vector size_; ///< Of the grid, in metres.
    Random random_;
    std::size_t sea_side_;
    std::array<double, 2> phases_; ///< Of the coast's waves.
};

} // namespace

void lay_out_country(LandWriter& land, const Tracts& tracts) { Country(land, tracts).lay_out(); }

} // namespace populace::generate
