// Follows the tutorial and the designers' quickstart as a reader would: writes their files, types their commands, and
// looks for their excerpts.
#include "import/sheet.hpp"
#include "support.hpp"

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

/// Takes a number, or a time of the clock in hours, off the front of a text.
struct Quantity {
    double value = 0;
    double leeway = 0; ///< How far other random draws may move it.

    explicit Quantity(std::string_view& text) {
        const auto take = [&text] {
            double number = 0;
            const char* end = std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed).ptr;
            text.remove_prefix(static_cast<std::size_t>(end - text.begin()));
            return number;
        };
        const std::string_view whole = text;
        value = take();
        const std::string_view digits = whole.substr(0, whole.size() - text.size());
        leeway = (value / 4) + (digits.find('.') == std::string_view::npos ? 0 : 0.1);
        if (digits.size() == 2 && text.starts_with(':') && begins(text.substr(1))) {
            text.remove_prefix(1);
            value += take() / 60;
            leeway = 2.5;
        }
    }
    static bool begins(std::string_view text) { return text.find_first_of("0123456789") == 0; }
};

/// The same words with numbers that are near, where "..." stands for anything.
bool reads_like(std::string_view excerpt, std::string_view line) {
    if (excerpt.starts_with("...")) {
        return reads_like(excerpt.substr(3), line) || (!line.empty() && reads_like(excerpt, line.substr(1)));
    }
    if (excerpt.empty() || line.empty()) {
        return excerpt == line;
    }
    if (Quantity::begins(excerpt) && Quantity::begins(line)) {
        const Quantity expected(excerpt);
        return std::abs(Quantity(line).value - expected.value) <= expected.leeway && reads_like(excerpt, line);
    }
    return excerpt[0] == line[0] && reads_like(excerpt.substr(1), line.substr(1));
}

bool has_line_like(const std::string& output, const std::string& excerpt) {
    const auto words = [](const std::string& line) {
        return fmt::format("{}", fmt::join(tools::pieces_of(line, " "), " "));
    };
    return std::ranges::any_of(tools::pieces_of(output, "\n"),
                               [&](const std::string& line) { return reads_like(words(excerpt), words(line)); });
}

struct Reader {
    Workshop shop;
    int commands = 0;
    int excerpts = 0;

    /// Gives all that it printed.
    std::string type(const std::string& command, bool should_fail) {
        ++commands;
        if (command.starts_with("mkdir ")) {
            std::filesystem::create_directory(shop.path(command.substr(command.find(' ') + 1)));
            return {};
        }
        EXPECT_TRUE(command.starts_with("populace ")) << command;
        const Workshop::Result result = shop.run(command.substr(command.find(' ') + 1));
        if (result.err.find("built without the viewer") == std::string::npos) {
            EXPECT_EQ(result.status, should_fail ? 1 : 0) << command << "\n" << result.err;
            EXPECT_EQ(result.err.empty(), !should_fail) << command << "\n" << result.err;
        }
        return result.out + result.err;
    }

    void follow_console(const std::string& block) {
        std::string output;
        for (const std::string& line : tools::pieces_of(block, "\n")) {
            if (line.starts_with("$ ")) {
                output = type(line.substr(2), block.find(".toml:") != std::string::npos);
            } else {
                ++excerpts;
                EXPECT_TRUE(has_line_like(output, line)) << line << "\nis not in\n" << output;
            }
        }
    }

    void follow(const std::string& page) {
        for (std::size_t at = page.find("```"); at != std::string::npos; at = page.find("```", at + 3)) {
            const std::size_t start = page.find('\n', at) + 1;
            const std::string fence = page.substr(at, start - at);
            at = page.find("```", start);
            const std::string block = page.substr(start, at - start);
            if (fence == "```toml file\n") {
                shop.write(block.substr(2, block.find('\n') - 2), block);
            } else {
                ASSERT_EQ(fence, "```console\n");
                follow_console(block);
            }
        }
    }
};

TEST(Tutorial, AnExcerptMayDriftButNotChange) {
    EXPECT_TRUE(has_line_like("x\n 22:40 ate  5.9 loaves, at home\n", "21:10  ate 5.0 ..., at home"));
    for (const char* other : {"12:00 ate 5.0 loaves", "21:10 ate 9.0 loaves", "21:10 sold 5.0 loaves", "21:10 ate"}) {
        EXPECT_FALSE(has_line_like(other, "21:10 ate 5.0 loaves")) << other;
    }
}

TEST(Tutorial, TheQuickstartForDesignersGivesWhatItShows) {
    Reader reader;
    reader.follow(source_file("docs/quickstart-designers.md"));
    EXPECT_GE(reader.commands, 6);
    EXPECT_GE(reader.excerpts, 10);
}

TEST(Tutorial, EachStepGivesWhatThePageShowsAndTheHamletLastsAYear) {
    Reader reader;
    reader.follow(source_file("docs/tutorial.md"));
    EXPECT_GE(reader.commands, 12);
    EXPECT_GE(reader.excerpts, 30);

    Town town(tools::Setup{tools::read_folder(reader.shop.path("hamlet"))});
    EXPECT_THAT(town.warnings(), ::testing::IsEmpty());
    for (int night = 1; night <= 112; ++night) {
        town.run_to((night * day) + at(3));
        for (const populace_person person : town.people()) {
            const std::string who = holder_key(town, {person, {}});
            ASSERT_EQ(town.doing(who), "sleep") << who << " on night " << night;
            ASSERT_GT(town.need(who, "food").level, -0.9) << who << " on night " << night;
        }
    }
    EXPECT_GT(town.tally("chat").done, 112U);
    EXPECT_GT(town.tally("shelter").done, 0U);
    EXPECT_EQ(town.leaks(), "");
}

} // namespace
} // namespace populace::testing
