// What the tests of sites, paths, villages and families share.
#pragma once

#include "common/failure.hpp"
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {

inline populace_life life_of_person(const Town& town, const std::string& who) {
    return tools::fill<populace_life>(populace_get_life, town.world(), town.find_person(who));
}

inline std::vector<populace_place_info> places_of_kind(const Town& town, const std::string& kind) {
    std::vector<populace_place_info> found;
    for (const populace_place id : town.places()) {
        if (town.place(id).kind == kind) {
            found.push_back(town.place(id));
        }
    }
    return found;
}

/// Expects a run that is saved and loaded every so often, and one on two threads, to end as an unbroken run does.
inline void expect_one_outcome(tools::Setup setup, double lasts, double every) {
    Town unbroken(setup);
    unbroken.run_for(lasts);
    EXPECT_EQ(unbroken.leaks(), "");

    setup.threads = 2;
    Town threaded(setup);
    threaded.run_for(lasts);
    EXPECT_EQ(threaded.hash(), unbroken.hash());

    setup.threads = 1;
    for (bool has_ended = false; !has_ended;) {
        Town town(setup);
        ASSERT_THAT(town.repairs(), ::testing::IsEmpty());
        town.run_to(std::min(town.time() + every, unbroken.time()));
        has_ended = town.time() >= unbroken.time();
        EXPECT_TRUE(!has_ended || town.hash() == unbroken.hash());
        setup.save = {"save", town.save()};
    }
}

} // namespace populace::testing
