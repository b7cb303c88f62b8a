// Edits of files on the disk: which file gets them, their history, and changes made outside.
#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "editor/edits.hpp"
#include "editor/folder.hpp"
#include "editor/week.hpp"
#include "editor/workspace.hpp"
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

constexpr std::string_view lives_text = R"(# Lives
[activities]
rest.at = "home"
drink.at = "inn"
[roles.local]
[people]
ann.home = "hut" # the first
)";
constexpr std::string_view places_text = R"(# Places
[places]
hut = { position = [0, 0] } # small
barn = { position = [5, 0] }
shed = { position = [7, 0] }
inn = { position = [9, 0], slots = { any = 2, bar = { position = [9, 1] } } }
)";

class EditedFolder : public ::testing::Test {
public:
    EditedFolder() {
        shop.write("w/lives.toml", std::string(lives_text));
        shop.write("w/places.toml", std::string(places_text));
    }

    tools::Setup setup() const {
        tools::Setup read{tools::find_world(shop.path("w"))};
        std::ranges::transform(packs, std::back_inserter(read.packs), tools::find_world);
        add_patches(read, shop.path("w"));
        return read;
    }
    void edit(const Edit& change) { workspace.edit("Step", change); }
    void move(const std::string& place, double x) {
        edit([&](WorldFiles& files) { move_entry(files, {"places", place}, {x, 0}); });
    }
    void change_outside(const std::string& from, const std::string& to) const {
        std::string text = shop.read("w/places.toml");
        shop.write("w/places.toml", text.replace(text.find(from), from.size(), to));
    }
    void make_places_generated() const {
        std::filesystem::rename(shop.path("w/places.toml"), shop.path("w/map.generated.toml"));
    }
    std::string text(const Path& path) const { return workspace.read().text(path); }

    testing::Workshop shop;
    std::vector<std::string> packs;
    Workspace workspace{[this] { return setup(); }, shop.path("w")};
};

TEST_F(EditedFolder, ANewEntryGoesToTheFileThatHasItsSection) {
    edit([](WorldFiles& files) { add_person(files, "local", "barn"); });
    EXPECT_EQ(shop.read("w/lives.toml"),
              std::string(lives_text) + "local_1.role = \"local\"\nlocal_1.home = \"barn\"\n");
    EXPECT_EQ(shop.read("w/places.toml"), places_text);
}

TEST_F(EditedFolder, AnEditThatWouldNotLoadChangesNoFile) {
    EXPECT_THAT([this] { edit([](WorldFiles& files) {
                             files.erase({"places", "hut"});
                         }); },
                ThrowsMessage<tools::Failure>(HasSubstr("lives.toml:7")));
    EXPECT_EQ(shop.read("w/places.toml"), places_text);
    EXPECT_EQ(workspace.next_undo(), "");
}

TEST_F(EditedFolder, AnEntryOutlivesItsLastKey) {
    edit([](WorldFiles& files) { files.erase({"people", "ann", "home"}); });
    EXPECT_THAT(workspace.read().keys("people"), ElementsAre("ann"));
}

TEST_F(EditedFolder, ARenameReachesOtherFilesAndIsOneStep) {
    edit([](WorldFiles& files) { rename_entry(files, {"places", "hut"}, "Ann's hut"); });
    EXPECT_THAT(shop.read("w/lives.toml"), HasSubstr("ann.home = \"Ann's hut\" # the first"));
    EXPECT_THAT(shop.read("w/places.toml"), HasSubstr("\"Ann's hut\" = { position = [0, 0] } # small"));
    workspace.undo();
    EXPECT_EQ(shop.read("w/lives.toml"), lives_text);
    EXPECT_EQ(shop.read("w/places.toml"), places_text);
}

TEST_F(EditedFolder, AChangeMadeOutsideSurvivesAnEditAnUndoAndARedo) {
    change_outside("# Places", "# My places");
    move("hut", 2);
    change_outside("any = 2", "any = 3");
    workspace.undo();
    EXPECT_EQ(text({"places", "hut", "position"}), "0, 0");
    workspace.redo();
    EXPECT_EQ(text({"places", "hut", "position"}), "2, 0");
    EXPECT_THAT(shop.read("w/places.toml"), ::testing::AllOf(HasSubstr("# My places"), HasSubstr("any = 3")));
}

TEST_F(EditedFolder, AnUndoOrARedoThatConflictsIsRefused) {
    move("hut", 2);
    change_outside("[2, 0]", "[2, 8]");
    EXPECT_THAT([this] { workspace.undo(); }, ThrowsMessage<tools::Failure>(HasSubstr("outside the editor")));
    EXPECT_EQ(text({"places", "hut", "position"}), "2, 8");
    change_outside("[2, 8]", "[2, 0]");
    workspace.undo();
    change_outside("# small", "# tiny");
    EXPECT_THROW(workspace.redo(), tools::Failure);
    EXPECT_THAT(shop.read("w/places.toml"), HasSubstr("[0, 0] } # tiny"));
}

TEST_F(EditedFolder, AChangeMadeOutsideDuringAnEditWins) {
    const Edit slow = [this](WorldFiles& files) {
        files.erase({"places", "shed"});
        change_outside("# small", "# tiny");
    };
    EXPECT_THAT([&] { edit(slow); }, ThrowsMessage<tools::Failure>(HasSubstr("changed just now")));
    EXPECT_THAT(shop.read("w/places.toml"), HasSubstr("# tiny"));
    EXPECT_THAT(shop.files(), ElementsAre("w", "w/lives.toml", "w/places.toml"));
}

TEST_F(EditedFolder, AGeneratedFileIsPatchedAndNeverWritten) {
    make_places_generated();
    move("inn", 3);
    edit([](WorldFiles& files) { erase_slot(files, {"places", "inn", "slots", "bar"}); });
    edit([](WorldFiles& files) { files.erase({"places", "shed"}); });
    move("barn", 1);
    edit([](WorldFiles& files) { files.erase({"places", "barn"}); });
    edit([](WorldFiles& files) { add_entry(files, "places", "well", Value::table({{"position", value_of({1, 1})}})); });
    EXPECT_EQ(shop.read("w/map.generated.toml"), places_text);
    EXPECT_THAT(workspace.read().keys("places"), ElementsAre("hut", "inn", "well_1"));
    const testing::Town town(setup());
    EXPECT_EQ(town.info().places, 3);
    EXPECT_EQ(town.place(town.holder("inn").place).position.x, 12);
    EXPECT_EQ(text({"places", "inn", "slots"}), "{ any = 2 }");
    while (!workspace.next_undo().empty()) {
        workspace.undo();
    }
    EXPECT_THAT(shop.files(), ElementsAre("w", "w/lives.toml", "w/map.generated.toml"));
    workspace.redo();
    EXPECT_EQ(text({"places", "inn", "slots", "bar", "position"}), "12, 1");
}

TEST_F(EditedFolder, AValueThatAPackSetsIsChangedInThePack) {
    shop.write("mod.toml", "set.places.hut.position = [20, 0] # moved\n");
    packs = {shop.path("mod.toml")};
    move("hut", 1);
    EXPECT_EQ(shop.read("mod.toml"), "set.places.hut.position = [21, 0] # moved\n");
    EXPECT_EQ(shop.read("w/places.toml"), places_text);
}

TEST_F(EditedFolder, ASlotTakesUpOneOfThoseThatANumberGave) {
    edit([](WorldFiles& files) { add_slot(files, "inn", "", {8, 2}); });
    EXPECT_EQ(text({"places", "inn", "slots", "any"}), "{ position = [8, 2] }, {}");
    edit([](WorldFiles& files) { add_slot(files, "inn", "bar", {10, 1}); });
    EXPECT_EQ(text({"places", "inn", "slots", "bar"}), "{ position = [9, 1] }, { position = [10, 1] }");
}

TEST_F(EditedFolder, PaintKeepsOtherCharactersAndTheCommentsOfRows) {
    shop.write("w/map.toml", "[map]\nlow = \"≈\"\nrows = [\n  '=é≈#', # quay\n  \"....\",\n]\n");
    edit([](WorldFiles& files) {
        paint_cells(files, {{0, 0}, {3, 0}, {9, 9}}, Paint::open);
        paint_cells(files, {{1, 1}}, Paint::low);
        grow_grid(files, 1);
    });
    EXPECT_EQ(shop.read("w/map.toml"), "[map]\nlow = \"≈\"\nrows = [\n  \"......\",\n  '.=é≈..', # quay\n  "
                                       "\"..≈...\",\n  \"......\",\n]\norigin = [-1, -1]\n");
}

TEST_F(EditedFolder, AWeekDrawsPlainHoursAndKeepsTheRest) {
    shop.write("w/bob.toml", R"([people.bob]
home = "hut"
[people.bob.schedule]
"Sat-Mon, we 22:00-01:30; weekends 8:00-9:00, 10:00-11:00" = "drink" # often
sunset = "rest"
)");
    const Week week(workspace.read(), {"people", "bob", "schedule"});
    ASSERT_EQ(week.entries().size(), 2);
    std::vector<Block> blocks = week.entries()[0].blocks;
    EXPECT_EQ(week.hours_of(blocks), "mon, wed, sat-sun 22:00-01:30; sat-sun 08:00-09:00, 10:00-11:00");
    EXPECT_TRUE(week.entries()[1].blocks.empty());
    blocks.resize(1);
    edit([&](WorldFiles& files) { week.set_blocks(files, week.entries()[0].hours, blocks); });
    EXPECT_THAT(shop.read("w/bob.toml"),
                HasSubstr("\"mon, wed, sat-sun 22:00-01:30\" = \"drink\" # often\nsunset = \"rest\"\n"));
    EXPECT_THAT(shop.read("w/bob.toml"), Not(HasSubstr("weekends")));
}

} // namespace
} // namespace populace::editor
