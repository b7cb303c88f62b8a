#include "support.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

constexpr const char* ring_of_bores = R"toml(
[places.hall]
position = [0, 0]

[vars]
seat = { of = "person", start = 0.0 }
next = { of = "person", start = -1.0 }

[activities.lecture]
with = "partner.vars.seat == vars.next"
among = "bore"
within = 20
lasts = "10min"
detains = true

[roles.bore]

[people.bores]
role = "bore"
start = "hall"
)toml";

class DetainingRing : public ::testing::TestWithParam<int> {};

TEST_P(DetainingRing, OfPeopleWhoEachStopTheNextComesApart) {
    Town town(ring_of_bores, {"people.bores.count=" + std::to_string(GetParam())});
    for (int seat = 1; seat <= GetParam(); ++seat) {
        town.set("bores#" + std::to_string(seat), "seat", seat);
        town.set("bores#" + std::to_string(seat), "next", (seat % GetParam()) + 1);
    }
    town.run_for(3 * hour);
    EXPECT_GE(town.tally("lecture").done, 6U);
}

INSTANTIATE_TEST_SUITE_P(Detaining, DetainingRing, ::testing::Values(2, 3));

} // namespace
} // namespace populace::testing
