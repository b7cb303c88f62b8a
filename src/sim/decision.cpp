// Makes room for the records of a watched person, and keeps the short list of their recent failures.

#include "sim/decision.hpp"

namespace populace::inline sim {

void DecisionLog::watch(PersonId person, std::size_t frames) {
    Records& records = records_[person];
    records.frames.resize(frames);
    // Choosers decide only for the bottom frame.
    records.frames.front().conditions.reserve(limits::options);
    records.failures.reserve(most_failures);
    records.stimulus_conditions.reserve(most_stimulus_conditions);
}

void DecisionLog::Records::add(LoggedFailure failure) {
    failure.first_time = failure.time;
    failure.condition = std::exchange(failing_condition, std::nullopt);
    const auto earlier = std::ranges::find_if(failures, [&failure](const LoggedFailure& each) {
        return each.activity == failure.activity && each.stage == failure.stage && each.outcome == failure.outcome &&
               each.cause == failure.cause && each.place == failure.place && each.is_missed == failure.is_missed &&
               each.gave_way_to == failure.gave_way_to;
    });
    // A call is tried again and again during its hours, but is missed only once.
    if (earlier != failures.end() && failure.is_missed && earlier->time == failure.time) {
        return;
    }
    if (earlier != failures.end()) {
        failure.first_time = earlier->first_time;
        failure.time_before = earlier->time;
        failure.count += earlier->count;
        failures.erase(earlier);
    } else if (failures.size() == most_failures) {
        failures.pop_back();
    }
    failures.insert(failures.begin(), std::move(failure));
}

void DecisionLog::Records::retract_miss(ActivityId activity, GameTime due) {
    for (LoggedFailure& each : failures) {
        if (each.is_missed && each.activity == activity && each.time == due) {
            each.drop_last_repeat();
        }
    }
    std::erase_if(failures, [](const LoggedFailure& each) { return each.count == 0; });
}

} // namespace populace::inline sim
