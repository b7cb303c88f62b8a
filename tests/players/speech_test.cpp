// Choosing lines, filling them in, and translating them.
#include "common/failure.hpp"
#include "playing.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

TEST(Speech, TheManualsNeighboursGreetAnswerAndGrumble) {
    const auto town = replay_across_saves(manual_example("speech", 0), "0 set_observer radius=30", 700, {50});
    EXPECT_THAT(said_in(*town), AllOf(Contains("Heave!"), Contains("I could eat a horse."),
                                      Contains(HasSubstr("And to you, ")), Not(Contains("You're new here."))));
}

TEST(Speech, SmallTalkIsOnlyForThoseWhoAreSeen) {
    Town town(manual_example("speech", 0));
    town.run_for(hour);
    EXPECT_THAT(said_in(town), ElementsAre("Heave!", "Heave!"));
}

constexpr const char* by_the_well = R"(
    needs.fed = { start = 0.5, drift = 0 }
    places = { well.position = [0, 0], mill.position = [50, 0] }
    activities = { draw.at = "well", grind.at = "mill" }
    roles.local.activities = "draw"
    roles.miller.activities = "grind"
    people.ann = { name = "Ann Reed", role = "local", start = "well" }
    people.bob = { name = "Bob Marsh", role = "local", start = "well" }
    people.cat = { name = "Cat Hill", role = "miller", start = "mill" }
    [lines]
    plain = { topic = "hello", say = "Hello, {partner.first}." }
    hungry = { topic = "hello", when = "needs.fed < 0", say = "Any bread?" }
    starving = { topic = "hello", when = "needs.fed < 0 and partner.role == 'local'", once = true, say = "You look fed." }
    where = { topic = "where_is", say = "{subject.first} is at {subject.place}." }
    sigh = { topic = "sigh", mutter = true, say = "Ah well." }
)";

/// What they say on the topic, or nothing.
std::string ask(Town& town, const char* who, const char* topic, const char* subject = nullptr) {
    auto def = POPULACE_INIT(populace_say_def);
    def.person = town.find_person(who);
    def.topic = topic;
    def.subject = subject != nullptr ? town.find_person(subject) : populace_person{};
    const populace_status status = populace_say(town.world(), &def);
    town.step(0.1);
    return status == POPULACE_OK ? said_in(town).back() : "";
}

TEST(Speech, TheMostSpecificLineThatFitsAndIsNotSpentIsSaid) {
    Town town(by_the_well);
    show_everyone(town);
    town.step(1);
    EXPECT_EQ(ask(town, "ann", "hello"), "Hello, Bob.");
    town.script("0 set_need person=ann need=fed level=-0.5");
    EXPECT_EQ(ask(town, "ann", "hello"), "You look fed.");
    EXPECT_EQ(ask(town, "ann", "hello"), "Any bread?");
    town.run_for(3 * hour);
    EXPECT_EQ(ask(town, "ann", "hello"), "Any bread?");
    EXPECT_EQ(ask(town, "bob", "where_is", "cat"), "Cat is at the mill.");
    EXPECT_EQ(ask(town, "bob", "where_is"), "");
}

TEST(Speech, ALineNeedsAListenerUnlessItIsMuttered) {
    Town town(by_the_well);
    show_everyone(town);
    town.step(1);
    EXPECT_EQ(ask(town, "cat", "hello"), "");
    EXPECT_EQ(ask(town, "cat", "sigh"), "Ah well.");
}

TEST(Speech, AnActivityCanSayALine) {
    Town town(R"(
        places.square.position = [0, 0]
        stimuli.presence.range = 4
        rules.here = { on = "visitor", every = "1min", emits = "presence" }
        activities.potter.at = "square"
        activities.greet = { reacts = { to = "presence" }, lasts = "2s play", say = "Hello {there}!" }
        roles.anyone = {}
        people = { visitor.start = "square", abby.start = "square" }
    )");
    town.run_for(5 * minute);
    ASSERT_THAT(said_in(town), Contains("Hello {there}!"));
    EXPECT_EQ(town.all(POPULACE_SAID)[0].name, "activities.greet");
}

TEST(Speech, TheDeadAreSpokenOfAndNotTo) {
    Town town(R"(
        places.yard.position = [0, 0]
        stimuli.corpse = { corpse = true, sense = "hearing" }
        activities.loaf.at = "yard"
        activities.gasp = { reacts.to = "corpse", lasts = "2s play", say = "{partner}, {subject} is dead!" }
        roles.anyone = {}
        people = { ida.start = "yard", per.start = "yard", sam.start = "yard" }
    )");
    town.script("1 kill person=ida");
    town.run_for(5 * minute);
    EXPECT_THAT(said_in(town), ::testing::UnorderedElementsAre("Sam, Ida is dead!", "Per, Ida is dead!"));
}

TEST(Speech, MistakesInLinesAreNamed) {
    EXPECT_THAT(complaints("activities.hail.say = 'Hi, {parnter}.'\nroles.r = {}\npeople.ann = {}"),
                HasSubstr(R"(did you mean "partner")"));
    const auto with = [](const std::string& line) { return complaints(std::string(by_the_well) + "odd = " + line); };
    EXPECT_THAT(with("{ topic = 'hello', say = 'Hi, {partnr}.' }"), AllOf(HasSubstr(":16:"), HasSubstr("partnr")));
    EXPECT_THAT(with("{ topic = 'hello', say = 'Hi.', reply = 'helo' }"), HasSubstr("helo"));
    EXPECT_THAT(with("{ topic = 'hello' }"), HasSubstr("say"));
    EXPECT_THAT(with("{ topic = 'hello', say = 'Hi.', about = 'murder' }"), HasSubstr("murder"));
}

TEST(Speech, LinesAreExportedAndATranslationTakesTheirPlace) {
    const Workshop shop;
    shop.write("well.toml",
               std::string(by_the_well) + "sum = { topic = 'hello', say = '=1+1, \"so\"', when = 'false' }");
    EXPECT_THAT(shop.run("lines " + shop.path("well.toml")).out,
                AllOf(HasSubstr(R"(plain,"Hello, {partner.first}.",hello)"), HasSubstr(R"("'=1+1, ""so""")")));
    std::string table = shop.run("lines --toml " + shop.path("well.toml")).out;
    table.replace(table.find("Hello,"), 6, "Bonjour,");

    tools::Setup setup = from_text(shop.read("well.toml"));
    setup.packs = {{{"french.toml", table}}};
    Town town(setup);
    show_everyone(town);
    town.step(1);
    EXPECT_EQ(ask(town, "ann", "hello"), "Bonjour, Bob.");
    EXPECT_THAT(town.all(POPULACE_SAID), ElementsAre(::testing::Field(&Happening::name, "plain")));
    EXPECT_THAT(town.repairs(), IsEmpty());
}

} // namespace
} // namespace populace::testing
