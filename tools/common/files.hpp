// Reading files within a size limit, and writing them atomically.
#pragma once

#include "common/ending.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <vector>

namespace populace::tools {

struct File {
    std::string name;
    std::string bytes;
};

/// Reads a whole file, or throws Failure. If the file is larger than `most_mib`, the message gives `mend` as advice.
std::string read_file(const std::string& path, std::size_t most_mib, std::string_view mend);
/// Returns whether the entry is a .toml file that is not hidden.
bool is_world_file(const std::filesystem::directory_entry& entry);
/// Reads the .toml files directly in a folder, sorted by name. Hidden files are skipped.
std::vector<File> read_folder(const std::string& path);
/// Returns whether two paths lead to the same regular file, or would once that file exists.
bool same_file(const std::string& a, const std::string& b);
/// Returns whether anything exists at the path, even a dangling link.
bool is_taken(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const;
};

/// An output file that appears whole at `commit`, or not at all. Output follows links, keeps the mode of a file that it
/// replaces, and throws Failure for a read-only file. Devices and pipes are written directly.
class Output {
public:
    explicit Output(std::string path);
    Output(const Output&) = delete;
    Output(Output&&) = delete;
    Output& operator=(const Output&) = delete;
    Output& operator=(Output&&) = delete;
    ~Output() = default;

    void write(std::string_view bytes);
    /// Flushes the file to disk. Close every output before committing any, so that a full disk leaves all the old
    /// files.
    void close();
    void commit();

private:
    [[noreturn]] void fail() const;
    void open_draft();
    /// Returns the status of the file to be replaced, if there is one. Throws Failure if that file is read-only.
    std::optional<struct stat> replaced() const;

    std::string path_;
    std::string target_;
    std::optional<Provisional> draft_;
    std::unique_ptr<std::FILE, CloseFile> file_; ///< A draft stays open, and so locked, until it is renamed.
    bool closed_ = false;
};

/// Writes either all of the files or none, and creates the folder if it is missing.
void write_folder(const std::string& path, const std::vector<File>& files);

} // namespace populace::tools
