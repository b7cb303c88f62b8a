// Turns the text of options into numbers, points, times and a world's Setup.
#include "cli/arguments.hpp"

#include "common/failure.hpp"
#include "common/wording.hpp"
#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "editor/folder.hpp"
#include "import/shared/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>
#include <filesystem>
#include <fmt/core.h>

namespace populace::tools {
namespace {

double parse_with(const auto& parse, std::string_view option, const std::string& text) {
    std::string cause;
    const auto keep = [](void* context, const populace_message* message) {
        *static_cast<std::string*>(context) = message->text;
    };
    const Result<double> seconds = parse(text.c_str(), keep, &cause);
    if (!seconds) {
        throw WrongUsage(fmt::format("{}: {}", option, cause));
    }
    return *seconds;
}

} // namespace

std::uint64_t whole_number(std::string_view option, const std::string& text, std::uint64_t least, std::uint64_t most) {
    std::string digits = text;
    std::erase(digits, '_');
    std::uint64_t value = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (parsed.ec != std::errc{} || parsed.ptr != digits.data() + digits.size() || value < least || value > most) {
        const bool plain = !digits.empty() && digits.find_first_not_of("0123456789") == std::string::npos;
        throw WrongUsage(fmt::format(R"({}: "{}" is not a whole number from {} to {}; {})", option, text, least, most,
                                     plain ? "give one in that range" : "write it in plain digits"));
    }
    return value;
}

populace_point point_of(const std::string& text) {
    std::string plain = text;
    std::erase_if(plain, [](char c) { return c == ' ' || c == '[' || c == ']'; });
    std::vector<float> parts;
    bool good = true;
    for (std::size_t at = 0; good && at <= plain.size();) {
        const std::size_t end = std::min(plain.find(',', at), plain.size());
        float value = 0;
        const auto parsed = fast_float::from_chars(plain.data() + at, plain.data() + end, value);
        good = parsed.ec == std::errc{} && parsed.ptr == plain.data() + end && std::abs(value) <= 1e6F;
        parts.push_back(value);
        at = end + 1;
    }
    if (!good || parts.size() < 2 || parts.size() > 3) {
        throw WrongUsage(
            fmt::format(R"("{}" is not a point; write it like 12.5,-40, in metres within 1000000 of 0)", text));
    }
    parts.resize(3);
    return {parts[0], parts[1], parts[2]};
}

double duration_of(std::string_view option, const std::string& text) {
    return parse_with(parse_duration, option, text);
}

std::uint32_t people_of(const Arguments& arguments) {
    return arguments.people ? static_cast<std::uint32_t>(whole_number("--people", *arguments.people, 1, 20'000'000))
                            : 0;
}

std::optional<double> metres_of(std::string_view option, const std::optional<std::string>& text, double least,
                                double most) {
    const std::optional<double> metres = text ? number_in(*text) : std::nullopt;
    if (text && (!metres || *metres < least || *metres > most)) {
        throw WrongUsage(fmt::format(R"({}: "{}" is not a number of metres from {} to {}; write it like 0.5)", option,
                                     *text, least, most));
    }
    return metres;
}

ImportOptions import_options_of(const Arguments& arguments) {
    ImportOptions options{
        people_of(arguments),
        arguments.encoding,
        arguments.tiled,
        {metres_of("--unit", arguments.unit, 0.0001, 1000), metres_of("--step", arguments.step, 0.1, 1)}};
    options.tiled.tile_size = metres_of("--tile-size", arguments.tile_size, 0.05, 100);
    options.forgets = arguments.forget_options;
    return options;
}

double moment_of(const Arguments& arguments, const Simulation& simulation) {
    const auto parse = [&](const char* text, populace_log_hook log, void* context) {
        return simulation->parse_date(text, log, context);
    };
    double time = parse_with(parse, "--at", arguments.at);
    // A time without a day means the next time that the clock shows it.
    if (arguments.at.find_first_of("yY") == std::string::npos && time < simulation.time()) {
        time += std::ceil((simulation.time() - time) / day) * day;
    }
    if (time < simulation.time()) {
        throw Failure(fmt::format("--at: {} is before the {} at {}; ask about a later time", moment_text(time),
                                  arguments.load.empty() ? "world starts" : "save was made",
                                  moment_text(simulation.time())));
    }
    return time;
}

void refuse_overwriting(const Arguments& arguments, const Setup& setup) {
    std::vector<std::string> inputs;
    std::ranges::transform(setup.files, std::back_inserter(inputs), &File::name);
    for (const std::vector<File>& pack : setup.packs) {
        std::ranges::transform(pack, std::back_inserter(inputs), &File::name);
    }
    const auto claim = [&inputs](const std::string& output) {
        if (std::ranges::any_of(inputs, [&output](const std::string& other) { return same_file(other, output); })) {
            throw WrongUsage(
                output +
                ": this output would overwrite a file that the run also reads or writes; give it a name of its own");
        }
        inputs.push_back(output);
    };
    inputs.push_back(arguments.inputs);
    inputs.push_back(arguments.against);
    inputs.insert(inputs.end(), arguments.merge.begin(), arguments.merge.end());
    // A save may replace the one that the run carries on from.
    claim(arguments.save);
    inputs.push_back(arguments.load);
    std::ranges::for_each(std::array{arguments.log, arguments.trace, arguments.screenshot, arguments.record,
                                     arguments.csv, arguments.report},
                          claim);
}

Setup setup_of(const Arguments& arguments) {
    Setup setup;
    setup.settings = arguments.settings;
    if (arguments.seed) {
        setup.seed = whole_number("--seed", *arguments.seed, 0, UINT64_MAX);
    }
    setup.people = people_of(arguments);
    setup.threads = static_cast<std::uint32_t>(whole_number("--threads", arguments.threads, 1, 64));
    setup.files = find_world(arguments.world);
    if (arguments.packs.size() > 256) {
        throw WrongUsage("--pack: a world has at most 256 packs; join some of them");
    }
    for (const std::string& pack : arguments.packs) {
        if (!std::filesystem::exists(pack)) {
            throw Failure(fmt::format("{}: no such pack; give a folder of .toml files, or one such file", pack));
        }
        setup.packs.push_back(find_world(pack));
    }
    editor::add_patches(setup, arguments.world);
    if (!arguments.load.empty()) {
        setup.save = {arguments.load, read_file(arguments.load, 16'384, "give a file that --save wrote")};
    }
    return setup;
}

} // namespace populace::tools
