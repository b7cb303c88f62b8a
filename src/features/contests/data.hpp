#pragma once

#include "features/deeds/data.hpp"
#include "model/verb.hpp"

/// A contest is a stage whose outcome is drawn from the strengths of two sides, such as a fight or a hunt.
namespace populace::contests {

struct Contest {
    Expression strength{1};
    Expression against;
    Expression allies;
    Expression foes;
    std::vector<deeds::Amount> harm;
    deeds::Deeds won;
    deeds::Deeds lost;
};

/// `contest`: passes its time as a stay does, and is then won or lost. Its settings are a `Contest`.
extern const Verb contest_verb;

} // namespace populace::contests
