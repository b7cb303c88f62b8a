// Reads and writes the text of an input script, which lists the game's API calls so that a run can be replayed. A line
// is a time, a call and its arguments, as in `2.5 teleport person=duck position=50,9`.

#pragma once

#include "api/input_recorder.hpp"
#include "world/world.hpp"

namespace populace::api {

/// Thrown for a mistake in a line. Columns count from 1.
struct InputError {
    std::uint32_t column = 0;
    std::string text;
};

/// Parses one line, or returns nothing for a blank line or a comment. A time in play is left relative to the start of
/// the script. Throws InputError.
std::optional<Input> parse_input(std::string_view line, const Calendar& calendar, GameTime start);
/// Returns a game time as a script writes it, in seconds, such as "@21600.25".
std::string stamp_of(std::int64_t game_ns);

/// Reads a call's arguments from a line, or writes them to one, so that one list of `codec(name, value)` calls serves
/// both ways. Zeros and nulls are left out of the text. Reading throws InputError.
class Codec {
public:
    /// Makes a codec that writes. The result is `text()`.
    explicit Codec(const world::World& world) : world_(world) {}
    /// Makes a codec that reads `input`. A `rehearsal` only checks the line, so its people and places need not exist
    /// yet.
    Codec(const world::World& world, const Input& input, bool rehearsal)
        : world_(world), input_(&input), rehearsal_(rehearsal) {}

    bool reads() const { return input_ != nullptr; }
    /// Returns how many parts the line has. Each item of an array is one part, and `and` separates them.
    std::size_t parts() const { return input_->parts.size(); }
    /// Whether the present part has arguments that have not been read.
    bool has_more() const { return used_ < input_->parts[part_].size(); }
    /// Goes on to the next item of an array. In reading, throws if the present part has an unknown argument.
    void next_part();
    /// Ends the reading of a line. Throws if an argument or a part is left unread.
    void finish();
    const std::string& text() const { return text_; }

    void operator()(const char* name, bool& value);
    void operator()(const char* name, float& value);
    void operator()(const char* name, double& value);
    /// Depending on `name`, the value is a plain number or is written as a word: an activity, an item, a need or a
    /// constant. A word that is left out reads as -1.
    void operator()(const char* name, std::int32_t& value);
    void operator()(const char* name, std::uint32_t& value);
    void operator()(const char* name, std::uint64_t& value);
    void operator()(const char* name, const char*& value);
    void operator()(const char* name, populace_person& value);
    void operator()(const char* name, populace_place& value);
    void operator()(const char* name, populace_point& value);
    void operator()(const char* name, const populace_point*& points, std::size_t& count);
    void operator()(const char* name, const std::uint32_t*& numbers, std::size_t& count);
    /// Each polygon is written as its four numbers.
    void operator()(const char* name, const populace_polygon*& polygons, std::size_t& count);

private:
    const Input::Argument* find(const char* name);
    void put(const char* name, std::string_view value);
    template <class Number> void number(const char* name, Number& value);
    /// Returns the words that the argument may have, in the order of the values that they stand for.
    std::vector<std::string> words_for(std::string_view name) const;

    const world::World& world_;
    const Input* input_ = nullptr;
    bool rehearsal_ = false;
    std::size_t part_ = 0;
    std::size_t used_ = 0;           ///< How many arguments of the present part have been read.
    std::vector<std::string> asked_; ///< The argument names that the call has looked for in the present part.
    std::list<std::vector<populace_point>> points_; ///< This and the next two own the lists that have been read.
    std::list<std::vector<std::uint32_t>> numbers_;
    std::list<std::vector<populace_polygon>> polygons_;
    std::string text_;
};

} // namespace populace::api
