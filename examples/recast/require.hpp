#pragma once

#include <cstdlib>
#include <iostream>
#include <populace/populace.hpp>

inline void require(bool condition, const char* what) {
    if (!condition) {
        std::cerr << "village: cannot " << what << '\n';
        std::exit(EXIT_FAILURE);
    }
}

inline void require(const populace::Status& status, const char* what) {
    if (!status) {
        std::cerr << "village: cannot " << what << ": " << status.text() << '\n';
        std::exit(EXIT_FAILURE);
    }
}
