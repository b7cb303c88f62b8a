// Picks a sample at even steps through each group, without random numbers.
#include "report/sample.hpp"

#include <algorithm>

namespace populace::tools::report {

std::vector<Pick> sample_of(std::size_t count, const std::function<std::optional<std::size_t>(std::size_t)>& group_of) {
    std::vector<std::size_t> sizes;
    std::size_t total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (const std::optional<std::size_t> group = group_of(i)) {
            sizes.resize(std::max(sizes.size(), *group + 1));
            ++sizes[*group];
            ++total;
        }
    }
    std::vector<std::size_t> passed(sizes.size());
    std::vector<Pick> picks;
    for (std::size_t i = 0; i < count; ++i) {
        if (const std::optional<std::size_t> group = group_of(i)) {
            const std::size_t size = sizes[*group];
            const std::size_t share = (sample_size / 2 / sizes.size()) + (sample_size / 2 * size / total);
            const std::size_t quota = total <= sample_size ? size : std::clamp<std::size_t>(share, 1, size);
            if (((passed[*group]++ * quota) + (size / 2)) % size < quota) {
                picks.push_back({i, static_cast<double>(size) / static_cast<double>(quota)});
            }
        }
    }
    return picks;
}

} // namespace populace::tools::report
