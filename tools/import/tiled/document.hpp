// One tree of nodes for Tiled's XML and JSON files.
#pragma once

#include "common/files.hpp"
#include "import/shared/words.hpp"

#include <cstdint>
#include <optional>

namespace populace::tools::tiled {

constexpr std::size_t most_depth = 64;
constexpr std::size_t most_nodes = 1'000'000;

/// An element of a TMX, TSX or TX file. JSON is converted to the same shape, so that one reader serves both.
struct Node {
    const File* file = nullptr;
    std::size_t offset = 0; ///< The node's byte offset in the file.
    std::string tag{};
    std::vector<std::pair<std::string, std::string>> attributes{};
    std::string text{}; ///< Tiles that the file lists one by one are stored here as CSV.
    std::vector<Node> children{};

    /// Throws a Failure that names the file, line and column.
    [[noreturn]] void fail(std::string_view message) const;

    const Node* child(std::string_view name) const;
    const std::string* find(std::string_view name) const;
    std::string word(std::string_view name, std::string_view fallback = {}) const;
    // These two read an attribute, which is required unless there is a fallback.
    double number(std::string_view name, std::optional<double> fallback = {}) const;
    std::int64_t whole(std::string_view name, std::int64_t least, std::int64_t most,
                       std::optional<std::int64_t> fallback = {}) const;
};

/// A parsed file, whose format is detected by content. Its nodes point into it, so it cannot be copied or moved.
class Document {
public:
    explicit Document(File file);
    Document(const Document&) = delete;
    Document(Document&&) = delete;
    Document& operator=(const Document&) = delete;
    Document& operator=(Document&&) = delete;
    ~Document() = default;

    const Node& root() const { return root_; }

private:
    File file_;
    Node root_;
};

Node parse_xml(const File& file);
Node parse_json(const File& file);
/// Counts one more node, and throws Failure if there are too many nodes or this one is nested too deep.
void admit_node(const Node& node, std::size_t depth, std::size_t& count);

} // namespace populace::tools::tiled
