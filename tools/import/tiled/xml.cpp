// Parses Tiled's XML formats with pugixml.
#include "import/tiled/document.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <pugixml.hpp>

namespace populace::tools::tiled {
namespace {

/// This caps the size of the parser's own tree, where each tile of an XML layer is an element with an attribute.
constexpr std::ptrdiff_t most_marks = 8'000'000;

Node convert(const pugi::xml_node& element, const File& file, std::size_t depth, std::size_t& count) {
    Node node{&file, static_cast<std::size_t>(std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0)), element.name()};
    admit_node(node, depth, count);
    for (const pugi::xml_attribute& attribute : element.attributes()) {
        node.attributes.emplace_back(attribute.name(), attribute.value());
    }
    const bool holds_tiles = node.tag == "data" || node.tag == "chunk";
    for (const pugi::xml_node& inner : element.children()) {
        if (inner.type() != pugi::node_element) {
            node.text += inner.value();
        } else if (holds_tiles && std::string_view(inner.name()) == "tile") {
            node.text += inner.attribute("gid").as_string("0");
            node.text += ',';
        } else {
            node.children.push_back(convert(inner, file, depth + 1, count));
        }
    }
    return node;
}

} // namespace

Node parse_xml(const File& file) {
    if (std::ranges::count_if(file.bytes, [](char c) { return c == '<' || c == '='; }) > most_marks) {
        Node{&file}.fail(
            fmt::format("a Tiled file has at most {} tags and attributes; choose another layer format", most_marks));
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(file.bytes.data(), file.bytes.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        Node{&file, static_cast<std::size_t>(result.offset)}.fail(fmt::format(
            "the XML is damaged or cut off ({}); save it again from Tiled", small_letters(result.description())));
    }
    std::size_t count = 0;
    Node root = convert(document.document_element(), file, 0, count);
    if (const pugi::xml_node more = document.document_element().next_sibling(); !more.empty()) {
        convert(more, file, 0, count).fail("the XML goes on after its end; keep one map to a file");
    }
    return root;
}

} // namespace populace::tools::tiled
