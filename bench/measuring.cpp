#include "measuring.hpp"

#include "common/failure.hpp"
#include "common/worlds.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <fmt/core.h>
#include <future>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace populace::bench {

double cpu_seconds() {
    timespec now{};
    static_cast<void>(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now));
    return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

double wall_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

tools::Setup city_of(std::uint32_t people, std::vector<std::string> settings) {
    return {tools::built_in_world("city"), std::move(settings), {}, people};
}

std::string reference_path(const std::string& name) {
    std::string path = fmt::format("{}/{}", POPULACE_REFERENCE_DATA, name);
    if (!std::filesystem::exists(path)) {
        fmt::print("  skipped, as there is no {}; set POPULACE_REFERENCE_DATA when configuring\n", path);
        return {};
    }
    return path;
}

std::vector<double> apart(const std::function<std::vector<double>()>& work) {
    std::array<int, 2> ends{};
    static_cast<void>(std::fflush(stdout));
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child == 0) {
        const std::vector<double> figures = work();
        _exit(write(ends[1], figures.data(), figures.size() * sizeof(double)) > 0 ? 0 : 1);
    }
    int status = 1;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        throw tools::Failure("a measurement failed");
    }
    std::vector<double> figures(64);
    const ssize_t bytes = read(ends[0], figures.data(), figures.size() * sizeof(double));
    close(ends[0]);
    close(ends[1]);
    figures.resize(static_cast<std::size_t>(std::max<ssize_t>(bytes, 0)) / sizeof(double));
    figures.push_back(static_cast<double>(usage.ru_maxrss) * 1024);
    return figures;
}

double gain_of_a_second_core(double alone, const std::function<double()>& work) {
    std::future<double> other = std::async(std::launch::async, work);
    const double own = work();
    return (alone / own) + (alone / other.get());
}

void Rounds::add(const std::string& name, double value) {
    const auto row = std::ranges::find(rows_, name, [](const auto& each) { return each.first; });
    (row != rows_.end() ? *row : rows_.emplace_back(name, 0)).second.push_back(value);
}

void Rounds::print() const {
    fmt::print("  {:<58}{:>10}{:>10}{:>10}\n", "", "median", "least", "most");
    for (auto [name, values] : rows_) {
        std::ranges::sort(values);
        fmt::print("  {:<58}{:>10.4g}{:>10.4g}{:>10.4g}\n", name, values[values.size() / 2], values.front(),
                   values.back());
    }
}

} // namespace populace::bench
