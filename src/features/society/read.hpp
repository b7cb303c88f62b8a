#pragma once

#include "load/reading.hpp"

/// What the reader of deeds needs of this feature.
namespace populace::society {

/// Null if there are none. `key` gives those that need a person.
std::shared_ptr<const SocialDeeds> read_social_deeds(load::Reading& reading,
                                                     const std::function<toml::Field(const char*)>& key,
                                                     const toml::Field& builds, const Usage& usage);

} // namespace populace::society
