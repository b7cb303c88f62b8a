#pragma once

#include "common/worlds.hpp"
#include "support.hpp"

#include <filesystem>
#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {

using Rows = std::vector<std::string>;

/// A map with tiles of 10 pixels. `body` starts on line 3.
inline std::string tmx(int width, int height, const std::string& body) {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{}" height="{}" tilewidth="10" tileheight="10">
{}
</map>
)",
                       width, height, body);
}

inline std::string csv_layer(const std::string& name, const std::string& tiles) {
    return fmt::format(R"(<layer name="{}"><data encoding="csv">{}</data></layer>)", name, tiles);
}

inline std::string property(const std::string& name, const std::string& value) {
    return fmt::format("<properties><property name='{}' value='{}'/></properties>", name, value);
}

inline std::string object_layer(const std::string& name, const std::string& objects) {
    return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", name, objects);
}

inline Rows rows_in(const std::string& toml) {
    Rows rows;
    for (std::size_t at = toml.find('"', toml.find("\nrows = [")); at != std::string::npos;) {
        const std::size_t end = toml.find('"', at + 1);
        rows.push_back(toml.substr(at + 1, end - at - 1));
        at = toml.find('"', end + 1);
    }
    return rows;
}

class Tiled : public ::testing::Test {
public:
    /// Gives the generated file, and keeps what the program said in `account`.
    std::string import(const std::string& map, const std::string& options = "", const std::string& name = "map.tmx") {
        shop.write(name, map);
        const Workshop::Result result = shop.run(fmt::format("import {} -o town {}", name, options));
        EXPECT_EQ(result.status, 0) << result.err;
        account = result.out;
        return result.status == 0 ? shop.read("town/tiled.generated.toml") : "";
    }

    /// Gives the message, having checked that nothing is written.
    std::string refusal(const std::string& map, const std::string& options = "", int status = 1) const {
        shop.write("bad.tmx", map);
        const Workshop::Result result = shop.run("import bad.tmx -o refused " + options);
        EXPECT_EQ(result.status, status) << result.err;
        EXPECT_FALSE(std::filesystem::exists(shop.path("refused")));
        return result.err;
    }

    tools::Setup world() const { return {tools::find_world(shop.path("town"))}; }

    Workshop shop;
    std::string account;
};

} // namespace populace::testing
