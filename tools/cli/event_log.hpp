// The event log of `run --log`.
#pragma once

#include "common/simulation.hpp"

#include <unordered_map>

namespace populace::tools {

/// Parses "EVENT,EVENT" into a mask with a bit for each kind. An empty list means all kinds. Throws WrongUsage.
std::uint64_t event_kinds_of(const std::string& list);

/// Writes events as JSON Lines.
class EventLog {
public:
    EventLog(const Simulation& simulation, Output& output, std::uint64_t kinds);
    void write(const std::vector<populace_event>& events);

private:
    /// Returns the name as a JSON string. Results are cached by text, since a new place may take an old one's memory.
    const std::string& escaped(const char* name);
    /// Appends a member to the current line, unless `text` is null.
    void add_text(const char* key, const char* text);
    /// Appends the person's number as `member`, and their key as `key_member` unless they are an extra.
    void add_person(const char* member, const char* key_member, populace_person person);
    void add_place(const char* key, populace_place place);
    void add_position(populace_point point);
    void add_goods(const populace_event& event);
    void add(const populace_event& event);

    const Simulation& simulation_;
    Output& output_;
    std::uint64_t kinds_;
    std::unordered_map<std::string, std::string> escaped_;
    /// Each person's key as a JSON string. It is kept, since a step may remove someone after their last events.
    std::unordered_map<std::uint64_t, std::string> keys_;
    std::string lines_;
};

} // namespace populace::tools
