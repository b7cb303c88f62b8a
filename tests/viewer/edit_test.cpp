// The editor, driven by the mouse and the keys.
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "desk.hpp"
#include "editor/folder.hpp"

#include <SDL_keycode.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using viewer::Vec;

/// The viewer on a folder, with shorthand for the editor's controls.
class EditorDesk : public Desk {
public:
    /// The folder is empty unless `text` is given for its world.toml.
    explicit EditorDesk(const Workshop& shop, const std::string& text = "") : Desk(prepared(shop, text)), shop_(shop) {
        app.session.paused = true;
        look_at({0, 0, 0});
    }

    void look_at(populace_point centre) {
        app.camera.go_to(app.scene().chart().from_world(centre));
        app.camera.zoom_to(10);
        app.camera.arrive();
        wait(0.1);
    }
    Vec at(float x, float y) const { return on_screen({x, y, 0}); }
    /// Returns a point of the week's grid.
    Vec in_week(int weekday, float hours) const {
        const viewer::Box box = control("Week");
        return box.low + Vec{box.size().x * hours / 24, box.size().y * (static_cast<float>(weekday) + 0.5F) / 7};
    }
    void push(const std::string& label) { click(control(label).middle()); }
    void choose(const std::string& label, const std::string& item) {
        push(label);
        push(label + '/' + item);
    }
    void fill(const std::string& label, const std::string& text) {
        push(label);
        type(text);
        press(SDL_SCANCODE_RETURN);
    }
    void undo() { press(SDL_SCANCODE_Z, 0, KMOD_CTRL); }
    std::string file() const { return tools::is_taken(shop_.path("w/world.toml")) ? shop_.read("w/world.toml") : ""; }

private:
    static std::string prepared(const Workshop& shop, const std::string& text) {
        std::filesystem::create_directory(shop.path("w"));
        if (!text.empty()) {
            shop.write("w/world.toml", text);
        }
        return shop.path("w");
    }
    viewer::Box control(const std::string& label) const {
        const std::optional<viewer::Box> box = app.editing.state.widgets.where(label);
        if (!box) {
            throw std::runtime_error("no control is called " + label + "; " + app.session.error);
        }
        return *box;
    }

    const Workshop& shop_;
};

constexpr std::string_view croft = R"(# A croft, written by hand.
[activities]
rest.at = "home" # most of the day
dig.at = "plot"

[roles.crofter]

[lanes]
track.points = [
  [-20, -10], # the gate
  [0, -10],
]
spur.points = [[0, -10], [0, -20]]

# Where things are.
[places.hut]
position = [-15, 10] # by the burn
indoors = true

[places.plot]
bounds = [5, 5, 15, 15]
slots = [{ position = [8, 8] }] # one spade

[people.ann] # the crofter
home = "hut"
)";

std::string croft_with(const std::string& from, const std::string& to) {
    std::string text(croft);
    return text.replace(text.find(from), from.size(), to);
}

void build_hamlet(EditorDesk& desk) {
    desk.push("Lane");
    for (const Vec point : {desk.at(-30, 0), desk.at(30, 0), desk.at(30, 0), desk.at(0, 0), desk.at(0, -18)}) {
        desk.click(point);
    }
    desk.press(SDL_SCANCODE_RETURN);
    desk.push("Building");
    desk.stroke({desk.at(-20, 3), desk.at(-11, 10)});
    desk.choose("Of kind", "workshop");
    desk.click(desk.at(10, 6));
    desk.push("Door");
    desk.click(desk.at(-13, 3.5F));
    desk.click(desk.at(20, -5));
    desk.push("Place");
    desk.stroke({desk.at(-20, -15), desk.at(-5, -4)});
    desk.push("Slot");
    desk.stroke({desk.at(-10, -8), desk.at(-10, -4)});
    desk.push("Person");
    desk.click(desk.at(-15, 7));
    desk.fill("Name", "Zoë \"Zed\"");
    desk.choose("Work", "workshop_1");
}

TEST(Editor, BuildsAHamletInAnEmptyFolderAndTakesItAllBack) {
    const Workshop shop;
    EditorDesk desk(shop);
    ASSERT_TRUE(desk.app.editing.is_open());
    EXPECT_EQ(desk.file(), "");
    build_hamlet(desk);
    const std::string hamlet = desk.file();
    EXPECT_EQ(desk.app.session.error, "");
    EXPECT_EQ(hamlet, editor::first_file("").bytes + R"(
[lanes]
lane_1 = { points = [[-30, 0], [0, 0], [30, 0]] }
lane_2 = { points = [[0, 0], [0, -18]] }

[places]
house_1 = { kind = "house", bounds = [-20, 3, -11, 10], position = [-13, 3] }
workshop_1 = { kind = "workshop", bounds = [6, 3, 14, 9] }
green_1 = { kind = "green", bounds = [-20, -15, -5, -4], slots = [{ position = [-10, -8], facing = 90 }] }

[areas.room_1]

[doors]
door_1 = { to = "room_1", position = [20, -5] }

[people]
villager_1 = { role = "villager", home = "house_1", name = "Zoë \"Zed\"", work = "workshop_1" }
)");
    EXPECT_STREQ(desk.world().place(desk.world().person(desk.world().find_person("villager_1")).work).key,
                 "workshop_1");

    for (int step = 0; step < 11; ++step) {
        desk.undo();
    }
    EXPECT_THAT(shop.files(), ::testing::ElementsAre("w"));
    EXPECT_EQ(desk.world().info().places + desk.world().info().people, 0);
    desk.push("Redo");
    desk.press(SDL_SCANCODE_Y, 0, KMOD_CTRL);
    for (int step = 2; step < 11; ++step) {
        desk.press(SDL_SCANCODE_Z, 0, KMOD_CTRL | KMOD_SHIFT);
    }
    EXPECT_EQ(desk.file(), hamlet);

    Town town(hamlet);
    town.run_to(2 * day);
    for (const char* activity : {"sleep", "eat", "work"}) {
        EXPECT_FALSE(town.all(POPULACE_ACTIVITY_STARTED, activity).empty()) << activity;
    }
}

TEST(Editor, EachDragIsOneStepAndKeepsTheComments) {
    const Workshop shop;
    EditorDesk desk(shop, std::string(croft));
    desk.push("Edit");
    const auto expect_step = [&desk](const std::vector<Vec>& drag, const std::string& wanted) {
        desk.stroke(drag);
        EXPECT_EQ(desk.file(), wanted);
        desk.push("Undo");
        EXPECT_EQ(desk.file(), croft);
    };
    expect_step(
        {desk.at(13, 13), desk.at(14, 14), desk.at(16.2F, 13)},
        croft_with("[5, 5, 15, 15]\nslots = [{ position = [8, 8]", "[8, 5, 18, 15]\nslots = [{ position = [11, 8]"));
    expect_step({desk.at(15, 15), desk.at(20, 12)}, croft_with("15, 15]", "20, 12]"));
    expect_step({desk.at(8, 8), desk.at(10, 6)}, croft_with("[8, 8]", "[10, 6]"));
    desk.click(desk.at(-5, -10));
    expect_step({desk.at(-10, -10), desk.at(-10, -6)}, croft_with("  [0, -10],\n", "  [-10, -6],\n  [0, -10],\n"));
    expect_step({desk.at(0, -10), desk.at(3, -10)},
                croft_with("[0, -10],\n]\nspur.points = [[0, -10]", "[3, -10],\n]\nspur.points = [[3, -10]"));

    const Vec before = desk.at(0, 0);
    desk.stroke({desk.at(20, -15), desk.at(25, -15)});
    EXPECT_NEAR(desk.at(0, 0).x, before.x + 50, 1);
    EXPECT_EQ(desk.file(), croft);
}

TEST(Editor, DeletesWhatIsSelectedUnlessTheWorldNeedsIt) {
    const Workshop shop;
    EditorDesk desk(shop, std::string(croft));
    desk.press(SDL_SCANCODE_F2);
    desk.click(desk.at(-15, 10));
    desk.press(SDL_SCANCODE_DELETE);
    EXPECT_THAT(desk.app.session.error, ::testing::AllOf(HasSubstr("world.toml:"), HasSubstr("\"hut\"")));
    EXPECT_EQ(desk.file(), croft);

    desk.push("ann lives here");
    desk.push("Delete");
    EXPECT_EQ(desk.file(), croft_with("\n[people.ann] # the crofter\nhome = \"hut\"\n", ""));
    EXPECT_EQ(desk.app.session.error, "");
    EXPECT_EQ(desk.world().info().people, 0);
    desk.undo();
    EXPECT_EQ(desk.world().info().people, 1);

    desk.click(desk.at(13, 13));
    desk.click(desk.at(8, 8));
    desk.press(SDL_SCANCODE_DELETE);
    desk.click(desk.at(0, -15));
    desk.press(SDL_SCANCODE_DELETE);
    EXPECT_THAT(desk.file(), ::testing::Not(::testing::AnyOf(HasSubstr("slots"), HasSubstr("spur"))));
    EXPECT_EQ(desk.world().info().places, 2);
}

TEST(Editor, MovesADoorAndDeletesItWithItsEmptyArea) {
    const Workshop shop;
    EditorDesk desk(shop, std::string(croft));
    desk.push("Edit");
    desk.push("Door");
    desk.click(desk.at(-5, 0));
    desk.press(SDL_SCANCODE_ESCAPE);
    desk.stroke({desk.at(-5, 0), desk.at(-2, 1)});
    EXPECT_THAT(desk.file(), HasSubstr("door_1 = { to = \"room_1\", position = [-2, 1] }"));
    desk.press(SDL_SCANCODE_DELETE);
    EXPECT_EQ(desk.file(), std::string(croft) + "\n[doors]\n");
}

TEST(Editor, MovesAPersonByDraggingThemToAPlace) {
    const Workshop shop;
    EditorDesk desk(shop, croft_with("indoors = true\n", ""));
    desk.push("Edit");
    const populace_person ann = desk.world().find_person("ann");
    desk.stroke({desk.on_screen(desk.world().position(ann)), desk.at(13, 13)});
    EXPECT_STREQ(desk.world().place(desk.world().person(ann).home).key, "plot");
}

TEST(Editor, NeverWritesOverAChangeMadeOutside) {
    const Workshop shop;
    EditorDesk desk(shop, std::string(croft));
    desk.push("Edit");
    desk.click(desk.at(13, 13));
    shop.write("w/world.toml", croft_with("# by the burn", "# by the loch"));
    desk.fill("Hours", "08:00-18:00");
    std::string text = desk.file();
    EXPECT_THAT(text, ::testing::AllOf(HasSubstr("# by the loch"), HasSubstr("# one spade\nopen = \"08:00-18:00\"\n")));

    shop.write("w/world.toml", text.replace(text.find("18:00"), 5, "19:00"));
    desk.wait(0.3);
    desk.undo();
    EXPECT_THAT(desk.app.session.error, HasSubstr("outside the editor"));
    EXPECT_EQ(desk.file(), text);
}

TEST(Editor, AddsAGridAndPaintsAStrokeAsOneStep) {
    const Workshop shop;
    EditorDesk desk(shop, std::string(croft));
    desk.push("Edit");
    desk.press(SDL_SCANCODE_C);
    desk.push("Add a grid");
    const std::string unpainted = desk.file();
    desk.look_at({0, 0, 0});
    desk.stroke({desk.at(-4.5F, 0.5F), desk.at(4.5F, 0.5F), desk.at(4.5F, 2.5F)});
    desk.push("Water");
    desk.push("3\u00d73");
    desk.click(desk.at(20.5F, -5.5F));
    const std::vector<std::uint8_t>& cells = desk.app.scene().chart().cells.blocked;
    EXPECT_EQ(std::ranges::count(cells, 1), 12);
    EXPECT_EQ(std::ranges::count(cells, 2), 9);
    EXPECT_TRUE(desk.app.scene().chart().cells.is_blocked(desk.app.scene().chart().from_world({4.5F, 2.5F, 0}), true));
    EXPECT_THAT(desk.file(), HasSubstr(".##########."));
    desk.undo();
    desk.undo();
    EXPECT_EQ(desk.file(), unpainted);
}

TEST(Editor, DrawsADayPlanAndGivesItToSomeone) {
    const Workshop shop;
    EditorDesk desk(shop, std::string(croft));
    desk.push("Edit");
    desk.click(desk.at(-15, 10));
    desk.push("ann lives here");
    desk.push("Day plan");
    desk.push("New plan");
    desk.stroke({desk.in_week(0, 9), desk.in_week(4, 12)});
    desk.stroke({desk.in_week(2, 11.9F), desk.in_week(2, 13.15F)});
    desk.stroke({desk.in_week(5, 20), desk.in_week(5, 22)});
    desk.choose("Does", "rest");
    desk.choose("At", "plot");
    desk.stroke({desk.in_week(5, 21), desk.in_week(6, 23.5F)});
    desk.stroke({desk.in_week(5, 4), desk.in_week(5, 6)});
    desk.press(SDL_SCANCODE_DELETE);
    desk.fill("On", "spring");
    desk.push("For ann");
    desk.fill("Plan's key", "digging");
    EXPECT_EQ(desk.app.session.error, "");
    EXPECT_EQ(desk.file(), std::string(croft) + R"(day_plans = ["digging"]

[day_plans.digging]
schedule."mon-fri 09:00-13:15" = "dig"
schedule."sun 22:30-00:30" = { do = "rest", at = "plot" }
days = "spring"
)");
    Town town(desk.file());
    town.run_to(at(13));
    EXPECT_EQ(town.doing("ann"), "dig");
    desk.push("Delete plan");
    EXPECT_EQ(desk.file(), croft);
}

TEST(Editor, PatchesAGeneratedFile) {
    const Workshop shop;
    shop.write("w/map.generated.toml", std::string(croft));
    EditorDesk desk(shop);
    desk.push("Edit");
    desk.stroke({desk.at(-15, 10), desk.at(-15, 4)});
    EXPECT_EQ(shop.read("w/map.generated.toml"), croft);
    EXPECT_THAT(shop.read("w/patches/edits.toml"), HasSubstr("[set.places.hut]\nposition = [-15, 4]\n"));
    EXPECT_EQ(desk.world().place(*desk.world()->find_place("hut")).position.y, 4);
}

TEST(Editor, SaysHowToCopyABuiltInWorld) {
    Desk desk("starter");
    desk.press(SDL_SCANCODE_F2);
    EXPECT_FALSE(desk.app.editing.is_open());
    EXPECT_THAT(desk.app.session.error, HasSubstr("populace new DIR --from starter"));
}

} // namespace
} // namespace populace::testing
