// Reads a Wavefront OBJ file with tinyobjloader. That library takes a malformed number for 0 and passes over a face
// that lacks a vertex, so those lines are checked first.
#include "import/level/level.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

namespace populace::tools::level {
namespace {

/// Returns the text in UTF-8 with plain line ends. A line that ends in a backslash is joined to the next.
std::string statements_of(const File& file) {
    // Exporters write comments and names in their system's code page, and such bytes are only ever shown.
    const DecodedText decoded = decode_text(file.bytes);
    std::string text = with_plain_line_ends(decoded.declared ? decoded.text : file.bytes);
    for (std::size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", at + 2)) {
        if (text[text.find_first_not_of(" \t", text.rfind('\n', at) + 1)] != '#') {
            text[at] = text[at + 1] = ' ';
        }
    }
    return text;
}

/// Returns what is wrong with a `v` or an `f` statement, or empty text.
std::string fault_in(const std::vector<std::string>& words, double vertices) {
    if (words.size() < 4) {
        return words[0] == "v" ? "a vertex needs three numbers; the file may be cut short"
                               : "a face needs three vertices; the file may be cut short";
    }
    for (const std::string& word : std::span(words).subspan(1)) {
        const std::optional<double> number =
            number_in(std::string_view(word).substr(word.starts_with('+') ? 1 : 0, word.find('/')));
        if (!number) {
            return fmt::format("{} is not a number; write it like -1.5, with a point", shown(word));
        }
        if (words[0] == "f" && (*number == 0 || std::abs(*number) > vertices || std::floor(*number) != *number)) {
            return fmt::format("this face names vertex {}, but {} come before it; export the level again", *number,
                               vertices);
        }
    }
    return words.size() > 256 ? "a face has at most 255 vertices; export the level as triangles" : "";
}

/// Checks the vertices and faces, and blanks the comments, which may follow a statement.
void check_statements(std::string& text, Level& level) {
    double vertices = 0;
    std::size_t faces = 0;
    std::size_t line = 0;
    for (std::size_t at = 0; at < text.size() && faces <= most_triangles;) {
        const std::size_t end = std::min(text.find('\n', at), text.size());
        const std::span statement = std::span(text).subspan(at, end - at);
        std::fill(std::ranges::find(statement, '#'), statement.end(), ' ');
        const std::vector<std::string> words = split({statement.data(), statement.size()}, " \t");
        const std::string keyword = words.empty() ? "" : words[0];
        at = end + 1;
        ++line;
        if (keyword == "surf") {
            level.passed_over.insert("curved surfaces; export them as polygons");
        } else if (const std::string fault = keyword == "v" || keyword == "f" ? fault_in(words, vertices) : "";
                   !fault.empty()) {
            refuse(level.file, {line, 1}, fault);
        }
        vertices += keyword == "v" ? 1 : 0;
        faces += keyword == "f" ? 1U : 0U;
        text.resize(faces > most_triangles ? end : text.size());
    }
}

} // namespace

bool looks_like_obj(std::string_view bytes) {
    const std::string start = "\n" + with_plain_line_ends(std::string(bytes.substr(0, 4096)));
    const std::size_t at = start.find("\nv ");
    const std::vector<std::string> words = split(start.substr(std::min(at, start.size()), 200), " \t\n");
    return words.size() > 3 && fault_in({words.begin(), words.begin() + 4}, 0).empty();
}

void read_obj(const File& file, Level& level) {
    constexpr std::ptrdiff_t most_lines = 5'000'000;
    if (std::max(std::ranges::count(file.bytes, '\n'), std::ranges::count(file.bytes, '\r')) > most_lines) {
        level.fail(fmt::format(
            "a level has at most {} triangles, in {} lines; export only its collision meshes, or a part of it",
            most_triangles, most_lines));
    }
    std::string text = statements_of(file);
    check_statements(text, level);
    tinyobj::ObjReaderConfig config;
    config.vertex_color = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(text, "", config)) {
        level.fail(fmt::format("this cannot be read as OBJ ({}); export the level again", trimmed(reader.Error())));
    }
    const std::vector<tinyobj::real_t>& numbers = reader.GetAttrib().vertices;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        level.nodes.push_back({std::string(trimmed(shape.name))});
        Corners corners;
        for (std::size_t i = 0; i < shape.mesh.indices.size(); ++i) {
            const std::size_t first = 3 * static_cast<std::size_t>(shape.mesh.indices[i].vertex_index);
            corners.at(i % 3) = {numbers.at(first), numbers.at(first + 1), numbers.at(first + 2)};
            if (i % 3 == 2) {
                level.add_triangle(corners);
            }
        }
        level.nodes.back().position = level.nodes.back().box.is_empty() ? Vec{} : level.nodes.back().box.foot();
    }
}

} // namespace populace::tools::level
