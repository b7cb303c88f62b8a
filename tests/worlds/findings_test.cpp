// The report of a built-in world lists nothing under "What looks wrong", and what a world may declare to that end.

#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// Returns the section "What looks wrong" of the run's report.
std::string what_looks_wrong(const Workshop& shop, const std::string& arguments) {
    const Workshop::Result result = shop.run("run " + arguments + " --json --report page.html");
    EXPECT_EQ(result.status, 0) << result.err;
    const std::string page = shop.read("page.html");
    const std::size_t from = page.find("<section id=\"wrong\">");
    return from == std::string::npos ? "" : page.substr(from, page.find("</section>", from) - from);
}

/// A report for each of the seeds from 1 to `seeds`.
struct Reports {
    std::string options; ///< Of `populace run`.
    int seeds = 1;
};

/// The reports to make of each world.
std::map<std::string, std::vector<Reports>> reported_worlds() {
    const std::vector<Reports> usual{{"", 3}, {"--for 7d", 3}, {"--for 28d", 3}};
    return {
        {"starter", usual},
        {"harbour", usual},
        {"pond", usual},
        {"village", usual},
        // A report of the whole city takes seconds for each day.
        {"city", {{"", 1}, {"--for 7d --people 1000", 2}, {"--for 28d --people 1000", 1}}},
        {"frontier", {{"", 3}, {"--for 28d", 3}, {"--for 120d", 2}, {"--for 600d", 1}}},
    };
}

class Findings : public ::testing::TestWithParam<std::string> {};

TEST_P(Findings, TheReportListsNone) {
    const auto worlds = reported_worlds();
    const auto row = worlds.find(GetParam());
    ASSERT_NE(row, worlds.end()) << "give the world a row in reported_worlds";
    const Workshop shop;
    for (const Reports& reports : row->second) {
        for (int seed = 1; seed <= reports.seeds; ++seed) {
            const std::string arguments = fmt::format("{} {} --seed {}", GetParam(), reports.options, seed);
            EXPECT_THAT(what_looks_wrong(shop, arguments), HasSubstr("Nothing was found")) << arguments;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Findings, ::testing::ValuesIn(tools::built_in_names()),
                         [](const ::testing::TestParamInfo<std::string>& world) { return world.param; });

TEST(Intent, ADeathIsExpectedOnlyOfTheRoleAndTheCauseThatAreDeclared) {
    const Workshop shop;
    shop.write("w.toml", R"(
        activities.wait = {}
        roles = { deer.user.dies_of = ["hunted", "drowned"], hare.user.dies_of = "hunted", settler = {} }
        people = { doe.role = "deer", stag.role = "deer", puss.role = "hare", ann.role = "settler", bob.role = "settler" }
        rules.hunt = { on = ["doe", "puss", "ann"], hours = "08:00-09:00", dies = "hunted" }
        rules.famine = { on = "stag", hours = "08:00-09:00", dies = "hunger" })");
    EXPECT_THAT(what_looks_wrong(shop, "w.toml"),
                AllOf(HasSubstr("<b>settler</b> 1 died of hunted"), HasSubstr("<b>deer</b> 1 died of hunger"),
                      Not(HasSubstr("<b>deer</b> 1 died of hunted")), Not(HasSubstr("<b>hare</b>"))));
}

TEST(Intent, WhatNeverShowsIsListedOnceTheRunIsAsLongAsIsDeclared) {
    const Workshop shop;
    shop.write("w.toml", R"(
        user.shows_within = "2d"
        activities = { wait = {}, fly.when = "world.day > 99", swim = { when = "world.day > 99", user.shows_within = "3d" } }
        kinds.tomb.user.shows_within = "3d"
        places = { folly.position = [0, 9], crypt = { kind = "tomb", position = [9, 0] }, well = { position = [9, 9], user.shows_within = "1d" } }
        roles.any = {}
        people.ann = {})");
    const auto listed = [&shop](const char* length) {
        const std::string html = what_looks_wrong(shop, fmt::format("w.toml --for {}", length));
        std::string names;
        for (const char* name : {"fly", "swim", "folly", "tomb", "well"}) {
            if (html.find(fmt::format("<b>{}</b>", name)) != std::string::npos) {
                names += fmt::format("{} ", name);
            }
        }
        return names;
    };
    EXPECT_EQ(listed("1d"), "well ");
    EXPECT_EQ(listed("2d"), "fly folly well ");
    EXPECT_EQ(listed("3d"), "fly swim folly tomb well ");
    EXPECT_THAT(what_looks_wrong(shop, "w.toml --for 2d"), HasSubstr("may take longer: swim, tomb."));
    const Workshop::Result wrong = shop.run("run w.toml --set activities.swim.user.shows_within=soon --report p.html");
    EXPECT_EQ(wrong.status, 1);
    EXPECT_THAT(wrong.err, HasSubstr("activities.swim.user.shows_within: this is not a duration"));
}

} // namespace
} // namespace populace::testing
