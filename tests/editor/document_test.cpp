// Splices into TOML files, however they are written.
#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "editor/document.hpp"

#include <algorithm>
#include <gmock/gmock.h>

namespace populace::editor {
namespace {

std::string after_set(const std::string& text, const Path& path, const Value& value) {
    Document file("world.toml", text);
    file.set(path, value);
    return file.bytes();
}

std::string after_erase(const std::string& text, const Path& path) {
    Document file("world.toml", text);
    file.erase(path);
    return file.bytes();
}

Value well_entry() { return Value::table({{"kind", Value::of("water")}, {"position", Value::numbers({1, 2.5})}}); }

constexpr std::string_view every_spelling = R"(# head
top.level.dotted = 1 # one
[places] # two
inn = { name = "Zoë's 𝄞 # inn", position = [ 1, 2 ], user.look = 'park', slots = { any = 2, bar.facing = 90 } } # three
  'old mill' . position = [3, 4]
bare = {}
"old mill".open = """
mon-fri"""

[places."café \"noir\"".user]
size = 1_0

[places."café \"noir\""]
bounds = [ # four
  0, 0, # five
  # six
  4
  , 4,
]

[[people.ann.appointments]]
do = "fish"
[lanes.a]
points = [[0, 0], [1, 1],
          [2, 2]]
[[people.ann.appointments]]
do = "mend"
[people.ann.appointments.user]
x = true)";

void gather_paths(const Value& value, const Path& path, std::vector<Path>& paths) {
    for (const Value& item : value.items) {
        paths.push_back(path / item.key);
        gather_paths(item, path / item.key, paths);
    }
}

Value& value_at(Value& root, const Path& path) {
    Value* value = &root;
    for (const std::string& key : path) {
        value = &value->items[static_cast<std::size_t>(value->find(key) - value->items.data())];
    }
    return *value;
}

/// A table that only its keys implied goes with the last of them, so empty tables and lists do not count.
Value without_empties(Value value) {
    std::ranges::transform(value.items, value.items.begin(), without_empties);
    std::erase_if(value.items,
                  [](const Value& item) { return (item.is_table() || item.is_list()) && item.items.empty(); });
    return value;
}

std::ptrdiff_t comments_in(const Document& file) {
    return std::ranges::count(file.bytes(), '#') - std::ranges::count(spell(file.root()), '#');
}

/// Makes one change to a file, and the same change to its values. Then the two must agree.
void expect_change_agrees(const Document& original, const Path& path, int change) {
    Document file = original;
    Value wanted = file.root();
    Value& parent = value_at(wanted, first_of(path, path.size() - 1));
    Value& value = value_at(wanted, path);
    if (change == 0) {
        file.erase(path);
        parent.items.erase(parent.items.begin() + (&value - parent.items.data()));
    } else if (change == 1 && parent.is_table()) {
        file.rename(path, "nëw key");
        value.key = "nëw key";
    } else if (value.is_table()) {
        value.put("added", change == 2 ? well_entry() : Value::of("\"\\\n"));
        file.set(path / "added", *value.find("added"));
    } else if (value.is_list() && !value.items.empty()) {
        value.items.insert(change == 2 ? value.items.begin() : value.items.end(),
                           value.items[0].is_table() ? well_entry() : Value::of(7.0));
        file.set(path, value);
    } else {
        value = Value::of("other");
        value.key = path.back();
        file.set(path, value);
    }
    EXPECT_TRUE(is_same(without_empties(file.root()), without_empties(wanted)))
        << original.name() << ' ' << spell_path(path) << ' ' << change << '\n'
        << file.bytes();
    if (change > 0) {
        EXPECT_GE(comments_in(file), comments_in(original)) << spell_path(path);
    }
}

TEST(Document, ChangesOnlyTheNumberThatDiffers) {
    EXPECT_EQ(after_set("[places.inn] # ours\nposition = [ 1_0,2.50 ]  # by the ford\n", {"places", "inn", "position"},
                        Value::numbers({10, -3})),
              "[places.inn] # ours\nposition = [ 1_0,-3 ]  # by the ford\n");
}

TEST(Document, CountsColumnsInCodePointsAfterAByteOrderMark) {
    EXPECT_EQ(
        after_set("\xEF\xBB\xBFplaces.'ö' = { name = '𝄞é', slots = 1 }", {"places", "ö", "slots"}, Value::of(12.0)),
        "\xEF\xBB\xBFplaces.'ö' = { name = '𝄞é', slots = 12 }");
}

TEST(Document, AddsAnEntryInTheStyleOfItsSiblings) {
    const Path well{"places", "well"};
    EXPECT_EQ(after_set("[places]\n  inn = { slots = 1 } # ours\n\n# Who\n[people]\n", well, well_entry()),
              "[places]\n  inn = { slots = 1 } # ours\n  well = { kind = \"water\", position = [1, 2.5] }\n\n# "
              "Who\n[people]\n");
    EXPECT_EQ(after_set("[places.inn]\nslots = 1\n# open = \"never\"\n\n# Who\n[people]\n", well, well_entry()),
              "[places.inn]\nslots = 1\n# open = \"never\"\n\n[places.well]\nkind = \"water\"\nposition = [1, "
              "2.5]\n\n# Who\n[people]\n");
    EXPECT_EQ(after_set("places.inn.slots = 1\n[people]\n", well, well_entry()),
              "places.inn.slots = 1\nplaces.well.kind = \"water\"\nplaces.well.position = [1, 2.5]\n[people]\n");
    EXPECT_EQ(after_set("format = 1\n", well, well_entry()),
              "format = 1\n\n[places]\nwell = { kind = \"water\", position = [1, 2.5] }\n");
}

TEST(Document, KeepsLineEndsAndAMissingFinalOne) {
    EXPECT_EQ(after_set("[places.inn]\r\nslots = 1 # few", {"places", "inn", "indoors"}, Value::flag(true)),
              "[places.inn]\r\nslots = 1 # few\r\nindoors = true");
    EXPECT_EQ(after_set("[places.inn] # old\r", {"places", "inn", "slots"}, Value::of(1.0)),
              "[places.inn] # old\rslots = 1\r");
}

TEST(Document, EscapesTextAndKeys) {
    EXPECT_EQ(after_set("[people]\n", {"people", "a.b \"c\""}, Value::table({{"name", Value::of("\\ \"x\"\n")}})),
              "[people]\n\"a.b \\\"c\\\"\" = { name = \"\\\\ \\\"x\\\"\\u000A\" }\n");
    EXPECT_EQ(after_set("a.b = 'x'", {"a", "b"}, Value::of("it's")), "a.b = \"it's\"");
}

TEST(Document, KeepsTheCommentsOfAListThatGrowsOrShrinks) {
    const std::string text = "a.b = [\n  1, # one\n  # between\n  2 # two\n]\n";
    EXPECT_EQ(after_set(text, {"a", "b"}, Value::numbers({1, 2, 3})),
              "a.b = [\n  1, # one\n  # between\n  2, # two\n  3\n]\n");
    EXPECT_EQ(after_set(text, {"a", "b"}, Value::numbers({2})), "a.b = [\n  # between\n  2 # two\n]\n");
    EXPECT_EQ(after_erase("a.b = [1, 2, 3] # all", {"a", "b", "2"}), "a.b = [1, 2] # all");
}

TEST(Document, ErasesEveryPartOfAnEntryButNoCommentOnALineOfItsOwn) {
    EXPECT_EQ(
        after_erase("# Folk\n[people.ann]\n# her age\nage = 3\n\n[people.bob]\n\n[people.ann.vars]\nx = 1 # hers\n",
                    {"people", "ann"}),
        "# Folk\n# her age\n\n[people.bob]\n");
}

TEST(Document, RefusesAKeyUnderWhatIsNotATable) {
    EXPECT_THROW(after_set("a.b = 1", {"a", "b", "c"}, Value::of(1.0)), tools::Failure);
}

TEST(Document, EveryChangeToEverySpellingMeansWhatItShould) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : every_spelling) {
        windows += c == '\n' ? "\r\n" : std::string(1, c);
    }
    for (const std::string& text : {std::string(every_spelling), windows}) {
        const Document file("world.toml", text);
        std::vector<Path> paths;
        gather_paths(file.root(), {}, paths);
        for (const Path& path : paths) {
            for (int change = 0; change < 4; ++change) {
                expect_change_agrees(file, path, change);
            }
        }
    }
}

TEST(Document, ChangesToTheBuiltInWorldsMeanWhatTheyShould) {
    for (const tools::EmbeddedFile& embedded : tools::embedded_worlds()) {
        const Document file(std::string(embedded.name), std::string(embedded.text));
        std::vector<Path> paths;
        gather_paths(file.root(), {}, paths);
        for (std::size_t i = 0; i < paths.size(); i += 1 + (paths.size() / 12)) {
            expect_change_agrees(file, paths[i], static_cast<int>(i % 4));
        }
    }
}

} // namespace
} // namespace populace::editor
