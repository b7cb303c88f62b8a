#include "core/number_text.hpp"

#include <cmath>
#include <gtest/gtest.h>

namespace populace::testing {
namespace {

TEST(NumberText, ReadsTheNearestNumberAndSaysHowMuchTextItTook) {
    double value = 0;
    EXPECT_EQ(read_number("0.1h", value), 3U);
    EXPECT_EQ(value, 0.1);
    EXPECT_EQ(number_in<double>("9007199254740993.0001"), 9007199254740994.0);
    EXPECT_EQ(number_in<float>("-2.5e3"), -2500.0F);
    EXPECT_EQ(number_in<double>("1e-999"), 0.0);
    EXPECT_TRUE(std::isinf(number_in<double>("inf").value()));
}

TEST(NumberText, RefusesWhatIsNoNumberOrTooLarge) {
    for (const char* text : {"", ".", "+1", " 1", "1,5", "1e999", "-1e999"}) {
        EXPECT_FALSE(number_in<double>(text)) << text;
    }
    EXPECT_FALSE(number_in<float>("1e39"));
    EXPECT_FALSE(number_in<std::uint32_t>("4294967296"));
}

} // namespace
} // namespace populace::testing
