// Accumulates the library's tallies by time of day, and prints them as tables.
#include "report/summary.hpp"

#include "common/wording.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numeric>

namespace populace::tools {
namespace {

std::string sky_text(const populace_environment& now) {
    return fmt::format("{:<5} {:<5} {:>3} C", now.phase, now.weather, std::lround(now.temperature));
}

} // namespace

std::vector<std::size_t> ranked(const std::vector<double>& values) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&values](std::size_t i) { return values[i]; });
    return order;
}

Summary::Summary(const Simulation& simulation)
    : simulation_(simulation), start_(simulation.environment()), sampled_at_(start_.time), sky_(sky_text(start_)),
      first_(simulation.tallies()), last_(first_), people_(simulation.info().people),
      slots_(static_cast<std::size_t>(day / slot),
             {0, std::vector<double>(first_.size()), std::vector<double>(first_.size())}) {}

std::vector<double> Summary::Spent::rows() const {
    std::vector<double> all = staying;
    all.push_back(std::accumulate(walking.begin(), walking.end(), 0.0));
    return all;
}

void Summary::sample() {
    const populace_environment environment = simulation_.environment();
    const std::vector<populace_tally> now = simulation_.tallies();
    Spent& own = slots_[static_cast<std::size_t>(sampled_at_ / slot) % slots_.size()];
    std::string& sky = skies_.at(hour_of(sampled_at_));
    sky = sky.empty() ? sky_ : sky;
    own.seconds += environment.time - sampled_at_;
    for (std::size_t i = 0; i < now.size(); ++i) {
        own.staying[i] += now[i].seconds - last_[i].seconds;
        own.walking[i] += now[i].walking_seconds - last_[i].walking_seconds;
    }
    last_ = now;
    sampled_at_ = environment.time;
    sky_ = sky_text(environment);
}

Summary::Spent Summary::between(double from, double to) const {
    Spent sum{0, std::vector<double>(first_.size()), std::vector<double>(first_.size())};
    for (auto index = static_cast<std::size_t>((from + day) / slot); static_cast<double>(index) * slot < to + day;
         ++index) {
        const double begins = (static_cast<double>(index) * slot) - day;
        const double part = (std::min(to, begins + slot) - std::max(from, begins)) / slot;
        const Spent& own = slots_[index % slots_.size()];
        sum.seconds += part * own.seconds;
        for (std::size_t i = 0; i < first_.size(); ++i) {
            sum.staying[i] += part * own.staying[i];
            sum.walking[i] += part * own.walking[i];
        }
    }
    return sum;
}

std::vector<populace_tally> Summary::totals() const {
    std::vector<populace_tally> totals = last_;
    for (std::size_t i = 0; i < totals.size(); ++i) {
        populace_tally& total = totals[i];
        total.started -= first_[i].started;
        total.done -= first_[i].done;
        total.failed -= first_[i].failed;
        total.aborted -= first_[i].aborted;
        total.trips -= first_[i].trips;
        total.seconds -= first_[i].seconds;
        total.walking_seconds -= first_[i].walking_seconds;
    }
    return totals;
}

double Summary::person_seconds() const {
    double seconds = 0;
    for (const populace_tally& total : totals()) {
        seconds += total.seconds + total.walking_seconds;
    }
    return seconds;
}

std::string Summary::row_name(std::size_t row) const {
    if (row + 1 >= last_.size()) {
        return row == last_.size() ? "(walking)" : "(nothing to do)";
    }
    return simulation_.name(POPULACE_ACTIVITIES, static_cast<std::int32_t>(row));
}

void Summary::print_heading() const {
    const populace_world_info info = simulation_.info();
    fmt::print("{}: {} and {}, seed {}\n", *info.name != 0 ? info.name : "A world",
               counted(people_, "person", "people"), counted(info.places, "place", "places"), info.seed);
    fmt::print("{} from {}, a {} in {}; the moon is {}\n", duration_text(sampled_at_ - start_.time),
               moment_text(start_.time), start_.weekday, start_.season, start_.moon);
    if (*info.credit != 0) {
        fmt::print("{}\n", info.credit);
    }
}

void Summary::print_hours() const {
    constexpr std::size_t shown = 6;
    const bool one_day = sampled_at_ - start_.time <= day;
    fmt::print("\nPeople by the hour{}\n", one_day ? "" : ", on an average day");
    for (std::size_t i = 0; i < skies_.size(); ++i) {
        const std::size_t which = (hour_of(start_.time) + i) % skies_.size();
        const Spent own = between(static_cast<double>(which) * hour, static_cast<double>(which + 1) * hour);
        if (own.seconds == 0) {
            continue;
        }
        std::string line;
        const std::vector<double> spent = own.rows();
        const std::vector<std::size_t> order = ranked(spent);
        for (std::size_t rank = 0; rank < std::min(shown, order.size()); ++rank) {
            if (const long people = std::lround(spent[order[rank]] / own.seconds); people > 0 || rank == 0) {
                line += fmt::format("{}{} {}", rank > 0 ? ", " : "", row_name(order[rank]), people);
            }
        }
        fmt::print("  {:02}:00  {}{}\n", which, one_day ? skies_.at(which) + "  " : "", line);
    }
}

void Summary::print_totals() const {
    const std::vector<populace_tally> all = totals();
    std::vector<double> spent(all.size() + 1);
    std::uint64_t trips = 0;
    std::size_t width = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        spent[i] = all[i].seconds;
        spent.back() += all[i].walking_seconds;
        trips += all[i].trips;
        width = std::max(width, row_name(i).size());
    }
    fmt::print("\n{:<{}}  {:>14}  {:>7}  {:>10}  {:>8}\n", "Totals", width + 2, "h a person-day", "of time", "started",
               "failed");
    for (const std::size_t row : ranked(spent)) {
        const std::uint64_t started = row < all.size() ? all[row].started : trips;
        const double share = spent[row] / person_seconds();
        if (started > 0 || share > 0) {
            fmt::print("  {:<{}}  {:>14.2f}  {:>6.1f}%  {:>10}{}\n", row_name(row), width, share * 24, share * 100,
                       started, row + 1 < all.size() ? fmt::format("  {:>8}", all[row].failed) : "");
        }
    }
}

} // namespace populace::tools
