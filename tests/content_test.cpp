#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <filesystem>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Mistake {
    std::string text;
    const char* place;
    const char* mend;
};

void expect_refused(const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        EXPECT_THAT(complaints(mistake.text), AllOf(StartsWith(std::string("world.toml:") + mistake.place),
                                                    HasSubstr(mistake.mend), ::testing::Not(HasSubstr("warning:"))))
            << mistake.text.substr(0, 200);
    }
}

TEST(BadInput, NamesTheLineAndTheMend) {
    expect_refused({
        {"[activities.a]\nlsats = '1h'", "2:1:", R"(did you mean "lasts")"},
        {"[Clock]", "1:2:", R"(did you mean "clock")"},
        {"[places.inn]\nkind = 'tavern'\nposition = [0, 0]\n[activities.a]\nat = 'tavren'",
         "5:6:", R"(did you mean "tavern")"},
        {"[places.inn]\nkind = 'tavern'\nposition = [0, 0]\n[activities.a]\nat = 'inns'",
         "5:6:", R"(did you mean "inn")"},
        {"[clock]\nscale = '10'", "2:9:", "a number without quotes"},
        {"[activities.a]\nlasts = 60", "2:9:", R"(like "20min")"},
        {"activities = 3", "1:14:", "must be a table"},
        {"[needs.a]\ndrift = nan", "2:9:", "use a number from"},
        {"[places.a]\nposition = [0, inf]", "2:16:", "use a number from"},
        {"[activities.a]\nlasts = '-1h'", "2:9:", "cannot be negative"},
        {"[activities.a]\nlasts = '5min'\nvary = '1h'", "3:8:", "make it smaller"},
        {"[activities.a]\nper_day = [3, 1]", "2:11:", "swap"},
        {"[places.a]\nposition = [0, 0]\nslots = 1.5", "3:9:", "whole number"},
        {"[places.a]\nslots = 1", "1:9:", "add position"},
        {"[activities.a]\nlasts = 1h", "2:", "in quotes"},
        {"[activities.a]\nlasts = \u201c1h\u201d", "2:", "straight quotes"},
        {"[lanes.a]\npoints = [[0, 0], [1,", "2:", "cut off"},
        {"format = 1\n[places]\ninn = {\n  kind = \"inn\",\n  position = [1, 2],\n}", "3:8:", "keep { } on one line"},
        {"places.inn = { kind = 'inn', # cosy\n  position = [1, 2] }", "1:30:", "keep { } on one line"},
        {"places.inn = { kind = 'inn', }", "1:30:", "remove the comma"},
        {"[activities.a]\n\n[activities.a]", "3:", "first defined on line 1"},
        {"[activities.a]\nstages = [{ go = 'partner' }]", "2:18:", "pick"},
        {"[needs.a]\ndrift = 'needs.a / 10'", "2:9:", "cannot be read here"},
        {"[activities.a]\nwhen = \"world.weather == 'hail'\"", "2:8:", "can never be"},
        {"[map]\nrows = ['...', '..']", "2:16:", "equally long"},
        {"[roles.a]\n[people.b]\nhome = 'nowhere'", "3:8:", "no place or kind"},
        {"# nothing", "1:1:", "empty"},
        {"format = 2", "1:10:", "format = 1"},
        {"\nname = 'Caf\xE9'", "2:12:", "save the file as UTF-8"},
        {"name = 'é\xED\xA0\x80'", "1:10:", "save the file as UTF-8"},
        {std::string("n\0a\0", 4), "1:2:", "UTF-16"},
        {std::string("\xFF\xFEn\0a\0", 6), "1:1:", "UTF-16"},
    });
}

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) {
        all += text;
    }
    return all;
}

TEST(BadInput, PastTheLimitsIsRefused) {
    std::string needs;
    std::string sought;
    for (int i = 10; i < 50; ++i) {
        sought += "kinds.k" + std::to_string(i) + " = {}\nactivities.a" + std::to_string(i) + ".at = 'k" +
                  std::to_string(i) + "'\n";
        needs += "needs.n" + std::to_string(i) + " = {}\n";
    }
    expect_refused({
        {"a = " + repeated("[", 100'000), "1:", "nest at most 16"},
        {"[" + repeated("a.", 100'000) + "a]", "1:", "nest at most 16"},
        {"\"#\"." + repeated("'a'.", 100'000) + "a = 1", "1:", "nest at most 16"},
        {"a = [" + repeated("1,", 3'100'000) + "]", "1:", "at most 3000000 values"},
        {std::string((64U << 20U) + 1, ' '), "1:", "64 MiB"},
        {needs, "33:", "at most 32"},
        {"[roles.a]\n[people.b]\ncount = 99999999999", "3:", "20000000"},
        {"[roles.a]\n[people.b]\ncount = 20000000\n[town]\npeople_per_block = 1", "4:", "blocks"},
        {"roles.a = {}\npeople.b.count = 3900000\nkinds.hut = {}\ntown.people_per_place.hut = 1\n" + sought,
         "1:", "40000000"},
    });
}

TEST(BadInput, EveryErrorIsReportedAtOnce) {
    EXPECT_THAT(complaints("clock.scael = 1\nneeds.a.start = 7\nactivities.a.hours = 'soon'"),
                AllOf(HasSubstr("world.toml:1:"), HasSubstr("world.toml:2:"), HasSubstr("world.toml:3:")));
}

TEST(BadInput, ANameInTwoFilesShowsBothPlaces) {
    const tools::Setup setup{
        {{"a.toml", "format = 1\n[activities.eat]"}, {"b.toml", "format = 1\n\n[activities.eat]"}}};
    EXPECT_THAT([&] { const tools::Simulation world(setup); },
                ::testing::ThrowsMessage<tools::Failure>(AllOf(StartsWith("b.toml:3:"), HasSubstr("a.toml:2:"))));
}

TEST(BadInput, ASettingIsCheckedLikeAFile) {
    EXPECT_THAT(complaints("activities.sleep = {}", {"activities.slep.lasts=1h"}),
                HasSubstr(R"(did you mean "sleep")"));
    EXPECT_THAT(complaints("format = 1", {"clock.scale=fast"}),
                StartsWith(R"(setting "clock.scale=fast": "scale" must be a number)"));
    EXPECT_THAT(complaints("format = 1", {"clock.scale"}), HasSubstr("KEY=VALUE"));
}

TEST(Files, OrderLineEndsAndByteOrderMarksChangeNothing) {
    const tools::Setup clean{tools::built_in_world("village")};
    tools::Setup untidy = clean;
    std::ranges::reverse(untidy.files);
    for (tools::File& file : untidy.files) {
        std::string text = "\xEF\xBB\xBF";
        for (const char c : file.bytes) {
            text += c == '\n' ? std::string("\r\n") : std::string(1, c);
        }
        file.bytes = text;
    }
    Town first(clean);
    Town second(untidy);
    first.run_for(day);
    second.run_for(day);
    EXPECT_EQ(first.save(), second.save());
}

TEST(Files, NamesMayBeReferredToInAnyLetterCase) {
    Town town(R"(
        periods.work = "always"
        needs.food = {}
        activities.eat = { periods = ["Work"], effects = { FOOD = 1 }, stages = [{ go = "HOME" }, { go = "Inn" }, { do = "eat", lasts = "1H" }] }
        places = { hut = { kind = "house", position = [0, 0] }, eel = { kind = "inn", position = [1, 0], owner = "ANN" } }
        roles.anyone = { chooser = "Voters", activities = ["Eat"] }
        people.ann = { role = "Anyone", home = "Hut" }
    )");
    town.run_for(minute);
    EXPECT_EQ(town.taken("eel"), 1U);
    EXPECT_EQ(town.need("ann", "food").rate, 1);
}

TEST(Population, ScalesInProportionAndFillsHomesByTheirRoom) {
    tools::Setup setup = from_text(R"(
        places = { big = { kind = "house", position = [0, 0], residents = 3 }, small = { kind = "house", position = [9, 0] } }
        roles.anyone = {}
        people = { few = { count = 1, home = "house" }, many = { count = 4, home = "house" } }
    )");
    setup.people = 100;
    const Town town(setup);
    std::map<std::string, int> homes;
    for (const populace_person id : town.people()) {
        ++homes[town.place(town.person(id).home).key];
    }
    EXPECT_EQ(homes, (std::map<std::string, int>{{"big", 75}, {"small", 25}}));
    EXPECT_STREQ(town.person({20}).key, "few#20");
    EXPECT_STREQ(town.person({21}).key, "many#1");
}

TEST(Manual, EachExampleLoads) {
    int examples = 0;
    for (const auto& page : std::filesystem::directory_iterator(POPULACE_SOURCE "/docs")) {
        if (page.is_directory()) {
            continue;
        }
        for (const tools::Setup& example : examples_in(source_file("docs/" + page.path().filename().string()))) {
            Town town(example);
            town.run_for(day);
            EXPECT_EQ(town.leaks(), "") << example.files.front().bytes;
            ++examples;
        }
    }
    EXPECT_GE(examples, 6);
    EXPECT_THAT(source_file("docs/api.md"), HasSubstr(source_file("examples/c/main.c")));
}

TEST(Homes, OfAKindAreSharedOutEvenIfOnePlaceHasTheKindsName) {
    const Town town(R"(
        places = { house = { position = [0, 0] }, other = { kind = "house", position = [9, 0] } }
        activities.rest = {}
        roles.any = {}
        people.pair = { count = 2, home = "house" }
    )");
    EXPECT_NE(town.person({1}).home.value, town.person({2}).home.value);
}

} // namespace
} // namespace populace::testing
