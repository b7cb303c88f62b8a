#include "save_parts.hpp"

#include "save/format_1.hpp"

namespace populace::testing {
namespace {

constexpr std::size_t format_at = 8;
constexpr std::size_t header_bytes = 36;

std::uint64_t take_number(std::string_view& bytes, std::size_t size) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < size; ++i) {
        number |= std::uint64_t{static_cast<unsigned char>(bytes.at(i))} << (8 * i);
    }
    bytes.remove_prefix(size);
    return number;
}

/// Leaves `save` at its first table.
Schema take_schema(std::string_view& save) {
    const bool carries_it = save.at(format_at) > 1;
    save.remove_prefix(header_bytes);
    const auto length = static_cast<std::size_t>(carries_it ? take_number(save, sizeof(std::uint64_t)) : 0);
    const std::string_view text = save.substr(0, length);
    save.remove_prefix(length);
    return carries_it ? parse_schema(text) : parse_schema(save::format_1_schema());
}

/// Without bytes, it takes each part to occur.
void add_parts(const Schema& schema, const std::string& path, std::string_view* bytes, std::set<std::string>& parts) {
    if (schema.kind == Schema::Kind::record) {
        for (const Schema& field : schema.parts) {
            add_parts(field, path + (path.empty() ? "" : ".") + field.name, bytes, parts);
        }
    } else if (schema.is_number()) {
        const std::uint64_t number = bytes != nullptr ? take_number(*bytes, schema.size) : 0;
        for (std::size_t i = 0; i < schema.values.size(); ++i) {
            if (bytes == nullptr || (schema.kind == Schema::Kind::flags ? ((number >> i) & 1U) != 0 : number == i)) {
                parts.insert(schema.values.front() + "... " + schema.values[i]);
            }
        }
    } else {
        std::uint64_t rows = bytes != nullptr ? schema.size : 1;
        if (bytes != nullptr && schema.kind == Schema::Kind::list) {
            rows = take_number(*bytes, sizeof(std::uint64_t));
        }
        const std::string within = path + "[]";
        for (; rows > 0; --rows) {
            add_parts(schema.parts.front(), *parts.insert(within).first, bytes, parts);
        }
    }
}

} // namespace

Schema schema_in(std::string_view save) { return take_schema(save); }

std::set<std::string> parts_of(const Schema& schema) {
    std::set<std::string> parts;
    add_parts(schema, "", nullptr, parts);
    return parts;
}

std::set<std::string> parts_in(std::string_view save) {
    const Schema schema = take_schema(save);
    std::set<std::string> parts;
    add_parts(schema, "", &save, parts);
    return parts;
}

} // namespace populace::testing
