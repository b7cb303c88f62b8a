// Prints the figures of docs/performance.md. Usage: populace_bench [ROUNDS] [PART...]
#include "common/failure.hpp"
#include "measuring.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace populace::bench {
namespace {

struct Part {
    std::string_view name;
    bool repeats;
    void (*measure)(Rounds& figures, std::uint64_t round);
};

template <void (*measure)(Rounds&)> void in_any_round(Rounds& figures, std::uint64_t /*round*/) { measure(figures); }

// Those that measure memory come first, since a child process starts with whatever its parent's heap has kept.
constexpr std::array parts{Part{"day", true, in_any_round<measure_day>},
                           Part{"ten-million", false, in_any_round<measure_ten_million>},
                           Part{"grid", true, in_any_round<measure_grid>},
                           Part{"frames", true, in_any_round<measure_frames>},
                           Part{"crossings", true, measure_crossings},
                           Part{"crowd-threads", true, measure_crowd_threads},
                           Part{"flows", false, in_any_round<measure_flows>},
                           Part{"saves", true, in_any_round<measure_saves>},
                           Part{"street", true, measure_street},
                           Part{"stimuli", false, in_any_round<measure_stimuli>},
                           Part{"towns", true, in_any_round<measure_towns>},
                           Part{"doors", true, in_any_round<measure_doors>},
                           Part{"levels", false, in_any_round<measure_levels>},
                           Part{"level-routes", true, in_any_round<measure_level_routes>},
                           Part{"edits", true, in_any_round<measure_edits>},
                           Part{"cliffs", true, in_any_round<measure_cliffs>},
                           Part{"skips", true, in_any_round<measure_skips>}};

void run_parts(std::vector<std::string> names) {
    std::uint64_t rounds = 3;
    if (!names.empty() && names.front().find_first_of("123456789") == 0) {
        rounds = std::stoull(names.front());
        names.erase(names.begin());
    }
    for (const std::string& name : names) {
        if (std::ranges::count(parts, name, &Part::name) == 0) {
            throw tools::Failure(fmt::format("there is no part \"{}\"; docs/performance.md lists them", name));
        }
    }
    for (const Part& part : parts) {
        if (!names.empty() && std::ranges::count(names, part.name) == 0) {
            continue;
        }
        fmt::print("{}\n", part.name);
        Rounds figures;
        for (std::uint64_t round = 1; round <= (part.repeats ? rounds : 1); ++round) {
            part.measure(figures, round);
        }
        figures.print();
    }
}

} // namespace
} // namespace populace::bench

int main(int argc, char** argv) {
    try {
        populace::bench::run_parts({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        static_cast<void>(std::fputc('\n', stderr));
        return 1;
    }
}
