// Builds a sweep's plan from the command line.
#include "cli/sweep_plan.hpp"

#include "cli/arguments.hpp"
#include "common/failure.hpp"
#include "common/wrapper.hpp"
#include "import/sheet.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace populace::tools {
namespace {

std::string without_spaces(std::string_view text) {
    const std::vector<std::string> whole = pieces_of(text, "");
    return whole.empty() ? "" : whole.front();
}

/// Returns the position of the quote that closes the one at `start`, by TOML's rules.
std::size_t closing_quote(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != text[start]) {
        at += text[start] == '"' && text[at] == '\\' ? 2U : 1U;
    }
    return at;
}

Axis axis_of(const std::string& text) {
    const std::size_t equals = text.find('=');
    Axis axis{without_spaces(text.substr(0, equals)), {}};
    if (equals == std::string::npos || axis.key.empty()) {
        throw WrongUsage(
            fmt::format("--set: {} is not KEY=VALUES; write it like activities.sleep.lasts=7h,8h", in_quotes(text)));
    }
    if (axis.key == "seed") {
        throw WrongUsage("--set seed: a sweep sets the seed of each run; use --seeds");
    }
    axis.values = list_in("--set " + axis.key, std::string_view(text).substr(equals + 1));
    std::vector<std::string> sorted = axis.values;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        throw WrongUsage(fmt::format("--set {}: {} is listed twice; commas divide values, so write a half as 0.5",
                                     axis.key, in_quotes(*twice)));
    }
    return axis;
}

void read_seeds(const std::string& text, SweepPlan& plan) {
    const std::size_t dash = text.find('-', 1);
    if (dash == std::string::npos) {
        plan.seeds = static_cast<std::size_t>(whole_number("--seeds", text, 1, SweepPlan::most_runs));
        return;
    }
    plan.first_seed = whole_number("--seeds", text.substr(0, dash), 0, UINT64_MAX);
    const std::uint64_t last = whole_number("--seeds", text.substr(dash + 1), 0, UINT64_MAX);
    if (last < plan.first_seed || last - plan.first_seed >= SweepPlan::most_runs) {
        throw WrongUsage(fmt::format(R"(--seeds: "{}" is not a range of 1 to {} seeds; write it like 11-20)", text,
                                     SweepPlan::most_runs));
    }
    plan.seeds = static_cast<std::size_t>(last - plan.first_seed + 1);
}

/// Returns a digest of the files. Names and line endings are ignored, since those differ between machines.
std::string content_of(const std::vector<File>& files) {
    std::vector<std::string> digests;
    digests.reserve(files.size());
    for (const File& file : files) {
        digests.push_back(digest_of(with_plain_line_ends(decode_text(file.bytes).text)));
    }
    std::ranges::sort(digests);
    std::string all;
    for (const std::string& digest : digests) {
        all += digest;
    }
    return digest_of(all);
}

} // namespace

std::size_t SweepPlan::settings() const {
    std::size_t count = 1;
    for (const Axis& axis : axes) {
        count = std::min(count * axis.values.size(), most_runs + 1);
    }
    return count;
}

std::vector<std::string> SweepPlan::values_of(std::size_t setting) const {
    std::vector<std::string> values(axes.size());
    for (std::size_t i = axes.size(); i-- > 0;) {
        values[i] = axes[i].values[setting % axes[i].values.size()];
        setting /= axes[i].values.size();
    }
    return values;
}

std::vector<std::string> SweepPlan::changes_of(std::size_t setting) const {
    std::vector<std::string> changes = values_of(setting);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        changes[i] = fmt::format("{}={}", axes[i].key, changes[i]);
    }
    return changes;
}

std::string SweepPlan::seeds_text() const {
    return seeds == 1 ? fmt::format("seed {}", first_seed) : fmt::format("seeds {}-{}", first_seed, seed_of(seeds - 1));
}

std::vector<std::size_t> Shard::runs_of(const SweepPlan& plan) const {
    std::vector<std::size_t> runs;
    for (std::size_t run = index; run < plan.runs(); run += count) {
        runs.push_back(run);
    }
    return runs;
}

SweepPlan plan_of(const Arguments& arguments, const Setup& setup) {
    SweepPlan plan;
    plan.version = version();
    plan.content = content_of(setup.files);
    for (const std::vector<File>& pack : setup.packs) {
        plan.content = digest_of(plan.content + content_of(pack));
    }
    plan.seconds = duration_of("--for", arguments.duration.value_or("1d"));
    plan.people = setup.people;
    read_seeds(arguments.seeds, plan);
    for (const std::string& text : arguments.settings) {
        Axis axis = axis_of(text);
        if (std::ranges::count(plan.axes, axis.key, &Axis::key) > 0) {
            throw WrongUsage(fmt::format("--set {}: this key is set twice; list its values in one --set", axis.key));
        }
        if (axis.key == "population" && arguments.people) {
            throw WrongUsage("--set population: --people would override it; give only one of them");
        }
        plan.axes.push_back(std::move(axis));
    }
    if (plan.runs() > SweepPlan::most_runs) {
        throw WrongUsage(fmt::format("a sweep has at most {} runs; use fewer seeds or values", SweepPlan::most_runs));
    }
    return plan;
}

Shard shard_of(const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) {
        throw WrongUsage(fmt::format("--shard: {} is not I/N; write the second of eight as 2/8", in_quotes(text)));
    }
    const auto count =
        static_cast<std::size_t>(whole_number("--shard", text.substr(slash + 1), 1, SweepPlan::most_runs));
    return {static_cast<std::size_t>(whole_number("--shard", text.substr(0, slash), 1, count) - 1), count};
}

std::vector<std::string> list_in(std::string_view option, std::string_view text) {
    const auto refusal = [&](std::string_view fault) {
        return fmt::format("{}: {} has {}", option, in_quotes(text), fault);
    };
    std::vector<std::string> parts;
    std::size_t depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const char c = at < text.size() ? text[at] : ',';
        // An apostrophe within a word does not open a quote.
        const bool begins_word = at == 0 || std::string_view(" ,=([{").find(text[at - 1]) != std::string_view::npos;
        if (begins_word && (c == '"' || c == '\'')) {
            at = closing_quote(text, at);
        } else if (c == '(' || c == '[' || c == '{') {
            ++depth;
        } else if (depth > 0 && (c == ')' || c == ']' || c == '}')) {
            --depth;
        } else if (c == ',' && depth == 0) {
            parts.push_back(without_spaces(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    if (start <= text.size()) {
        throw WrongUsage(refusal("a bracket or quote that is not closed; close it"));
    }
    if (std::ranges::count(parts, "") > 0) {
        throw WrongUsage(refusal("an empty value; remove the spare comma, or give a value"));
    }
    return parts;
}

std::string digest_of(std::string_view text) {
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325; // FNV-1a
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100'0000'01B3;
    }
    return fmt::format("x{:016x}", hash);
}

} // namespace populace::tools
