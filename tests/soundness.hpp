#pragma once

#include "support.hpp"

#include <gtest/gtest.h>

namespace populace::testing {

/// Nothing has leaked, nobody is stuck, and everyone can be asked about.
inline void expect_sound(const Town& town) {
    ASSERT_EQ(town.leaks(), "");
    for (const populace_person id : town.people()) {
        town.position(id);
        town.explain(id, 0);
        const std::vector<populace_frame> stack = town.stack(id);
        ASSERT_TRUE(stack.empty() || stack.back().ends > town.time() - hour) << town.person(id).key << " is stuck";
    }
}

} // namespace populace::testing
