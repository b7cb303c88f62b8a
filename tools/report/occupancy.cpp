// Samples how many slots of each place are taken.
#include "report/occupancy.hpp"

#include "common/wrapper.hpp"
#include "report/sample.hpp"
#include "report/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace populace::tools::report {
namespace {

/// Returns a place's capacity for visitors, if it admits any, or else its slots. Residents and workers may come on top
/// of the visitors.
std::uint32_t room_at(const populace_place_info& info) {
    return info.visitors > 0 ? std::min(info.slots, info.visitors) : info.slots;
}

} // namespace

double Occupancy::Use::person_seconds() const { return std::accumulate(people.begin(), people.end(), 0.0); }

Occupancy::Occupancy(const Simulation& simulation) : simulation_(simulation) {
    const std::vector<populace_place> places = simulation.places();
    const auto kind_of = [&](std::size_t index) {
        return kinds_.try_emplace(simulation.place(places[index]).kind, kinds_.size()).first->second;
    };
    for (const Pick& pick : sample_of(places.size(), kind_of)) {
        const populace_place id = places[pick.index];
        const populace_place_info info = simulation.place(id);
        sites_.push_back({id,
                          kind_of(pick.index),
                          pick.weight,
                          info.position,
                          {info.name, 1, room_at(info) == UINT32_MAX ? HUGE_VAL : room_at(info)}});
    }
    visited_.resize(kinds_.size());
}

void Occupancy::look(double seconds) {
    const double now = simulation_.time();
    const std::size_t which = hour_of(now - (seconds / 2));
    seconds_.at(which) += seconds;
    for (Site& site : sites_) {
        const auto info = simulation_->get_place(site.id);
        if (!info) {
            continue;
        }
        site.use.people.at(which) += info->taken * seconds;
        site.use.peak = std::max<double>(site.use.peak, info->taken);
        visited_[site.kind] = visited_[site.kind] || info->taken > 0;
        if (info->open && info->built >= 1) {
            site.use.open += seconds;
            site.use.full += room_at(*info) > 0 && info->taken >= room_at(*info) ? seconds : 0;
        }
    }
}

void Occupancy::note_visit(populace_place place) {
    if (const auto info = simulation_->get_place(place)) {
        if (const auto kind = kinds_.find(std::string_view(info->kind)); kind != kinds_.end()) {
            visited_[kind->second] = true;
        }
    }
}

std::vector<Occupancy::Use> Occupancy::kinds() const {
    std::vector<Use> all(kinds_.size());
    for (const auto& [name, index] : kinds_) {
        all[index].name = name;
    }
    for (const Site& site : sites_) {
        Use& kind = all[site.kind];
        kind.places += site.weight;
        kind.slots += site.weight * site.use.slots;
        kind.open += site.weight * site.use.open;
        kind.full += site.weight * site.use.full;
        kind.peak = std::max(kind.peak, site.use.peak);
        for (std::size_t i = 0; i < kind.people.size(); ++i) {
            kind.people.at(i) += site.weight * site.use.people.at(i);
        }
    }
    return all;
}

} // namespace populace::tools::report
