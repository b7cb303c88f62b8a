// A door in a building's outer wall stands between the two areas there, and people walk through it side by side. Any
// other doorway is cut out of the ground and bridged by a link, so that it can be locked too.
#include "import/level/passages.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/format.h>

namespace populace::tools::level {
namespace {

/// Metres from a doorway's middle to each of its sides.
constexpr double door_depth = 0.45;

/// Returns the two points of a door's outline that are furthest apart.
std::array<Vec, 2> line_across(const Tag& door) {
    std::array line{door.box.foot(), door.box.foot()};
    const auto furthest_from = [&door](Vec point) {
        return *std::ranges::max_element(door.outline, {}, [point](Vec each) { return flat_length_of(each - point); });
    };
    if (!door.outline.empty()) {
        line[0] = furthest_from(line[0]);
        line[1] = furthest_from(line[0]);
    }
    line[0].z = line[1].z = door.box.low.z;
    return line;
}

/// Returns the vector of that length which points to the left of the way from `a` to `b`.
Vec left_of(Vec a, Vec b, double metres) {
    return Vec{a.y - b.y, b.x - a.x, 0} * (metres / std::max(flat_length_of(b - a), 1e-9));
}

bool is_building(const Tag& tag) { return tag.type == Tag::Type::place && tag.outline.size() > 2; }

bool leads_into_a_building(const Tag& door, const Tags& tags) {
    const Vec foot = door.box.foot();
    return std::ranges::any_of(tags.all, [foot](const Tag& tag) {
        return is_building(tag) && tag.box.gap_to(foot) < 0.6 &&
               flat_length_of(nearest_on_sides(tag.outline, foot) - foot) < 0.6;
    });
}

std::optional<Passage> door_between_areas(const Tag& door, const Parts& parts) {
    const Vec foot = door.box.foot();
    const auto gap = [foot](const Parts::Threshold& each) {
        return length_of(nearest_between(each.a, each.b, foot) - foot);
    };
    const auto nearest = std::ranges::min_element(parts.thresholds(), {}, gap);
    if (nearest == parts.thresholds().end() || gap(*nearest) > 1.5) {
        return std::nullopt;
    }
    Passage passage{&door, {}};
    for (std::size_t side = 0; side < 2; ++side) {
        const std::size_t polygon = nearest->polygons.at(side);
        const Vec point =
            ((nearest->a + nearest->b) * 0.5) + left_of(nearest->a, nearest->b, side == 0 ? door_depth : -door_depth);
        passage.ends.at(side) = {parts.ground().polygons[polygon].nearest_to(point), polygon};
    }
    if (!parts.ground().polygons[passage.ends[1].polygon].building) {
        std::swap(passage.ends[0], passage.ends[1]);
    }
    return passage;
}

/// Returns the points near which a link ends, or nothing if it names a node that the level lacks.
std::optional<std::array<Vec, 2>> ends_of(const Level& level, const Tag& tag) {
    if (tag.type == Tag::Type::door) {
        const auto [a, b] = line_across(tag);
        return std::array{tag.box.foot() + left_of(a, b, door_depth), tag.box.foot() - left_of(a, b, door_depth)};
    }
    const Property* to = extra_of(level.nodes[tag.node], "linkto");
    if (to == nullptr) {
        return std::array{tag.box.foot(), tag.box.foot() + Vec{0, 0, tag.box.size().z}};
    }
    const auto other = std::ranges::find(level.nodes, to->value, &Node::name);
    return other != level.nodes.end() ? std::optional(std::array{level.nodes[tag.node].position, other->position})
                                      : std::nullopt;
}

bool is_ladder(const Node& node, const Tag& tag) {
    return tag.type == Tag::Type::link && extra_of(node, "linkto") == nullptr;
}

std::optional<Passage> link_of(const Level& level, const Tag& tag, const Parts& parts) {
    const std::optional<std::array<Vec, 2>> points = ends_of(level, tag);
    Passage passage{&tag, {}, true};
    for (std::size_t end = 0; end < 2; ++end) {
        const Vec point = points ? points->at(end) : Vec{};
        const double reach = tag.type == Tag::Type::door ? 0.6 : 1.5;
        // The ground that is nearest to a ladder may be sealed within the wall behind it, so the largest part is taken.
        const auto size_at = [&](const Parts::Spot& spot) {
            return is_ladder(level.nodes[tag.node], tag) ? parts.area_of(parts.part_of(spot.polygon)) : 0;
        };
        const auto is_level = [&](const Parts::Spot& spot) {
            return !is_ladder(level.nodes[tag.node], tag) || std::abs(spot.point.z - point.z) < tag.box.size().z / 2;
        };
        double largest = 0;
        parts.each_near({point, point}, point, reach, [&](const Parts::Spot& spot) {
            largest = std::max(largest, is_level(spot) ? size_at(spot) : 0);
        });
        const std::optional<Parts::Spot> spot =
            parts.nearest({point, point}, point, reach,
                          [&](const Parts::Spot& each) { return is_level(each) && size_at(each) == largest; });
        if (!points || !spot) {
            return std::nullopt;
        }
        passage.ends.at(end) = *spot;
    }
    return passage;
}

/// Returns the keys of a door or a link that its node's extras give.
Keys lock_keys(const Node& node, const Passage& passage) {
    Keys keys;
    if (const std::vector<std::string> names = key_names(node); !names.empty()) {
        keys["key"] = toml_list(names);
    }
    if (const std::string terrain = terrain_of(node, *passage.tag); passage.is_link && !terrain.empty()) {
        keys["terrain"] = toml_text(terrain);
    }
    for (const char* name : {"locked", "one_way"}) {
        if (const Property* extra = extra_of(node, letters_of(name));
            extra != nullptr && (passage.is_link || name == std::string_view("locked"))) {
            keys[name] =
                extra->type == Property::Type::number ? fmt::format("{}", extra->value != "0") : toml_value(*extra);
        }
    }
    return keys;
}

/// Lists what the node says that will have no effect. `parts` must not have been joined by any link yet.
void note_idle_extras(const Level& level, const Passage& passage, const Parts& parts,
                      std::vector<std::string>& left_out) {
    const Node& node = level.nodes[passage.tag->node];
    const std::string title = level.title_of(passage.tag->node);
    const Keys keys = lock_keys(node, passage);
    for (const auto& [name, extra] : node.extras) {
        const auto is_read = [letters = letters_of(name)](const auto& key) { return letters_of(key.first) == letters; };
        if (letters_of(name) != "door" && letters_of(name) != "linkto" && std::ranges::none_of(keys, is_read)) {
            left_out.push_back(fmt::format("the extra {} of {}, which means nothing there", shown(name), title));
        }
    }
    if (passage.is_link && passage.tag->type == Tag::Type::door && (keys.contains("key") || keys.contains("locked")) &&
        parts.part_of(passage.ends[0].polygon) == parts.part_of(passage.ends[1].polygon)) {
        left_out.push_back(fmt::format("the lock of {} stops nobody, since there is an open way round it", title));
    }
}

} // namespace

std::vector<Mark> marks_of(const Tags& tags) {
    std::vector<Mark> marks;
    for (std::size_t row = 0; row < tags.all.size(); ++row) {
        if (const Tag& tag = tags.all[row]; is_building(tag)) {
            marks.emplace_back(Mark{tag.outline, tag.box, row}).box.add(tag.box.low - Vec{0, 0, 0.5});
        } else if (tag.type == Tag::Type::door && !leads_into_a_building(tag, tags)) {
            const auto [a, b] = line_across(tag);
            const Vec deep = left_of(a, b, 0.12);
            const Vec tall{0, 0, 0.6};
            std::vector<Vec> outline{a - deep - tall, b - deep, b + deep + tall, a + deep};
            const Box box = box_of(outline);
            marks.push_back({std::move(outline), box, {}});
        }
    }
    // The smaller of two buildings may stand within the larger.
    std::ranges::stable_sort(marks, std::greater{}, [](const Mark& mark) { return mark.box.width(); });
    return marks;
}

std::vector<Passage> find_passages(const Level& level, Tags& tags, Parts& parts) {
    std::vector<Passage> passages;
    for (const Tag& tag : tags.all) {
        if (tag.type != Tag::Type::door && tag.type != Tag::Type::link) {
            continue;
        }
        const bool is_outer = tag.type == Tag::Type::door && leads_into_a_building(tag, tags);
        if (const std::optional<Passage> passage =
                is_outer ? door_between_areas(tag, parts) : link_of(level, tag, parts)) {
            note_idle_extras(level, *passage, parts, tags.left_out);
            passages.push_back(*passage);
        } else {
            tags.left_out.push_back(fmt::format("{}, {}", level.title_of(tag.node),
                                                ends_of(level, tag) ? "which has no ground on one of its sides"
                                                                    : "whose `link_to` names no node"));
        }
    }
    for (const Passage& passage : passages) {
        parts.join(passage.ends[0].polygon, passage.ends[1].polygon);
    }
    return passages;
}

std::string terrain_of(const Node& node, const Tag& tag) {
    const Property* extra = extra_of(node, "terrain");
    return extra != nullptr ? extra->value : std::string(is_ladder(node, tag) ? "ladder" : "");
}

std::vector<std::string> key_names(const Node& node) {
    const Property* key = extra_of(node, "key");
    return key != nullptr ? items_in(*key) : std::vector<std::string>{};
}

std::string passages_text(const Level& level, std::span<const Passage> passages, const Baked& ground,
                          const std::map<std::size_t, std::string>& areas) {
    std::string doors;
    std::string links;
    std::set<std::string> taken;
    for (const Passage& passage : passages) {
        const Tag& tag = *passage.tag;
        Keys keys = lock_keys(level.nodes[tag.node], passage);
        const auto add_area = [&](const char* key, const Parts::Spot& end) {
            if (const std::optional<std::size_t> building = ground.polygons[end.polygon].building) {
                keys[key] = toml_text(areas.at(*building));
            }
        };
        keys[passage.is_link ? "from" : "position"] = point_text(passage.ends[0].point);
        keys[passage.is_link ? "to" : "other_side"] = point_text(passage.ends[1].point);
        add_area(passage.is_link ? "area" : "from", passage.ends[0]);
        if (!passage.is_link) {
            add_area("to", passage.ends[1]);
        }
        // Each house may have a node called just "Door", and its key should not depend on the other houses.
        const std::string own = tag.key.empty() ? "passage" : tag.key;
        const std::string house = tag.within && areas.contains(*tag.within) ? areas.at(*tag.within) : "";
        const std::string key = own.starts_with(house) ? own : short_name(fmt::format("{}_{}", house, own));
        (passage.is_link ? links : doors) +=
            fmt::format("{} = {}\n", toml_key(unique_key(key, taken)), toml_table(keys));
    }
    return (doors.empty() ? "" : "\n[doors]\n" + doors) + (links.empty() ? "" : "\n[links]\n" + links);
}

} // namespace populace::tools::level
