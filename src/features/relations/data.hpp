// What the world files say of who people are to each other as the world begins, and of their birthdays.

#pragma once

#include "core/ids.hpp"
#include "core/report.hpp"

#include <optional>
#include <vector>

namespace populace::relations {

/// The keys `birthday`, `spouse`, `parents` and `opinions` of one entry of `[people]`.
struct Relations {
    struct Opinion {
        std::vector<ArchetypeId> of;
        double value = 0; ///< From -100 to 100.
    };

    std::optional<std::size_t> birthday; ///< How many days of the year come before it.
    /// Without a value, a household may give them a spouse. None stands for `spouse = false`.
    std::optional<ArchetypeId> spouse;
    /// Without a value, a household may give them parents.
    std::optional<std::vector<ArchetypeId>> parents;
    std::vector<Opinion> opinions; ///< A later one overrides an earlier one.
    Where where;
};

} // namespace populace::relations
