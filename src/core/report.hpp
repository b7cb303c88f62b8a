// The errors, warnings and repairs of one load, each with its position in the world files. The loader adds to a
// `Report` and carries on, and the API hands the messages to the game at the end.

#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace populace::inline core {

/// A position in a world file. `file` is a number from `Report::add_file`, or `nowhere` for no file. Line 0 means the
/// file as a whole.
struct Where {
    static constexpr std::uint32_t nowhere = UINT32_MAX;
    static constexpr std::uint32_t save = UINT32_MAX - 1; ///< As `file`: the fault is in the save that is being loaded.
    std::uint32_t file = nowhere;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    bool operator==(const Where&) const = default;
};

enum class Severity : std::uint8_t { error, warning, repair };

struct Message {
    Severity severity;
    Where where;
    std::string text;
};

/// Collects what is wrong with a world, so that one load can show all of it.
class Report {
public:
    /// Registers a file's name, and returns its number for `Where::file`.
    std::uint32_t add_file(std::string name);
    /// Returns "" if the position is in no file.
    const char* file_name(Where where) const;
    /// Returns `file:line:column`, for a message whose text points at a second position.
    std::string describe(Where where) const;

    void error(Where where, std::string text);
    void warn(Where where, std::string text);
    /// Notes how a save has been fitted to content that has changed. Repairs have no limit, but each text is kept once.
    void repair(std::string text);
    bool failed() const { return errors_ > 0; }
    /// Returns true once further errors would be dropped.
    bool full() const;
    /// Returns all the messages, in order of file, line and column.
    std::vector<Message> messages() const;

    /// Makes each reader of a `toml::Field` add the value that it returns to `list`, whether the file gives that value
    /// or it is a default. A test compares such lists to check the JSON schema's defaults against the loader's.
    void keep_values_in(std::vector<std::string>& list) { values_read_ = &list; }
    /// Returns the list that `keep_values_in` has set, or null.
    std::vector<std::string>* values_read() const { return values_read_; }

private:
    void add(Message message, std::size_t& count);

    std::vector<std::string> files_;
    std::vector<Message> messages_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    std::set<std::string> repairs_;
    std::vector<std::string>* values_read_ = nullptr;
};

} // namespace populace::inline core
