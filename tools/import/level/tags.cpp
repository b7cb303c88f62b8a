// A name is read as a row of words and numbers, so "House01_Roof" is house, 01 and roof. Extras come before names.
#include "import/level/tags.hpp"

#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/format.h>
#include <numbers>

namespace populace::tools::level {
namespace {

/// Metres. A mesh that is wider is the terrain or a whole street, whatever it is called.
constexpr double widest_named_place = 60;

using Words = std::vector<std::string>;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_number(const std::string& word) { return is_digit(word.front()); }

Words words_of(std::string_view name) {
    Words words;
    char last = '_';
    for (const char c : key_of(name)) {
        if (c != '_' && (last == '_' || is_digit(c) != is_digit(last))) {
            words.emplace_back();
        }
        if (last = c; c != '_') {
            words.back() += c;
        }
    }
    return words;
}

std::string key_from(const Words& words) { return short_name(fmt::format("{}", fmt::join(words, "_"))); }

/// Returns the words up to the last one that is neither a part nor a number, and the number after that one.
Words without_parts(Words words, const Names& names) {
    std::size_t size = words.size();
    while (size > 0 && (is_number(words[size - 1]) || among(words[size - 1], names.parts))) {
        --size;
    }
    while (size > 0 && size < words.size() && is_number(words[size])) {
        ++size;
    }
    words.resize(size);
    return words;
}

/// Returns the extra's value as a boolean. Editors often write one as 0 or 1.
std::optional<bool> flag_of(const Node& node, std::string_view letters) {
    const Property* extra = extra_of(node, letters);
    const std::string value = extra != nullptr ? small_letters(extra->value) : "";
    return extra != nullptr ? std::optional(value != "false" && value != "0") : std::nullopt;
}

/// Sets the type of a tag, with its kinds, by the node's extras. Returns false if they say nothing.
bool tag_by_extras(const Node& node, const Names& names, Tag& tag) {
    if (const Property* kind = extra_of(node, "kind"); kind != nullptr && !key_of(kind->value).empty()) {
        for (const std::string& each : split(kind->value, ",")) {
            tag.kinds.push_back(short_name(key_of(each)));
        }
        std::erase(tag.kinds, "");
        tag.use = names.use_for(tag.kinds.front());
        if (tag.use != nullptr && std::ranges::count(tag.kinds, tag.use->kind) == 0) {
            tag.kinds.push_back(tag.use->kind);
        }
    } else if (flag_of(node, "slot") == true) {
        tag.type = Tag::Type::slot;
        if (const Property& slot = *extra_of(node, "slot");
            slot.type == Property::Type::text && !key_of(slot.value).empty()) {
            tag.kinds = {short_name(key_of(slot.value))};
        }
    } else if (flag_of(node, "door") == true) {
        tag.type = Tag::Type::door;
    } else if (extra_of(node, "linkto") != nullptr) {
        tag.type = Tag::Type::link;
    } else if (extra_of(node, "role") != nullptr) {
        tag.type = Tag::Type::person;
    } else {
        return false;
    }
    return true;
}

/// As `tag_by_extras`, by the words of its name without the parts.
bool tag_by_name(Words words, const Names& names, Tag& tag) {
    const auto last = std::ranges::find_if_not(words.rbegin(), words.rend(), is_number);
    if (last == words.rend()) {
        return false;
    }
    if (among(*last, names.doors)) {
        tag.type = Tag::Type::door;
    } else if (among(*last, names.ladders) && tag.has_mesh) {
        tag.type = Tag::Type::link;
    } else if (among(*last, names.slots) || among(*last, names.furniture)) {
        tag.type = Tag::Type::slot;
        const auto piece =
            std::ranges::find_if(names.furniture, [&](const std::string& each) { return among(*last, {each}); });
        tag.kinds.assign(piece, piece + (piece != names.furniture.end() ? 1 : 0));
    } else if (std::ranges::any_of(words, [&](const std::string& word) { return among(word, names.people); })) {
        tag.type = Tag::Type::person;
    } else if (tag.use = names.use_for(key_from(words)); tag.use != nullptr && !tag.within) {
        // Whatever follows the number of "house 3" is a part of that house.
        const auto word =
            std::ranges::find_if(words, [&](const std::string& each) { return names.use_for(each) != nullptr; });
        if (word != words.end() && word + 1 != words.end() && is_number(word[1])) {
            tag.use = names.use_for(*word);
            words.erase(std::find_if_not(word + 1, words.end(), is_number), words.end());
        }
        tag.key = key_from(words);
        tag.kinds = {tag.use->kind};
    } else {
        return false;
    }
    return true;
}

class Tagger {
public:
    Tagger(const Level& level, const Names& names) : level_(level), names_(names) {}

    void add(std::size_t row) {
        const Node& node = level_.nodes[row];
        Standing& own = standings_.emplace_back(node.parent ? Standing(standings_[*node.parent]) : Standing{});
        const Words words = words_of(node.name);
        const bool is_backdrop =
            std::ranges::any_of(words, [&](const std::string& word) { return among(word, names_.not_solid); });
        const bool was_solid = own.is_solid;
        own.is_solid = flag_of(node, "solid").value_or(own.is_solid && !is_backdrop);
        if (was_solid && !own.is_solid && !node.box.is_empty()) {
            tags.left_out.push_back(fmt::format("the triangles of {}, which is not solid", level_.title_of(row)));
        }
        const Words stem = without_parts(words, names_);
        Tag tag{Tag::Type::place, row, key_from(stem), node.box, !node.box.is_empty()};
        tag.within = own.place;
        tag.title = stem == words || stem.empty() ? node.name : tag.key;
        if (!tag.has_mesh) {
            tag.box.add(node.position);
        }
        const bool is_part = own.tag && tags.all[*own.tag].type != Tag::Type::place;
        if (tag_by_extras(node, names_, tag)) {
            own.tag = tags.all.size();
            tags.all.push_back(std::move(tag));
        } else if (!is_part && (tag.has_mesh || stem == words) && tag_by_name(stem, names_, tag)) {
            add_named(std::move(tag), own);
        }
        if (own.tag) {
            const Tag::Type type = tags.all[*own.tag].type;
            own.place = type == Tag::Type::place ? own.tag : own.place;
            own.is_solid = own.is_solid && type != Tag::Type::door && type != Tag::Type::person;
        }
    }

    /// Drops the tags that have become parts of others.
    void drop_joined() {
        std::vector<std::size_t> rows;
        std::vector<Tag> kept;
        for (Tag& tag : tags.all) {
            const auto whole = joined_.find(rows.size());
            rows.push_back(whole != joined_.end() ? std::size_t{rows[whole->second]} : kept.size());
            if (whole == joined_.end()) {
                tag.within = tag.within ? std::optional(rows[*tag.within]) : std::nullopt;
                kept.push_back(std::move(tag));
            }
        }
        tags.all = std::move(kept);
        for (Standing& standing : standings_) {
            standing.tag = standing.tag ? std::optional(rows[*standing.tag]) : std::nullopt;
        }
    }

    /// Sorts the triangles into the solid ones and the outlines of doors and buildings.
    void add_triangles() {
        std::set<Corners> seen;
        for (const Triangle& triangle : level_.triangles) {
            const Standing& standing = standings_[triangle.node];
            Corners turned = triangle.corners;
            std::ranges::rotate(turned, std::ranges::min_element(turned));
            if (standing.is_solid && turned[0] != turned[1] && turned[1] != turned[2] && turned[0] != turned[2] &&
                seen.insert(turned).second) {
                tags.solid.push_back(triangle);
            }
            if (standing.tag && is_outlined(tags.all[*standing.tag], triangle)) {
                std::ranges::copy(triangle.corners, std::back_inserter(tags.all[*standing.tag].outline));
            }
        }
        for (Tag& tag : tags.all) {
            tag.outline = tag.type == Tag::Type::door && !tag.has_mesh ? doorway_at(level_.nodes[tag.node])
                                                                       : hull_of(tag.outline);
        }
    }

    Tags tags;

private:
    /// What a node has from its own name and from its ancestors.
    struct Standing {
        bool is_solid = true;
        std::optional<std::size_t> tag;
        std::optional<std::size_t> place;
    };

    /// Returns the line across a doorway that an empty node marks. It is a metre wide, and the node faces through it.
    static std::vector<Vec> doorway_at(const Node& node) {
        const double angle = node.facing.value_or(270) * std::numbers::pi / 180;
        const Vec half{std::sin(angle) / 2, -std::cos(angle) / 2, 0};
        return {node.position - half, node.position + half};
    }

    /// Eaves and balconies are not part of a building's outline, so only its tall, upright triangles count.
    bool is_outlined(const Tag& tag, const Triangle& triangle) const {
        if (tag.type != Tag::Type::place) {
            return tag.type == Tag::Type::door;
        }
        const auto& [a, b, c] = triangle.corners;
        const Box box = box_of(triangle.corners);
        return box.size().z > 1 && std::abs(leftness(a, b, c)) < 0.2 * box.size().z * box.width() &&
               flag_of(level_.nodes[tag.node], "indoors").value_or(tag.use != nullptr && tag.use->indoors);
    }

    /// Adds a tag that comes from a name, or joins it to the earlier ones of that name which it touches.
    void add_named(Tag tag, Standing& own) {
        if (tag.type == Tag::Type::place && tag.box.width() > widest_named_place) {
            tags.left_out.push_back(
                fmt::format("{} as a {}, since it is over {} m wide; give it the extra `kind` if it is one",
                            level_.title_of(tag.node), tag.kinds.front(), widest_named_place));
            return;
        }
        // "Houses" is a group of them, and its children speak for themselves.
        if (tag.key.ends_with('s') && tag.node + 1 < level_.nodes.size() &&
            level_.nodes[tag.node + 1].parent == tag.node &&
            (tag.type != Tag::Type::place || names_.use_for(level_.nodes[tag.node + 1].name) != nullptr)) {
            return;
        }
        std::vector<std::size_t>& namesakes = by_key_[tag.key];
        own.tag = tags.all.size();
        for (auto other = namesakes.begin(); other != namesakes.end();) {
            if (tags.all[*other].type != tag.type || tags.all[*other].box.gap_to(tag.box) >= 0.1) {
                ++other;
                continue;
            }
            // One part may touch several that do not touch each other, as a floor does two walls.
            const auto [first, second] = std::minmax({*own.tag, *other});
            if (second < tags.all.size()) {
                joined_[second] = first;
            }
            own.tag = first;
            tag.box.add(tags.all[*other].box);
            namesakes.erase(other);
            other = namesakes.begin();
        }
        namesakes.push_back(*own.tag);
        if (*own.tag < tags.all.size()) {
            tags.all[*own.tag].box = tag.box;
        } else {
            tags.all.push_back(std::move(tag));
        }
    }

    const Level& level_;
    const Names& names_;
    std::vector<Standing> standings_;
    std::map<std::string, std::vector<std::size_t>> by_key_;
    std::map<std::size_t, std::size_t> joined_; ///< The earlier tag that a tag has become a part of.
};

} // namespace

std::string key_for(std::string_view name) { return key_from(words_of(name)); }

const Property* extra_of(const Node& node, std::string_view letters) { return property_called(node.extras, letters); }

Tags find_tags(const Level& level, const Names& names) {
    constexpr std::size_t most_tags = 10'000;
    Tagger tagger(level, names);
    for (std::size_t row = 0; row < level.nodes.size(); ++row) {
        if (tagger.add(row); tagger.tags.all.size() > most_tags) {
            level.fail(fmt::format("a level has at most {} places, slots, doors, links and people; export a part of it",
                                   most_tags));
        }
    }
    tagger.drop_joined();
    tagger.add_triangles();
    return std::move(tagger.tags);
}

} // namespace populace::tools::level
