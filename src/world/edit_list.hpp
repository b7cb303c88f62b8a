// Finds the game's edits by name, at a cost that does not go by how many there are.

#pragma once

#include <string>
#include <unordered_map>
#include <vector>

namespace populace::world {

/// An index of one of the lists in `Edits`. Nothing iterates over its hash map, so that order cannot affect results.
template <class Edit> class EditList {
public:
    explicit EditList(std::vector<Edit>& edits) : edits_(&edits) {
        for (const Edit& edit : edits) {
            rows_.emplace(edit.name, rows_.size());
        }
    }

    Edit* find(const std::string& name) {
        const auto found = rows_.find(name);
        return found == rows_.end() ? nullptr : &(*edits_)[found->second];
    }
    /// Returns the edit that has the name, and appends a blank one if there is none.
    Edit& operator[](const std::string& name) {
        const auto [row, is_new] = rows_.emplace(name, edits_->size());
        return is_new ? edits_->emplace_back(Edit{name}) : (*edits_)[row->second];
    }
    void rename(Edit& edit, const std::string& name) {
        rows_.erase(edit.name);
        rows_[edit.name = name] = static_cast<std::size_t>(&edit - edits_->data());
    }
    /// The last edit takes its place in the list.
    void erase(const std::string& name) {
        const std::size_t row = rows_.extract(name).mapped();
        if (row + 1 < edits_->size()) {
            (*edits_)[row] = std::move(edits_->back());
            rows_[(*edits_)[row].name] = row;
        }
        edits_->pop_back();
    }

private:
    std::vector<Edit>* edits_;
    std::unordered_map<std::string, std::size_t> rows_;
};

} // namespace populace::world
