// Forecasts where a person will be, by playing their life forward a number of times and taking the commonest answer.

#pragma once

#include "predict/diary.hpp"

namespace populace::predict {

struct Prediction {
    PlaceId place;
    ActivityId activity;
    Basis basis = Basis::free_choice;
    PersonId companion{}; ///< For `Basis::company`: whom they go with.
    double certainty = 0; ///< The chance that `place` is right.
};

/// Returns where a living person is likely to be at `time`, which must not be in the past. It changes no state.
Prediction predict_whereabouts(const View& view, PersonId id, Seconds time);

} // namespace populace::predict
