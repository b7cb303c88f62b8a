// Decodes a Tiled file, and reads its attributes with errors that give line and column.
#include "import/tiled/document.hpp"

#include "import/shared/draft.hpp"
#include "import/shared/sheet_text.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t most_mib = 64;
constexpr double largest_number = 1e10; // above any tile's number, and far from overflowing in geometry

} // namespace

void Node::fail(std::string_view message) const {
    Position where;
    for (const char c : std::string_view(file->bytes).substr(0, offset)) {
        if (const auto byte = static_cast<unsigned char>(c); (byte & 0xC0U) != 0x80U) {
            where.pass(byte);
        }
    }
    refuse(file->name, where, message);
}

const Node* Node::child(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Node::tag);
    return found == children.end() ? nullptr : &*found;
}

const std::string* Node::find(std::string_view name) const {
    const auto found = std::ranges::find_if(attributes, [name](const auto& each) { return each.first == name; });
    return found == attributes.end() ? nullptr : &found->second;
}

std::string Node::word(std::string_view name, std::string_view fallback) const {
    const std::string* value = find(name);
    return std::string(value != nullptr ? trimmed(*value) : fallback);
}

double Node::number(std::string_view name, std::optional<double> fallback) const {
    const std::string* value = find(name);
    if (value == nullptr) {
        if (!fallback) {
            fail(fmt::format(R"(this {} has no "{}"; save the file again from Tiled)", tag, name));
        }
        return *fallback;
    }
    const std::optional<double> read = number_in(*value);
    if (!read || std::abs(*read) > largest_number) {
        fail(fmt::format(R"("{}" is {}; give a number like 12.5, of at most ten digits before the point)", name,
                         shown(*value)));
    }
    return *read;
}

std::int64_t Node::whole(std::string_view name, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> fallback) const {
    if (fallback && find(name) == nullptr) {
        return *fallback;
    }
    const double read = number(name);
    const auto value = static_cast<std::int64_t>(read);
    if (read != std::floor(read) || value < least || value > most) {
        fail(fmt::format(R"("{}" is {}; give a whole number from {} to {})", name, read, least, most));
    }
    return value;
}

Document::Document(File file) : file_(std::move(file)) {
    const Node start{&file_};
    if (file_.bytes.size() > most_mib << 20U) {
        start.fail(fmt::format("a Tiled file has at most {} MiB; choose a compressed layer format", most_mib));
    }
    DecodedText decoded = decode_text(file_.bytes);
    file_.bytes = with_plain_line_ends(std::move(decoded.text));
    if (const std::size_t zero = file_.bytes.find('\0'); !decoded.complete || zero != std::string::npos) {
        Node{&file_, std::min(zero, file_.bytes.size())}.fail(
            fmt::format("this is not text in {}; save the file again from Tiled, or as UTF-8", decoded.encoding));
    }
    const std::string_view text = trimmed(file_.bytes);
    if (text.empty()) {
        start.fail("this file is empty; save it again from Tiled");
    }
    if (!text.starts_with('<') && !text.starts_with('{')) {
        start.fail("this is neither Tiled's XML nor its JSON; save it from Tiled in one of those formats");
    }
    root_ = text.starts_with('<') ? parse_xml(file_) : parse_json(file_);
}

void admit_node(const Node& node, std::size_t depth, std::size_t& count) {
    if (depth > most_depth) {
        node.fail(fmt::format("this is nested more than {} deep; use fewer groups within groups", most_depth));
    }
    if (++count > most_nodes) {
        node.fail(fmt::format("a Tiled file has at most {} elements besides its tiles; split the map", most_nodes));
    }
}

} // namespace populace::tools::tiled
