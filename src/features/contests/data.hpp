// The settings of a contest: a stage whose outcome is drawn from the strengths of two sides, such as a fight or a hunt.
// The odds of winning are the challenger's side's strength over that of both sides. Each field is the key of that name.

#pragma once

#include "features/deeds/data.hpp"
#include "model/verb.hpp"

namespace populace::contests {

struct Contest {
    Expression strength{1};          ///< Worked out for each person on either side, and summed.
    Expression against;              ///< Opposing strength that is nobody's, such as a boar's.
    Expression allies;               ///< A condition on `partner.`: who at the place joins the challenger.
    Expression foes;                 ///< A condition on `partner.`: who at the place joins the other side.
    std::vector<deeds::Amount> harm; ///< Taken from the needs of each person on the losing side.
    deeds::Deeds won;                ///< Done for each winner who is in this stage.
    deeds::Deeds lost;               ///< Done for each loser who is in this stage.
};

/// The verb `contest`. It passes time as `do` does, and is then won or lost. Its stage's settings are a `Contest`.
extern const Verb contest_verb;

} // namespace populace::contests
