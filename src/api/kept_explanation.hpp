#pragma once

#include "api/clause_lists.hpp"

#include <cstdint>
#include <list>
#include <populace/populace.h>
#include <string>
#include <vector>

namespace populace::api {

/// The explanation of a decision that a watched person made before a hot reload, kept so that `populace_explain` can
/// still give it. It owns its text, since the content that it describes may have changed or gone.
struct KeptExplanation {
    populace_explanation head{}; ///< What the API returns. Its arrays, reason and options point into the fields below.
    std::vector<populace_option> options;
    std::vector<std::int32_t> plan;
    std::list<std::vector<float>> votes;
    std::list<std::string> texts;
    ClauseLists clauses;
};

} // namespace populace::api
