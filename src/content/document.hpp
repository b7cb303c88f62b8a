#pragma once

#include "content/value.hpp"

#include <optional>
#include <span>

namespace populace {

struct SourceFile {
    std::string_view name;
    std::string_view bytes;
};

/// One tree from a world's files, the defaults beneath them and the `KEY=VALUE` settings above.
std::optional<Value> read_document(std::span<const SourceFile> files, std::span<const std::string_view> settings,
                                   Report& report);

/// Depends on keys and values alone: not on layout, comments or how the world is split into files.
std::uint64_t fingerprint(const Value& value);

} // namespace populace
