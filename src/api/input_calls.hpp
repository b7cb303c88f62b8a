// Converts between calls of the C API and the arguments on a line of an input script, which is a text recording of the
// game's calls. A `Codec` writes or reads the text. Calls are named without their `populace_` prefix.

#pragma once

#include "api/handle.hpp"
#include "api/input_text.hpp"

namespace populace::api {

/// Returns the name of every call that a script may contain.
std::vector<std::string> call_names();

/// Writes the arguments of a call that has been made to `codec`. `values` point to the arguments that follow the world.
/// Returns false if the call passed an empty array, and so did nothing worth recording.
bool write_arguments(std::string_view call, Codec& codec, std::span<const void* const> values);
/// Reads the arguments from `codec`, makes the call and returns its status, or nothing if the call is unknown. With a
/// null `world` it only checks the arguments. Throws InputError if they are wrong.
std::optional<populace_status> make_call(std::string_view call, Codec& codec, populace_world* world);

} // namespace populace::api
