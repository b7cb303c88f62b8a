#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace populace::inline core {

/// A place in a world file. Line 0 means the file as a whole, and file `nowhere` no file.
struct Where {
    static constexpr std::uint32_t nowhere = UINT32_MAX;
    static constexpr std::uint32_t save = UINT32_MAX - 1; ///< The fault is in the save that is being loaded.
    std::uint32_t file = nowhere;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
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
    std::uint32_t add_file(std::string name);
    const char* file_name(Where where) const;
    /// `file:line:column`, for a message that points at a second place.
    std::string describe(Where where) const;

    void error(Where where, std::string text);
    void warn(Where where, std::string text);
    /// Tells how a save was fitted to content that has changed. There is no limit to these, but each is told once.
    void repair(std::string text);
    bool failed() const { return errors_ > 0; }
    /// True once further errors would be dropped.
    bool full() const;
    /// In order of file and line.
    std::vector<Message> messages() const;

    /// From now on each reader of a `Field` adds the value that it gives to the list, whether written or a fallback.
    /// A test compares the lists to hold the JSON schema's defaults to the loader's.
    void keep_values_in(std::vector<std::string>& list) { values_read_ = &list; }
    /// Null unless values are being kept.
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
