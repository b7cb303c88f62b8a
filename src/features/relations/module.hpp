// Declares the relations module, and the hooks that read.cpp defines for it.

#pragma once

#include "model/module.hpp"

/// Relations: the spouses, parents, opinions and birthdays that a designer writes in `[people]`. They are where the
/// ties of society start from. See docs/relations.md.
///
/// Uses: society.
namespace populace::relations {

extern const Module module;

// read.cpp

/// Reads `birthday`, `spouse`, `parents` and `opinions`.
void read_role_keys(load::Reading& reading, toml::Fields& keys, Archetype& archetype, load::ArchetypeSpec& spec);
/// Makes each marriage mutual, and reports relations that contradict each other.
void read_after_people(load::Reading& reading);

} // namespace populace::relations
