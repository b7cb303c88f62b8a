// Declares the crime module.

#pragma once

#include "model/module.hpp"

/// Crime: who is wanted, what they took, and fines and jail. See docs/crime.md.
///
/// Uses: orders.
namespace populace::crime {

extern const Module module;

} // namespace populace::crime
