#include "common/script.hpp"
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "desk.hpp"

#include <SDL.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <imgui_internal.h>
#include <thread>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

/// Ann works, eats and rests by the clock. Bob and Cat only stand about, far from her and from each other.
constexpr const char* farmstead = R"(
clock = { start = "08:00", scale = 10 }
lanes.street.points = [[-30, 0], [30, 0]]
roles.worker.activities = ["dig", "eat", "rest"]
roles.idler.activities = ["stand"]
people.ann = { role = "worker", start = "field" }
people.bob = { role = "idler", work = "bench", start = "bench" }
people.cat = { role = "idler", work = "gate", start = "gate" }
cues.hum = { when = "true", every = "1min", say = ["Hm.", "Well."] }

[places]
field.position = [0, 0]
table.position = [6, 0]
bench.position = [-12, 0]
gate.position = [16, 0]

[activities]
stand = { at = "work", lasts = "8h" }
rest = { at = "table", lasts = "1h", vote = 0.1 }
dig = { at = "field", lasts = "2h", hours = "08:00-12:00", vote = 5 }
eat = { at = "table", lasts = "1h", hours = "12:00-13:00", vote = 9 }
)";

std::string farmstead_with(const std::string& before, const std::string& after) {
    std::string text = farmstead;
    return text.replace(text.find(before), before.size(), after);
}

void finish_skip(Desk& desk) {
    while (desk.app.session.skip_goal()) {
        desk.wait(0);
    }
}

void press_shifted(Desk& desk, SDL_Scancode key) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event event{};
        event.key.type = type;
        event.key.keysym.scancode = key;
        event.key.keysym.mod = type == SDL_KEYDOWN ? KMOD_LSHIFT : KMOD_NONE;
        SDL_PushEvent(&event);
        desk.wait(0);
    }
}

void go_to_date(Desk& desk, const std::string& date) {
    desk.press(SDL_SCANCODE_F6);
    desk.type(date);
    desk.press(SDL_SCANCODE_RETURN);
    finish_skip(desk);
}

/// Moves the mouse down a window, at a share of its width, until it is over a widget. Returns that point.
viewer::Vec find_widget(Desk& desk, const char* window_name, float share, const char* id) {
    ImGuiWindow& window = *ImGui::FindWindowByName(window_name);
    for (int down = 8; static_cast<float>(down) < window.Size.y; down += 12) {
        const viewer::Vec at{window.Pos.x + (window.Size.x * share), window.Pos.y + static_cast<float>(down)};
        SDL_Event event{};
        event.motion.type = SDL_MOUSEMOTION;
        event.motion.x = static_cast<int>(at.x);
        event.motion.y = static_cast<int>(at.y);
        SDL_PushEvent(&event);
        desk.wait(0);
        if (ImGui::GetCurrentContext()->HoveredId == window.GetID(id)) {
            return at;
        }
    }
    ADD_FAILURE() << id << " is not in the window " << window_name;
    return {};
}

/// Returns the text of the selected person's panel.
std::string text_of_selection(Desk& desk) {
    desk.screen.begin_frame(0.05F);
    ImGui::SetNextWindowSize({400, 700});
    ImGui::Begin("read by the test");
    ImGui::LogToBuffer();
    desk.app.session.inspector.draw_selection();
    std::string text = ImGui::GetCurrentContext()->LogBuffer.c_str();
    ImGui::LogFinish();
    ImGui::End();
    ImGui::Render();
    return text;
}

/// What the viewer shows of one moment, and the world's hash then.
struct Sight {
    double time;
    std::uint64_t hash;
    std::vector<std::string> log;
    std::vector<std::pair<double, std::string>> day;

    Sight(const Desk& desk, populace_person person)
        : time(desk.world().time()), hash(desk.world().hash()), log(desk.app.session.inspector.history().log()) {
        for (const auto& stretch : *desk.app.session.inspector.history().day_of(person)) {
            day.emplace_back(stretch.from, stretch.activity);
        }
    }
    bool operator==(const Sight&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Sight& sight) {
    return out << fmt::format("at {}: hash {:x}, {} lines, {} stretches", sight.time, sight.hash, sight.log.size(),
                              sight.day.size());
}

/// Plays until the replay has come to the present, and returns the hash in that frame.
std::uint64_t hash_on_catching_up(Desk& desk) {
    while (desk.app.session.rewinder.is_in_past() && !desk.app.session.rewinder.has_caught_up()) {
        desk.app.frame(0.5F);
    }
    return desk.world().hash();
}

TEST(Rewind, GoesBackADayOfTheVillageTellsWhyAndRunsOnToTheSameHash) {
    Desk desk("village");
    viewer::Session& session = desk.app.session;
    const populace_person alda = desk.world().find_person("alda");
    desk.press(SDL_SCANCODE_SPACE);
    desk.app.show({alda, {}});
    desk.press(SDL_SCANCODE_3);
    go_to_date(desk, "day 2 15:00");
    desk.wait(2);
    const Sight yesterday(desk, alda);
    const std::size_t top = desk.world().stack(alda).size() - 1;
    const std::string reason = desk.world().explain(alda, top).reason;
    ASSERT_EQ(yesterday.time, day + at(15));

    // An afternoon is watched from two distances, under weather that the user sets.
    desk.press(SDL_SCANCODE_SPACE);
    desk.wait(1);
    session.set_weather("rain");
    desk.press(SDL_SCANCODE_2);
    desk.press(SDL_SCANCODE_A, 0.5);
    desk.press(SDL_SCANCODE_SPACE);
    go_to_date(desk, "day 3 15:00");
    desk.wait(2);
    const Sight today(desk, alda);

    press_shifted(desk, SDL_SCANCODE_LEFTBRACKET);
    finish_skip(desk);
    EXPECT_EQ(Sight(desk, alda), yesterday);
    EXPECT_EQ(desk.selected().person.value, alda.value);
    while (session.witness.is_working()) {
        desk.wait(0);
    }
    EXPECT_THAT(text_of_selection(desk), HasSubstr(reason));

    desk.drag({500, 300}, {300, 200});
    desk.press(SDL_SCANCODE_1);
    session.speed = viewer::Session::fastest;
    desk.press(SDL_SCANCODE_SPACE);
    EXPECT_EQ(hash_on_catching_up(desk), today.hash);
    EXPECT_EQ(Sight(desk, alda), today);
    desk.wait(0.1);
    EXPECT_FALSE(session.is_replaying());
    EXPECT_GT(desk.world().time(), today.time);
    EXPECT_EQ(session.error, "");
}

TEST(Rewind, ReplaysAPlayerOfThePondThroughEveryCheckpointToTheSameHash) {
    Desk desk("pond");
    ASSERT_TRUE(desk.app.play_own_part());
    desk.wait(0.2);
    const double start = desk.world().time();
    for (const SDL_Scancode key : {SDL_SCANCODE_D, SDL_SCANCODE_Q, SDL_SCANCODE_W, SDL_SCANCODE_E, SDL_SCANCODE_T,
                                   SDL_SCANCODE_A, SDL_SCANCODE_Q}) {
        desk.press(key, 0.5);
        // A look at the past leaves a checkpoint here, whose hash the replay below has to match.
        desk.app.session.skip_to(start);
        finish_skip(desk);
        desk.press(SDL_SCANCODE_END);
        desk.press(SDL_SCANCODE_SPACE);
    }
    const std::uint64_t hash = desk.world().hash();
    desk.app.session.skip_to(start);
    finish_skip(desk);
    desk.press(SDL_SCANCODE_SPACE);
    EXPECT_EQ(hash_on_catching_up(desk), hash);
    EXPECT_EQ(desk.app.session.error, "");
}

class Rewinding : public ::testing::Test {
protected:
    Rewinding() { desk.press(SDL_SCANCODE_SPACE); }

    std::string written(const std::string& text) const {
        shop.write("world.toml", text);
        return shop.path("");
    }
    std::string doing() const { return desk.world().name(POPULACE_ACTIVITIES, desk.world().person(ann).activity); }
    void play(double seconds) {
        desk.press(SDL_SCANCODE_SPACE, seconds);
        desk.press(SDL_SCANCODE_SPACE);
    }
    void go_to(double time) {
        session.skip_to(time);
        finish_skip(desk);
    }
    /// Saves the world's file, and waits for the replay of the day that follows.
    const viewer::DayChanges& edit(const std::string& text) {
        written(text);
        desk.wait(1.5);
        while (session.comparison.value().changes() == nullptr) {
            std::this_thread::yield();
        }
        return *session.comparison.value().changes();
    }

    Workshop shop;
    Desk desk{written(farmstead), shop.path("quick.save"), 0, shop.path("play.inputs")};
    viewer::Session& session = desk.app.session;
    populace_person ann = desk.world().find_person("ann");
};

TEST_F(Rewinding, DraggingTheTimelineGoesBackAndForthAndKeepsTheFuture) {
    go_to_date(desk, "18:00");
    play(1);
    const Sight present(desk, ann);
    const auto drag = [this](double from, double to) {
        desk.drag(desk.app.timeline.point_of(from), desk.app.timeline.point_of(to));
        finish_skip(desk);
    };
    drag(at(17), at(9));
    EXPECT_NEAR(desk.world().time(), at(9), minute);
    EXPECT_EQ(doing(), "dig");
    EXPECT_LT(Sight(desk, ann).day.back().first, at(9));
    // That hour was skipped, so nobody has a body, but they are drawn all the same.
    desk.wait(0);
    EXPECT_FALSE(desk.world().person(ann).has_body);
    EXPECT_NE(desk.app.scene().figure_of(ann), nullptr);
    drag(at(9), at(12.5));
    EXPECT_EQ(doing(), "eat");
    EXPECT_EQ(session.rewinder.present(), present.time);
    session.skip_to(present.time);
    desk.wait(0);
    EXPECT_EQ(Sight(desk, ann), present);
}

TEST_F(Rewinding, AClickOnAnEarlierActivityGoesToWhenItWasChosenAndShowsWhy) {
    go_to_date(desk, "18:00");
    desk.app.show({ann, {}});
    desk.wait(0.2);
    desk.click(find_widget(desk, "selection", 12.6F / 24, "day"));
    finish_skip(desk);
    EXPECT_NEAR(desk.world().time(), at(12), minute);
    EXPECT_EQ(doing(), "eat");
    const populace_explanation why = desk.world().explain(ann, 0);
    EXPECT_EQ(why.time, std::floor(desk.world().time()));
    const std::string reason = why.reason;
    EXPECT_THAT(text_of_selection(desk), HasSubstr(reason));
    EXPECT_TRUE(session.paused);
}

TEST_F(Rewinding, ReasonsFromBeforeTheCheckpointThatWasLoadedAreRecovered) {
    go_to_date(desk, "12:30");
    desk.app.show({ann, {}});
    const std::string reason = desk.world().explain(ann, 0).reason;
    desk.press(SDL_SCANCODE_LEFTBRACKET);
    desk.press(SDL_SCANCODE_END);
    ASSERT_EQ(desk.world().time(), at(12.5));
    ASSERT_EQ(desk.world().explain(ann, 0).cause, POPULACE_UNRECORDED);
    while (session.witness.is_working()) {
        desk.wait(0);
    }
    EXPECT_THAT(text_of_selection(desk), HasSubstr("12:00  " + reason));
}

TEST_F(Rewinding, BubblesComeBackWithTheirMoment) {
    const auto said = [this] {
        std::vector<std::pair<std::uint64_t, std::string>> lines;
        lines.reserve(session.bubbles.size());
        for (const viewer::Bubble& bubble : session.bubbles) {
            lines.emplace_back(bubble.person.value, bubble.text);
        }
        return lines;
    };
    while (session.bubbles.empty()) {
        play(0.5);
    }
    const auto then = std::pair(desk.world().time(), said());
    go_to(at(10));
    go_to(then.first);
    EXPECT_EQ(said(), then.second);
}

TEST_F(Rewinding, APlayersWalkIsReplayedUntilEnterStartsANewFutureWhichIsWhatIsRecorded) {
    desk.app.show({ann, {}});
    desk.press(SDL_SCANCODE_RETURN);
    desk.press(SDL_SCANCODE_SPACE);
    desk.press(SDL_SCANCODE_D, 1);
    const Sight midway(desk, ann);
    desk.wait(0);
    desk.press(SDL_SCANCODE_D, 1);
    desk.press(SDL_SCANCODE_SPACE);
    const Sight end(desk, ann);
    const float x = desk.world().position(ann).x;

    go_to(midway.time);
    EXPECT_EQ(Sight(desk, ann), midway);
    desk.press(SDL_SCANCODE_SPACE);
    desk.press(SDL_SCANCODE_A, 0.3);
    EXPECT_EQ(hash_on_catching_up(desk), end.hash);

    go_to(midway.time);
    desk.press(SDL_SCANCODE_RETURN);
    EXPECT_FALSE(session.is_replaying());
    EXPECT_THAT(session.notice, HasSubstr("A new future"));
    desk.press(SDL_SCANCODE_A, 2);
    EXPECT_LT(desk.world().position(ann).x, x - 3);
    const Sight other_end(desk, ann);

    // The recording goes to the present, though the window is closed in the past.
    go_to(midway.time);
    session.end_recording();
    const Workshop::Result replay = shop.run("run world.toml --inputs play.inputs --json");
    EXPECT_EQ(replay.err, "");
    EXPECT_THAT(replay.out, HasSubstr(fmt::format("{:016x}", other_end.hash)));
}

TEST_F(Rewinding, WeatherAndTheButtonEachStartANewFuture) {
    go_to(at(12));
    desk.press(SDL_SCANCODE_LEFTBRACKET);
    session.set_weather("");
    EXPECT_EQ(session.rewinder.present(), at(11));
    desk.press(SDL_SCANCODE_LEFTBRACKET);
    desk.click(find_widget(desk, "timeline", 0.16F, "New future from here"));
    EXPECT_FALSE(session.rewinder.is_in_past());
    EXPECT_NEAR(session.rewinder.present(), at(10), minute);
}

TEST_F(Rewinding, AnEditOfACommentChangesNobodysDayAndARealOneListsWhoseItChanged) {
    go_to(day + at(9));
    play(1);
    go_to(day + at(15));
    const viewer::DayChanges& none = edit(std::string(farmstead) + "# A comment.\n");
    EXPECT_EQ(none.error, "");
    EXPECT_EQ(none.people, 3U);
    EXPECT_EQ(none.changed, 0U);

    const viewer::DayChanges& changes = edit(farmstead_with("vote = 9", "vote = -9.0"));
    ASSERT_EQ(changes.changed, 1U);
    EXPECT_EQ(changes.listed.at(0).person.value, ann.value);
    EXPECT_THAT(changes.inputs, ::testing::EndsWith("@140400 set_observer index=0\n"));
    const double differs = changes.listed.at(0).time;
    EXPECT_NEAR(differs, day + at(12), 30 * minute);

    // The timeline still has the day as it went under the old files.
    go_to(day + at(12.7));
    EXPECT_EQ(doing(), "eat");
    EXPECT_TRUE(session.rewinder.has_old_files());

    desk.press(SDL_SCANCODE_F7);
    const ImGuiWindow& list = *ImGui::FindWindowByName("Whose day changed");
    desk.click({list.Pos.x + 100, list.Pos.y + list.Size.y - 30});
    finish_skip(desk);
    EXPECT_EQ(desk.selected().person.value, ann.value);
    EXPECT_NEAR(desk.world().time(), differs, 1);
    EXPECT_EQ(doing(), "rest");
    EXPECT_FALSE(session.rewinder.has_old_files());
    go_to(at(12.7));
    EXPECT_EQ(doing(), "eat");
    EXPECT_EQ(session.error, "");
}

TEST_F(Rewinding, AReplayCrossesAnEditAndANewFutureFromBeforeItHasTheNewFiles) {
    go_to(at(11));
    const std::string with_well = farmstead_with("[activities]", "well.position = [3, 3]\n[activities]");
    edit(with_well);
    go_to(at(11.1));
    desk.wait(0);
    const Sight present(desk, ann);
    go_to(at(10.9));
    EXPECT_EQ(desk.world().info().places, 4U);
    session.speed = 64;
    desk.press(SDL_SCANCODE_SPACE);
    EXPECT_EQ(hash_on_catching_up(desk), present.hash);
    EXPECT_EQ(desk.world().info().places, 5U);

    go_to(at(10));
    session.start_new_future();
    desk.wait(0.5);
    EXPECT_EQ(desk.world().info().places, 5U);
    EXPECT_EQ(desk.world().time(), at(10));
}

TEST_F(Rewinding, ABrokenFileInThePastLosesNoFutureAndAMendedOneStartsANewOne) {
    go_to(at(12));
    desk.press(SDL_SCANCODE_LEFTBRACKET);
    written("[broken");
    desk.wait(0.5);
    EXPECT_NE(session.error, "");
    EXPECT_EQ(session.rewinder.present(), at(12));
    written(farmstead);
    desk.wait(0.5);
    EXPECT_EQ(session.rewinder.present(), at(11));
    EXPECT_FALSE(session.is_replaying());
}

TEST_F(Rewinding, ASaveOfThePastLoadsAsANewTimeline) {
    go_to(at(12));
    desk.press(SDL_SCANCODE_LEFTBRACKET);
    desk.press(SDL_SCANCODE_F5);
    desk.press(SDL_SCANCODE_END);
    desk.press(SDL_SCANCODE_F9);
    EXPECT_EQ(desk.world().time(), at(11));
    desk.press(SDL_SCANCODE_LEFTBRACKET);
    EXPECT_EQ(desk.world().time(), at(11));
    EXPECT_THAT(session.notice, HasSubstr("begins at day 1 11:00"));
}

TEST_F(Rewinding, ADateRunsOnOrRewindsAndEscGivesUpOnAFarOne) {
    go_to_date(desk, "day 12 17:50");
    EXPECT_EQ(desk.world().time(), (11 * day) + at(17) + (50 * minute));
    go_to_date(desk, "day 3 06:00");
    EXPECT_EQ(desk.world().time(), (2 * day) + at(6));
    go_to_date(desk, "teatime");
    EXPECT_THAT(session.notice, HasSubstr("teatime"));
    desk.press(SDL_SCANCODE_F6);
    desk.type("day 30000 00:00");
    desk.press(SDL_SCANCODE_RETURN);
    desk.press(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(session.skip_goal());
    EXPECT_GT(desk.world().time(), 11 * day);
    EXPECT_LT(desk.world().time(), 29'000 * day);
    desk.wait(0);
    EXPECT_TRUE(desk.world().person(ann).has_body);
}

viewer::Source source_of_text(const std::string& text) {
    return {[text] { return from_text(text); }, {}, ""};
}

void skip_session_to(viewer::Session& session, double time) {
    for (session.skip_to(time); session.skip_goal();) {
        session.advance(0);
    }
}

TEST(Rewind, KeepsWithinItsMemoryAndStillRecordsEverything) {
    const Workshop shop;
    shop.write("world.toml", farmstead);
    viewer::Source source = source_of_text(farmstead);
    source.record_path = shop.path("play.inputs");
    source.rewind_bytes = 500'000;
    viewer::Session session(source);
    std::map<double, std::uint64_t> hashes;
    for (int turn = 1; turn <= 60; ++turn) {
        tools::require(session.simulation->set_observer(0, observer_at({static_cast<float>(turn), 0, 0}, 30)));
        skip_session_to(session, at(7.5 + turn));
        hashes[at(7.5 + turn)] = session.simulation.hash();
        session.step(1);
        skip_session_to(session, at(8 + turn));
        // Each visit to the past leaves a checkpoint of the present.
        skip_session_to(session, at(7.5 + turn));
        skip_session_to(session, at(8 + turn));
        session.advance(0);
        ASSERT_LE(session.rewinder.checkpoints().bytes(), source.rewind_bytes);
    }
    EXPECT_THAT(session.rewinder.checkpoints().all(),
                ::testing::Contains(::testing::Truly([](const auto& each) { return each.save.empty(); })));
    for (auto each = hashes.lower_bound(session.rewinder.earliest()); each != hashes.end(); ++each) {
        skip_session_to(session, each->first);
        EXPECT_EQ(session.simulation.hash(), each->second) << each->first;
    }
    skip_session_to(session, 20 * day);
    EXPECT_GT(session.rewinder.earliest(), at(8));
    session.end_recording();
    const Workshop::Result replay = shop.run("run world.toml --inputs play.inputs --json");
    EXPECT_EQ(replay.err, "");
    EXPECT_THAT(replay.out, HasSubstr(fmt::format("{:016x}", session.simulation.hash())));
    EXPECT_EQ(session.error, "");
}

TEST(Rewind, EndsTheTimelineWhereAReplayMissesItsHash) {
    viewer::Session session(source_of_text(farmstead));
    skip_session_to(session, at(12));
    skip_session_to(session, at(11.9));
    tools::require(session.simulation->teleport({1}, {9, 1, 0}, nullptr));
    session.step(60);
    EXPECT_THAT(session.error, HasSubstr("did not reach the hash"));
    EXPECT_FALSE(session.is_replaying());
}

TEST(Rewind, FindsThatAnItemWhichNobodyUsesChangesNobodysDayInThePond) {
    const Workshop shop;
    std::string extra;
    const auto read = [&extra] {
        tools::Setup setup{tools::find_world("pond")};
        setup.files.push_back({"extra.toml", extra});
        return setup;
    };
    viewer::Session session({read, {shop.path("extra.toml")}, ""});
    skip_session_to(session, day + at(14));
    extra = "items.unused = {}\n";
    shop.write("extra.toml", extra);
    ASSERT_TRUE(session.reload_if_changed(1));
    viewer::DayComparison& comparison = session.comparison.value();
    for (comparison.start(); comparison.changes() == nullptr;) {
        std::this_thread::yield();
    }
    EXPECT_GT(comparison.changes()->people, 20U);
    EXPECT_EQ(comparison.changes()->changed, 0U);
}

TEST(Rewind, SaysSoOfAWorldThatIsTooLargeWhichRunsOn) {
    viewer::Source source = source_of_text(farmstead);
    source.rewind_bytes = 1000;
    viewer::Session session(source);
    skip_session_to(session, 3 * day);
    skip_session_to(session, day);
    EXPECT_EQ(session.simulation.time(), 3 * day);
    EXPECT_THAT(session.notice, HasSubstr("too large"));
    EXPECT_EQ(session.rewinder.checkpoints().all().size(), 1U);
}

TEST(Rewind, InTheMiddleOfAScriptLetsTheRestOfItPlay) {
    const Workshop shop;
    shop.write("s.inputs",
               "# Two clocks.\n0 set_observer position=0,0 radius=40\n20.5 teleport person=bob position=3,1\n"
               "@09:00 teleport person=cat position=5,1\n500.25 give_order kind=go person=ann place=gate\n");
    const auto hash_at_ten = [&shop](bool rewinds) {
        viewer::Source source = source_of_text(farmstead_with("scale = 10", "scale = 7.3"));
        source.inputs_path = shop.path("s.inputs");
        viewer::Session session(source);
        session.step(33.333333);
        if (rewinds) {
            skip_session_to(session, at(8) + 20);
        }
        while (session.simulation.time() < at(9.9)) {
            session.step(10);
        }
        skip_session_to(session, at(10));
        EXPECT_EQ(session.error, "");
        EXPECT_STREQ(session.simulation.place(session.simulation.person({1}).place).key, "gate");
        return session.simulation.hash();
    };
    EXPECT_EQ(hash_at_ten(true), hash_at_ten(false));
}

TEST(Rewind, LeavesOutOfADaysInputsWhatAnEditHasRemoved) {
    const tools::Simulation world(from_text(farmstead));
    const std::string fits = "@28801 teleport person=bob position=3,1\n";
    EXPECT_EQ(tools::play_what_fits(world, "@28800.5 perform person=ann activity=juggle\n" + fits), fits);
}

} // namespace
} // namespace populace::testing
