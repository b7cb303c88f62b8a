// Tests each edit with the loader, and compares each file with the disk before it is written.
#include "editor/workspace.hpp"

#include "common/failure.hpp"
#include "editor/folder.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <list>
#include <map>

namespace populace::editor {
namespace {

constexpr std::size_t most_steps = 500;

std::optional<std::string> on_disk(const std::string& path) {
    return tools::is_taken(path) ? std::optional(tools::read_file(path, 64, "use a smaller map")) : std::nullopt;
}

std::map<std::string, std::string> bytes_by_name(const tools::Setup& setup) {
    std::map<std::string, std::string> files;
    for (const tools::File& file : setup.files) {
        files[file.name] = file.bytes;
    }
    for (const std::vector<tools::File>& pack : setup.packs) {
        for (const tools::File& file : pack) {
            files[file.name] = file.bytes;
        }
    }
    return files;
}

/// Makes the change from `from` to `to` in `now`, which is `from` with other changes. Returns nothing unless `now`
/// still has the lines that the change touches, and one on each side, exactly once.
std::optional<std::string> replay(const std::string& from, const std::string& to, std::string now) {
    const auto same_start = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
    std::size_t same_end = 0;
    while (same_start + same_end < std::min(from.size(), to.size()) &&
           from[from.size() - 1 - same_end] == to[to.size() - 1 - same_end]) {
        ++same_end;
    }
    std::size_t begin = std::min(line_start(from, same_start), same_start);
    if (begin > line_start(from, 0)) {
        begin = line_start(from, begin - 1);
    }
    const std::size_t end = next_line(from, next_line(from, from.size() - same_end));
    const std::string lines = from.substr(begin, end - begin);
    const std::size_t at = now.find(lines);
    if (at == std::string::npos || now.find(lines, at + 1) != std::string::npos) {
        return std::nullopt;
    }
    // Keys that were added under a new header would be left under the one before it.
    const bool ended_file = end == from.size();
    if (ended_file && skip_blanks(now, at + lines.size()) < now.size() &&
        now[skip_blanks(now, at + lines.size())] != '[') {
        return std::nullopt;
    }
    return now.replace(at, lines.size(), to, begin, to.size() - (from.size() - end) - begin);
}

} // namespace

Workspace::Workspace(std::function<tools::Setup()> read, std::string world)
    : read_(std::move(read)), world_(std::move(world)) {}

WorldFiles Workspace::read() const { return {setup_after({}), world_}; }

tools::Setup Workspace::setup_after(const std::vector<Change>& changes) const {
    tools::Setup setup = read_();
    setup.save.reset();
    for (const Change& change : changes) {
        const auto is_changed = [&change](const tools::File& file) { return file.name == change.path; };
        const auto pack =
            std::ranges::find_if(setup.packs, [&](const auto& each) { return std::ranges::any_of(each, is_changed); });
        std::vector<tools::File>* files = pack != setup.packs.end() ? &*pack : &setup.files;
        if (pack == setup.packs.end() && std::filesystem::path(change.path).parent_path() == patch_folder(world_)) {
            const bool has_patches = !setup.packs.empty() && setup.packs[0][0].name.starts_with(patch_folder(world_));
            files = has_patches ? setup.packs.data() : &*setup.packs.emplace(setup.packs.begin());
        }
        std::erase_if(*files, is_changed);
        if (change.after) {
            files->push_back({change.path, *change.after});
        }
        std::erase_if(setup.packs, [](const auto& each) { return each.empty(); });
    }
    if (setup.files.empty()) {
        setup.files = {first_file(world_)};
    }
    return setup;
}

void Workspace::write(const std::vector<Change>& changes) const {
    // Every file is written out before any is put in place, so that a full disk or a read-only file changes none.
    std::list<tools::Output> outputs;
    for (const Change& change : changes) {
        if (change.after) {
            std::error_code ignored;
            std::filesystem::create_directory(std::filesystem::path(change.path).parent_path(), ignored);
            outputs.emplace_back(change.path).write(*change.after);
            outputs.back().close();
        }
    }
    for (const Change& change : changes) {
        if (on_disk(change.path) != change.before) {
            throw tools::Failure(fmt::format("{} changed just now, outside the editor. Try again.", change.path));
        }
    }
    for (tools::Output& output : outputs) {
        output.commit();
    }
    for (const Change& change : changes) {
        const std::filesystem::path path = change.path;
        std::error_code error;
        if (!change.after && !std::filesystem::remove(path, error)) {
            throw tools::Failure(fmt::format("{}: cannot remove it ({})", change.path, error.message()));
        }
        // The folder of patches goes with its last file.
        if (!change.after && path.parent_path() == patch_folder(world_)) {
            std::filesystem::remove(path.parent_path(), error);
        }
    }
}

std::vector<std::string> Workspace::edit(const std::string& label, const Edit& change) {
    if (is_built_in(world_)) {
        throw tools::Failure(
            fmt::format("A built-in world has no files to edit. Copy it first: populace new DIR --from {}", world_));
    }
    const bool is_first = is_empty_folder(world_);
    const tools::Setup before = setup_after({});
    WorldFiles files(before, world_);
    change(files);
    const tools::Setup after = files.setup();
    const std::map<std::string, std::string> old = bytes_by_name(before);
    Step step{label, {}};
    std::vector<std::string> names;
    for (const auto& [path, bytes] : bytes_by_name(after)) {
        const auto found = old.find(path);
        if (found == old.end() || found->second != bytes) {
            const bool is_new = found == old.end() || (is_first && path == first_file(world_).name);
            step.changes.push_back({path, is_new ? std::nullopt : std::optional(found->second), bytes});
            names.push_back(path);
        }
    }
    if (!names.empty()) {
        const tools::Simulation trial(after);
        write(step.changes);
        if (done_.size() == most_steps) {
            done_.erase(done_.begin());
        }
        done_.push_back(std::move(step));
        undone_.clear();
    }
    return names;
}

void Workspace::reverse(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) {
        return;
    }
    Step step{from.back().label, {}};
    for (const Change& change : from.back().changes) {
        const std::optional<std::string> now = on_disk(change.path);
        std::optional<std::string> wanted = change.before;
        if (now != change.after) {
            wanted = now && change.before && change.after ? replay(*change.after, *change.before, *now) : std::nullopt;
            if (!wanted) {
                throw tools::Failure(fmt::format(
                    R"({} has been changed outside the editor where "{}" changed it, and that change would be lost.)",
                    change.path, step.label));
            }
        }
        step.changes.push_back({change.path, now, wanted});
    }
    const tools::Simulation trial(setup_after(step.changes));
    write(step.changes);
    from.pop_back();
    to.push_back(std::move(step));
}

void Workspace::undo() { reverse(done_, undone_); }

void Workspace::redo() { reverse(undone_, done_); }

} // namespace populace::editor
