// Makes a world from a folder of files, and saves it.
#pragma once

#include <populace/populace.hpp>
#include <vector>

/// With an empty save, it is a new game.
populace::World load_world(const char* folder, const std::vector<char>& save);
std::vector<char> save_world(const populace::World& world);
