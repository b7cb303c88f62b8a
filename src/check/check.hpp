#pragma once

#include "nav/navigator.hpp"

namespace populace::check {

/// Warns of what loads but is probably not meant, in a world whose people have their addresses. It stays silent
/// wherever it cannot be sure, and changes nothing but the report.
void warn_of_likely_mistakes(const Content& content, const nav::Navigator& navigator, const State& state,
                             nav::Query& query, Report& report);

} // namespace populace::check
