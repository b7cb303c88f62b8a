// Helpers for the commands' JSON output.
#pragma once

#include <nlohmann/json.hpp>
#include <populace/populace.h>

namespace populace::tools {

using Json = nlohmann::ordered_json;

/// Returns the JSON on one line. Bytes that are not UTF-8 are replaced rather than refused.
inline std::string json_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

inline Json var_json(const populace_var& var) {
    if (var.type != POPULACE_NUMBER) {
        return var.type == POPULACE_TEXT ? Json(var.word) : Json(var.number != 0);
    }
    return var.number == std::floor(var.number) ? Json(static_cast<std::int64_t>(var.number)) : Json(var.number);
}

/// Rounds a length to whole millimetres, since a float's further digits are noise.
inline double to_millimetres(float metres) { return std::round(double{metres} * 1000) / 1000; }

} // namespace populace::tools
