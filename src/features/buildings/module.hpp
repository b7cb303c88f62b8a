#pragma once

#include "model/module.hpp"

/// Uses: no other feature.
namespace populace::buildings {

extern const Module module;

/// The most floors of one plan.
constexpr int most_floors = 100;

// read.cpp
void read_plans(load::Reading& reading);
bool read_place_keys(load::Reading& reading, toml::Fields& keys, Admission& admission, Fitting& fitting);
void read_stay_keys(load::Reading& reading, toml::Fields& keys, const load::StageContext& context, Stage& stage);

// addresses.cpp
/// Gives everyone their flat, bed and desk, and each building the floors that those take.
void house_everyone(const Content& content, const Map& map, State& state);
/// Fits out the building of a place that has been added in play.
void place_added(const Content& content, const Map& map, State& state, PlaceId place);
/// Gives the person a flat and a free bed in their home, unless the flat that they have is there.
void give_bed(const Content& content, const Map& map, State& state, PersonId id);
void free_bed(State& state, PersonId id);
void give_desk(const Content& content, const Map& map, State& state, PersonId id);
/// Returns the place's tenant that is a home, or else that is none. If it has no such tenant, returns another of its
/// tenants, or none if it has no building.
TenantId tenant_of(const Content& content, const Map& map, PlaceId place, bool as_home);

} // namespace populace::buildings
