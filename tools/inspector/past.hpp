// What a tool that can rewind adds to a person's panel.
#pragma once

#include <functional>
#include <populace/populace.h>

namespace populace::inspector {

struct Past {
    std::function<void(double time)> go_to; ///< Rewinds to a game time. It is empty if the tool cannot.
    populace_world* witness = nullptr;      ///< A copy of the world from which to read the reasons, or null.
};

} // namespace populace::inspector
