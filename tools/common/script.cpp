// Hands a script to the library, and formats its problems as `file:line:column` messages.
#include "common/script.hpp"

#include "common/failure.hpp"
#include "common/wrapper.hpp"

#include <fmt/format.h>

namespace populace::tools {
namespace {

std::string placed(const std::string& path, const populace_message& message) {
    return fmt::format("{}:{}:{}: {}{}", path, message.line, message.column,
                       message.severity == POPULACE_WARNING ? "warning: " : "", message.text);
}

} // namespace

Script::Script(const Simulation& simulation, std::string path) : simulation_(simulation), path_(std::move(path)) {
    struct Errors {
        const std::string& path;
        std::vector<std::string> lines;
    } errors{path_, {}};
    const auto add = [](void* context, const populace_message* message) {
        auto& own = *static_cast<Errors*>(context);
        own.lines.push_back(placed(own.path, *message));
    };
    const std::string text = read_file(path_, 1024, "give a script of inputs");
    const Status status = simulation->play_inputs(text.data(), text.size(), add, &errors);
    if (!errors.lines.empty()) {
        throw Failure(fmt::format("{}", fmt::join(errors.lines, "\n")));
    }
    require(status);
}

populace_replay Script::status() const { return require(simulation_->get_replay()); }

std::vector<std::string> Script::take_warnings() {
    std::vector<std::string> warnings;
    for (const View<populace_message> problems(status().problems); told_ < problems.size();) {
        const populace_message& problem = problems[told_++];
        if (problem.severity == POPULACE_ERROR) {
            throw Failure(placed(path_, problem));
        }
        warnings.push_back(placed(path_, problem));
    }
    return warnings;
}

std::string recorded_inputs(const Simulation& simulation) { return require(simulation->get_inputs()); }

} // namespace populace::tools
