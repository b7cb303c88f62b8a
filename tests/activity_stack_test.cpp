#include "api/handle.hpp"
#include "support.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

/// Ann is an hour into four hours at her desk. Nothing but the test starts her other activities.
class StackOfAnn : public ::testing::Test {
protected:
    StackOfAnn() { town.run_for(3600); }

    sim::Simulation& simulation() const { return town.world()->world->simulation(); }
    sim::ActivityStack& stack() const { return simulation().stack; }
    const model::Person& person() const { return simulation().state.people[ann]; }

    void push(const std::string& activity) const {
        const auto& options = simulation().content.archetypes[person().archetype].options;
        const auto option = std::ranges::find_if(options, [&](const model::Option& each) {
            return simulation().content.activities[each.activity].name == activity;
        });
        sim::Candidate candidate;
        candidate.option = static_cast<std::uint8_t>(option - options.begin());
        stack().push(ann, candidate, {}, Cause::interrupt, 0);
    }

    Town town{R"(
        places.desk = { position = [0, 0], slots = 1 }
        activities.write = { at = "desk", lasts = "4h" }
        activities.sneeze = { lasts = "1m", interrupt = { when = "false" } }
        activities.cough = { lasts = "1m", priority = 9, interrupt = { when = "false" } }
        roles.anyone = {}
        people.ann.start = "desk"
    )"};
    PersonId ann{0};
};

TEST_F(StackOfAnn, APushPausesTheTopActivityAndFreesItsSlot) {
    ASSERT_EQ(town.taken("desk"), 1U);
    push("sneeze");
    EXPECT_EQ(town.doing("ann"), "sneeze");
    EXPECT_EQ(person().depth, 1);
    EXPECT_EQ(town.taken("desk"), 0U);
}

TEST_F(StackOfAnn, PausedActivitiesResumeFromTheTopDownWithTheTimeThatTheyHadLeft) {
    push("sneeze");
    push("cough");
    ASSERT_EQ(person().depth, 2);
    for (const char* next : {"sneeze", "write"}) {
        simulation().stages.leave_stage(ann);
        stack().end_activity(ann, Outcome::done);
        ASSERT_TRUE(stack().resume(ann));
        EXPECT_EQ(town.doing("ann"), next);
    }
    EXPECT_EQ(person().depth, 0);
    EXPECT_EQ(person().top.left, 3U * 3600);
    EXPECT_EQ(town.taken("desk"), 1U);
}

TEST_F(StackOfAnn, AnAbortEndsEveryFrame) {
    push("sneeze");
    stack().abort_stack(ann);
    EXPECT_FALSE(person().top.activity);
    EXPECT_EQ(person().depth, 0);
    EXPECT_EQ(town.tally("write").aborted, 1U);
    EXPECT_EQ(town.tally("sneeze").aborted, 1U);
    EXPECT_FALSE(stack().resume(ann));
}

TEST_F(StackOfAnn, ClearingEndsALastStayAsDone) {
    stack().clear_stack(ann);
    EXPECT_EQ(town.tally("write").done, 1U);
    EXPECT_EQ(town.taken("desk"), 0U);
}

TEST_F(StackOfAnn, ASuspendedStackComesBackAsItWas) {
    push("sneeze");
    std::vector<model::SuspendedFrame> frames;
    stack().suspend(ann, 7, frames);
    ASSERT_EQ(frames.size(), 2U);
    EXPECT_EQ(frames.front().owner, 7U);
    EXPECT_FALSE(person().top.activity);
    EXPECT_EQ(person().depth, 0);

    stack().resume_suspended(ann, frames, true);
    EXPECT_EQ(town.doing("ann"), "sneeze");
    EXPECT_EQ(person().depth, 1);
    EXPECT_EQ(town.tally("write").aborted, 0U);
}

} // namespace
} // namespace populace::testing
