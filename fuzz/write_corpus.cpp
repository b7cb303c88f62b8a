// Writes the saves that stand for a release in tests/saves. It plays random worlds with an unruly game, and keeps the
// few saves that between them have every part of the format that any had.
// Usage: populace_write_corpus FOLDER PLAYS [NAME/world.toml...]. Those worlds are played too, and each is kept.
#include "facts.hpp"
#include "random_worlds.hpp"
#include "save_parts.hpp"
#include "unruly_game.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <span>
#include <sstream>

namespace populace::testing {
namespace {

struct Sample {
    tools::Setup setup;
    std::set<std::string> parts;
    std::string facts;
};

void give_a_title(const tools::Simulation& town) {
    const populace_place_info first = town.place(town.places().front());
    const std::string key = first.key;
    const populace_place_def def{sizeof(def), key.c_str(),    nullptr, "The Old Forge",
                                 first.area,  first.position, 0,       false};
    tools::require(populace_put_places(town.world(), &def, 1, nullptr));
}

/// Adds the save that has the most parts, and each that has one that no sample had before.
void play_for_samples(const tools::Setup& setup, std::uint64_t seed, std::set<std::string>& seen,
                      std::vector<Sample>& samples) {
    const tools::Simulation town(setup);
    UnrulyGame game(town, seed);
    Random random(seed, Purpose::choice, 8);
    Sample fullest;
    give_a_title(town);
    // Many timers are due on the hour, so that is when people wait in the backlog.
    double wait = tools::hour;
    for (int turn = 0; turn < 120; ++turn) {
        tools::require(populace_skip(town.world(), wait));
        wait = random.below(3) == 0 ? random.between(0, 2400) : random.between(0, 9);
        game.act();
        Sample sample{setup, parts_in(town.save()), {}};
        const std::size_t known = seen.size();
        seen.insert(sample.parts.begin(), sample.parts.end());
        if (seen.size() > known || sample.parts.size() > fullest.parts.size()) {
            sample.setup.save = {"save", town.save()};
            sample.facts = facts_text(facts_of(town));
            (seen.size() > known ? samples.emplace_back() : fullest) = sample;
        }
    }
    samples.push_back(fullest);
}

void write_sample(const Sample& sample, const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    for (const tools::File& file : sample.setup.files) {
        std::ofstream(folder / file.name, std::ios::binary) << file.bytes;
    }
    std::ofstream(folder / "world.save", std::ios::binary) << sample.setup.save->bytes;
    std::ofstream(folder / "facts.txt", std::ios::binary) << sample.facts;
}

void write_corpus(const std::filesystem::path& folder, std::uint64_t plays, std::span<char*> worlds) {
    std::set<std::string> seen;
    std::set<std::string> covered;
    const auto news_in = [&covered](const Sample& sample) {
        return std::ranges::count_if(sample.parts, [&](const std::string& part) { return !covered.contains(part); });
    };
    const auto keep_best = [&](const std::vector<Sample>& samples, const std::string& name) {
        const Sample& best = *std::ranges::max_element(samples, {}, news_in);
        write_sample(best, folder / name);
        covered.insert(best.parts.begin(), best.parts.end());
    };
    std::vector<Sample> samples;
    for (const std::filesystem::path path : worlds) {
        std::ostringstream text;
        text << std::ifstream(path).rdbuf();
        std::vector<Sample> own;
        play_for_samples({{{"world.toml", text.str()}}}, 0, seen, own);
        keep_best(own, path.parent_path().filename().string());
        samples.insert(samples.end(), own.begin(), own.end());
    }
    for (std::uint64_t seed = 0; seed < plays; ++seed) {
        Random random(seed, Purpose::choice, 9);
        play_for_samples({draw_lively_world(random)}, seed, seen, samples);
    }
    for (int count = 1; covered.size() < seen.size(); ++count) {
        keep_best(samples, fmt::format("played-{}", count));
    }
    for (const std::string& part : parts_of(schema_in(samples.front().setup.save->bytes))) {
        if (!covered.contains(part)) {
            fmt::print("No save has {}\n", part);
        }
    }
}

} // namespace
} // namespace populace::testing

int main(int argc, char** argv) try {
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    if (arguments.size() < 3) {
        static_cast<void>(std::fputs("Usage: populace_write_corpus FOLDER PLAYS [NAME/world.toml...]\n", stderr));
        return 2;
    }
    populace::testing::write_corpus(arguments[1], std::stoull(arguments[2]), arguments.subspan(3));
    return 0;
} catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    return 1;
}
