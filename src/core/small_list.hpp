// A list with inline storage, for code that usually collects only a few values and should not allocate for them.

#pragma once

#include <array>
#include <span>
#include <vector>

namespace populace::inline core {

/// A list of any length that allocates only if it grows past `usual` values.
template <class Value, std::size_t usual> class SmallList {
public:
    void push_back(const Value& value) {
        if (count_ < usual) {
            few_[count_++] = value;
            return;
        }
        if (many_.empty()) {
            many_.assign(few_.begin(), few_.end());
        }
        many_.push_back(value);
    }
    std::span<const Value> all() const { return many_.empty() ? std::span(few_.data(), count_) : std::span(many_); }

private:
    std::array<Value, usual> few_{};
    std::size_t count_ = 0;   ///< How many of `few_` are in use.
    std::vector<Value> many_; ///< Empty until `few_` overflows, and then it holds every value.
};

} // namespace populace::inline core
