// Lets the reader of deeds read the keys by which someone punishes their partner.

#pragma once

#include "load/reading.hpp"

#include <functional>
#include <memory>

namespace populace::crime {

/// Reads `fines`, `jails` and `restores`, which `key` looks up. Returns null if there are none.
std::shared_ptr<const Penalty> read_penalty(load::Reading& reading, const std::function<toml::Field(const char*)>& key,
                                            Usage usage);

} // namespace populace::crime
