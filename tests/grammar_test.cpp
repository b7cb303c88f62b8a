#include "core/text.hpp"
#include "core/time_text.hpp"
#include "expr/compiler.hpp"

#include <gmock/gmock.h>

namespace populace {
namespace {

using ::testing::HasSubstr;

std::string error_of(const std::function<void()>& parse) {
    try {
        parse();
    } catch (const TextError& error) {
        return error.message;
    }
    return "";
}

TEST(Durations, AreReadAsPeopleTypeThem) {
    for (const auto& [text, seconds] : {std::pair{"90s", 90},
                                        {"20min", 1200},
                                        {"1h30min", 5400},
                                        {"2d", 172'800},
                                        {"1.5 Hours", 5400},
                                        {" 1H 5m ", 3900},
                                        {"-2h", -7200}}) {
        EXPECT_EQ(parse_duration(text).seconds, seconds) << text;
    }
    EXPECT_TRUE(parse_duration("3s play").play);
    for (const char* text : {"", "20", "h", "1,5h", "1h30", "2 weeks", "1.2.3s", "nan", "9999d"}) {
        EXPECT_NE(error_of([text] { parse_duration(text); }), "") << text;
    }
}

TEST(Times, AreReadAsPeopleTypeThem) {
    for (const auto& [text, minutes] : {std::pair{"18:30", 1110},
                                        {"6:30 pm", 1110},
                                        {"6.30PM", 1110},
                                        {"12 am", 0},
                                        {"12:15 p.m.", 735},
                                        {"24:00", 1440},
                                        {"Noon", 720},
                                        {"07:05:00", 425}}) {
        EXPECT_EQ(parse_time_of_day(text), minutes * minute) << text;
    }
    EXPECT_EQ(parse_moment("Day 2, 18:30").count, day + (1110 * minute));
    for (const char* text : {"", "18", "24:01", "7:60", "13 pm", "7:5", "18:30 sharp"}) {
        EXPECT_NE(error_of([text] { parse_time_of_day(text); }), "") << text;
    }
}

Schedule hours(const char* text) {
    return parse_schedule(text, {{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}});
}

TEST(Hours, ThatAreTooLongAreRefusedWithTheLimit) {
    const std::string longest = "09:00-10:00" + std::string(1989, ' ');
    EXPECT_EQ(error_of([&] { hours(longest.c_str()); }), "");
    EXPECT_THAT(error_of([&] { hours((longest + " ").c_str()); }), HasSubstr("longer than 2000 characters"));
}

GameTime on(int days, int hours) { return GameTime::at((days * day) + (hours * hour)); }

TEST(Hours, ARangePastMidnightBelongsToTheDayItStarts) {
    const Schedule late = hours("Sun 22:00\u201302:00");
    EXPECT_FALSE(late.at(on(6, 1)).open);
    EXPECT_EQ(late.at(on(6, 1)).until, on(6, 22));
    EXPECT_TRUE(late.at(on(7, 1)).open);
    EXPECT_EQ(late.at(on(6, 23)).until, on(7, 2));
}

TEST(Hours, TakeListsOfDaysAndOfRanges) {
    const Schedule shop = hours("fri-mon, wed 9am-noon, 13:00 to 17:00; thu");
    for (const auto& [time, open] : {std::pair{on(0, 9), true},
                                     {on(0, 12), false},
                                     {on(2, 16), true},
                                     {on(1, 10), false},
                                     {on(3, 3), true},
                                     {on(5, 10), true}}) {
        EXPECT_EQ(shop.at(time).open, open) << time.count;
    }
    EXPECT_EQ(hours("00:00-24:00").at(on(3, 3)).until, GameTime::never());
    EXPECT_THAT(error_of([] { hours("mnoday 09:00-10:00"); }), HasSubstr(R"(did you mean "monday")"));
    EXPECT_THAT(error_of([] { hours("09:00"); }), HasSubstr("a start and an end"));
}

/// x is 3, and sky is the second of its words.
struct Sample : Facts {
    double read(Fact fact) const override { return fact.index; }

    static Expression compiled(const std::string& text, Type type = Type::number) {
        Vocabulary vocabulary;
        vocabulary.names["world.x"] = {{0, 0, 3}, Type::number};
        vocabulary.names["world.secret"] = {{1, 0, 0}, Type::number};
        vocabulary.names["world.sky"] = {
            {0, 0, 1}, Type::word, std::make_shared<std::vector<std::string>>(std::vector<std::string>{"sun", "rain"})};
        return compile(text, vocabulary, {type, 1, "it is not announced"});
    }
};

TEST(Expressions, FollowTheUsualPrecedence) {
    for (const auto& [text, value] : {std::pair{"1 + 2 * world.x", 7.0},
                                      {"(1 + 2) * -world.x", -9},
                                      {"10 - 4 - world.x", 3},
                                      {"1\u00a0+\u00a0world.x", 4},
                                      {"-7 % world.x", 2},
                                      {"1 / (world.x - 3)", 0},
                                      {"true or false and false", 1},
                                      {"not world.x > 5 and world.sky == 'rain'", 1},
                                      {"'sun' != world.sky", 1},
                                      {"clamp(world.x, 0, 2) + min(1, 2) + max(1, 2) + abs(-1) + floor(1.9)", 7},
                                      {"if(world.x >= 3, 1h30min, 1s) / 1min", 90}}) {
        EXPECT_EQ(Sample::compiled(text).value(Sample{}), value) << text;
    }
    EXPECT_EQ(Sample::compiled("1e300 * 1e300 * world.x").value(Sample{}), 1e12);
}

TEST(Expressions, ErrorsSayHowToMendThem) {
    for (const auto& [text, mend] : {std::pair<std::string, const char*>{"world.y > 1", R"(did you mean "world.x")"},
                                     {"x > 1", R"(did you mean "world.x")"},
                                     {"world.sky == 'rian'", R"(did you mean "rain")"},
                                     {"world.sky == rain", "in quotes"},
                                     {"world.x = 1", "=="},
                                     {"true && false", "'and'"},
                                     {"(true", "add )"},
                                     {"world.x", "compare it"},
                                     {"world.sky > 1", "only be compared"},
                                     {"world.x > 1h", "unit"},
                                     {"min(1) > 0", "takes 2"},
                                     {"world.secret > 0", "not announced"},
                                     {"", "ends too early"},
                                     {std::string(500, '(') + "true", "nests deeper"},
                                     {std::string(3000, ' '), "longer than"}}) {
        EXPECT_THAT(error_of([&typed = text] { Sample::compiled(typed, Type::condition); }), HasSubstr(mend));
    }
}

} // namespace
} // namespace populace
