#pragma once

#include "api/handle.hpp"
#include "api/input_text.hpp"

namespace populace::api {

/// The functions that a script can call, without their prefix.
std::vector<std::string> call_names();

/// Puts the arguments of a call that has been made on the codec. False if it passed an empty array, and so did nothing.
bool write_arguments(std::string_view call, Codec& codec, std::span<const void* const> values);
/// Takes the arguments from the codec and, unless there is no world, makes the call. Nothing for an unknown call.
std::optional<populace_status> make_call(std::string_view call, Codec& codec, populace_world* world);

} // namespace populace::api
