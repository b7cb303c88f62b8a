// Runs the stages of a level's import, and writes its summary.
#include "import/level/import_level.hpp"

#include "common/wording.hpp"
#include "common/worlds.hpp"
#include "import/level/definitions.hpp"
#include "import/level/passages.hpp"
#include "import/level/places.hpp"
#include "import/level/tiles_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>

namespace populace::tools {
namespace {

/// Refuses a vast level that has no low wall or step, and many that are far too tall. It would take minutes to bake,
/// and be of no use.
void check_unit(const level::Level& source, std::span<const level::Triangle> solid) {
    level::Box whole;
    std::vector<double> walls;
    for (const level::Triangle& triangle : solid) {
        const auto& [a, b, c] = triangle.corners;
        const level::Box box = level::box_of(triangle.corners);
        whole.add(box);
        if (std::abs(level::leftness(a, b, c)) < 0.01 * box.size().z * box.width()) {
            walls.push_back(box.size().z);
        }
    }
    std::ranges::sort(walls);
    if (whole.width() > 1000 && !walls.empty() && walls.front() > 3 && walls[3 * walls.size() / 4] > 20) {
        source.fail(fmt::format(
            "this level is {:.0f} m wide and its lowest wall or step is {:.0f} m tall, so it does not seem to be in "
            "metres; give --unit, such as 0.01 for centimetres, 0.0254 for inches, or 1",
            whole.width(), walls.front()));
    }
}

std::string describe_ground(const level::Parts& parts, std::span<const level::Triangle> solid, std::size_t lived_on) {
    level::Box box;
    std::ranges::for_each(solid, [&box](const level::Triangle& each) { box.add(level::box_of(each.corners)); });
    std::size_t others = 0;
    double area = 0;
    double flipped = 0;
    for (std::size_t part = 0; part < parts.ground().polygons.size(); ++part) {
        const level::Polygon& polygon = parts.ground().polygons[part];
        flipped += polygon.facing != level::Facing::up && parts.part_of(part) == lived_on ? polygon.area() : 0;
        if (parts.part_of(part) == part && part != lived_on && parts.area_of(part) >= level::least_part) {
            ++others;
            area += parts.area_of(part);
        }
    }
    return fmt::format(
        "  {}, {:.0f} by {:.0f} m and {:.0f} m tall\n  {:.0f} square metres to walk on{}\n{}{}",
        counted(solid.size(), "triangle", "triangles"), box.size().x, box.size().y, box.size().z,
        parts.area_of(lived_on),
        others > 0 ? fmt::format(", and {:.0f} in {} that no walk leads to", area, counted(others, "part", "parts"))
                   : "",
        flipped >= level::least_part
            ? fmt::format("  {:.0f} square metres of the floors face down, and are walked on all the same\n", flipped)
            : "",
        box.size().z > 2 * std::min(box.size().x, box.size().y)
            ? "  That is far taller than it is deep. If the file has z up, export it again with y up.\n"
            : "");
}

} // namespace

bool looks_like_a_level(const File& file) {
    const std::string name = small_letters(file.name);
    return name.ends_with(".obj") || name.ends_with(".gltf") || name.ends_with(".glb") ||
           level::looks_like_gltf(file.bytes) || level::looks_like_obj(file.bytes);
}

std::string import_level(const File& file, const std::string& folder, std::uint32_t people, const LevelOptions& options,
                         bool forgets) {
    Draft draft = open_map_folder(folder, "level.generated.toml");
    if (forgets) {
        draft.options.forget();
    }
    const std::optional<double> given_unit = draft.options.settle("--unit", options.unit, 0.0001, 1000);
    const double unit = given_unit.value_or(1);
    const double step = draft.options.settle("--step", options.step, 0.1, 1).value_or(0.4);
    const Names names = names_for(draft);
    const level::Level source = level::read_level(file, unit);
    level::Tags tags = level::find_tags(source, names);
    if (!given_unit) {
        check_unit(source, tags.solid);
    }
    const level::Baked ground = level::bake(source, tags.solid, level::marks_of(tags), step);
    level::Parts parts(ground);
    const std::vector<level::Passage> passages = level::find_passages(source, tags, parts);
    const level::Placed placed = level::place_all(source, names, parts, tags);
    tags.left_out.insert(tags.left_out.end(), source.passed_over.begin(), source.passed_over.end());

    draft.remarks = "# The level's point (x, y, z) is (x, -z, y) here.\n" + remarked("Left out", tags.left_out);
    if (!source.credit.empty()) {
        draft.keys.emplace("credit", toml_text(source.credit));
    }
    const std::vector<std::string> defined = level::define_missing(source, tags, placed, draft);
    const std::string text = (placed.people.empty() ? "" : "\n[people]\n" + placed.people) +
                             level::passages_text(source, passages, ground, placed.areas) +
                             level::tiles_text(parts, tags.solid, placed.areas);
    const std::string ending = write_settlement(draft, {file.name, placed.places, placed.span, text}, people);
    const auto links = static_cast<std::size_t>(std::ranges::count_if(
        passages, [](const level::Passage& each) { return each.tag->type == level::Tag::Type::link; }));
    const std::string things =
        tags.all.empty() ? ""
                         : fmt::format("  also from nodes: {} to walk in, {}, {}, {} and {}\n",
                                       counted(placed.buildings, "building", "buildings"),
                                       counted(passages.size() - links, "door", "doors"),
                                       counted(links, "link", "links"), counted(placed.slots, "slot", "slots"),
                                       counted(placed.named_people.size(), "person", "people"));
    return fmt::format("Imported {} into {}\n{}{}{}{}{}", file.name, folder,
                       describe_ground(parts, tags.solid, placed.part), count_places(placed.places, "nodes", "names"),
                       things,
                       under_heading("Left out", tags.left_out) +
                           under_heading("Defined, until you move them to a file of your own", defined),
                       ending);
}

} // namespace populace::tools
