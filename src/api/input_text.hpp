#pragma once

#include "api/input_recorder.hpp"
#include "world/world.hpp"

/// The text of a script: its lines, and the values of their arguments.
namespace populace::api {

struct InputError {
    std::uint32_t column = 0;
    std::string text;
};

/// Nothing for a blank line or a comment. A time in play is still from the start of the script. Throws InputError.
std::optional<Input> parse_input(std::string_view line);
/// "@21600.25"
std::string stamp_of(std::int64_t game_ns);

/// Takes each argument of a call from a line, or puts it on one. Zeros are left out. Reading throws InputError.
class Codec {
public:
    /// For writing.
    explicit Codec(const world::World& world) : world_(world) {}
    /// With `rehearsal`, people and places need not be there yet.
    Codec(const world::World& world, const Input& input, bool rehearsal)
        : world_(world), input_(&input), rehearsal_(rehearsal) {}

    bool reads() const { return input_ != nullptr; }
    std::size_t parts() const { return input_->parts.size(); }
    /// Whether the present part has arguments that nothing has asked for.
    bool has_more() const { return used_ < input_->parts[part_].size(); }
    /// Goes on to the next item of an array.
    void next_part();
    /// Reports the arguments that nothing has asked for.
    void finish();
    const std::string& text() const { return text_; }

    void operator()(const char* name, bool& value);
    void operator()(const char* name, float& value);
    void operator()(const char* name, double& value);
    /// By its name it may be an activity, an item, a need or a constant, which are written as words.
    void operator()(const char* name, std::int32_t& value);
    void operator()(const char* name, std::uint32_t& value);
    void operator()(const char* name, std::uint64_t& value);
    void operator()(const char* name, const char*& value);
    void operator()(const char* name, populace_person& value);
    void operator()(const char* name, populace_place& value);
    void operator()(const char* name, populace_point& value);
    void operator()(const char* name, const populace_point*& points, std::size_t& count);

private:
    const Input::Argument* find(const char* name);
    void put(const char* name, std::string_view value);
    template <class Number> void number(const char* name, Number& value);
    std::vector<std::string> words_for(std::string_view name) const;

    const world::World& world_;
    const Input* input_ = nullptr;
    bool rehearsal_ = false;
    std::size_t part_ = 0;
    std::size_t used_ = 0;
    std::vector<std::string> asked_;
    std::list<std::vector<populace_point>> points_;
    std::string text_;
};

} // namespace populace::api
