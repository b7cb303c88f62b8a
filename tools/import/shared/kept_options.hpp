// Carries the options of an import over to the next one into the same folder.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace populace::tools {

/// The options of one import: those that it is given, and those that it keeps from the earlier generated file.
class KeptOptions {
public:
    struct Option {
        std::string name;
        std::optional<std::string> value{};
    };

    KeptOptions() = default;
    /// Reads the earlier options from the head of a generated file.
    explicit KeptOptions(std::string_view earlier_text);

    /// Drops the earlier options.
    void forget() { earlier_.clear(); }
    /// Settles options that belong together. Returns `given`, or if that is empty the earlier ones with those names.
    std::vector<Option> settle(const std::vector<std::string_view>& names, std::vector<Option> given);
    /// Settles one number. An earlier one outside the range, which only an edit can cause, is dropped.
    std::optional<double> settle(std::string_view name, std::optional<double> given, double least, double most);

    /// Returns the line for the head of the generated file, or empty text if there are no options.
    std::string remark() const;
    /// Returns a sentence that names the options which were kept, or empty text if none were.
    std::string notice() const;

private:
    std::vector<Option> earlier_;
    std::vector<Option> settled_;
    std::vector<Option> kept_;
};

} // namespace populace::tools
