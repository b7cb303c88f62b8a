#pragma once

#include <cstdint>
#include <list>
#include <populace/populace.h>
#include <string>
#include <vector>

namespace populace::api {

/// The explanation of a decision that was made before a reload. It owns its text, since the content that it speaks of
/// may have changed or gone.
struct KeptExplanation {
    populace_explanation head{}; ///< Its arrays and texts point into the rest.
    std::vector<populace_option> options;
    std::vector<std::int32_t> plan;
    std::list<std::vector<float>> votes;
    std::list<std::string> texts;
};

} // namespace populace::api
