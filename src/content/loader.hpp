#pragma once

#include "content/document.hpp"
#include "state/definitions.hpp"

namespace populace {

struct Sources {
    std::span<const Pack> packs; ///< The base first.
    std::span<const std::string_view> settings;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint32_t> people;
};

/// Reads and checks a world. The result is usable only if the report has no errors.
Definitions read_definitions(const Sources& input, Report& report);
/// Its second half, for what `read_document` gave.
Definitions read_definitions(Value document, const Sources& input, Report& report);

/// What has to wait until every place is there, generated ones too.
void complete_places(Definitions& definitions, Report& report);

} // namespace populace
