// Compresses checkpoints, and chooses which to give up when their memory is full.
#include "viewer/checkpoints.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <zstd.h>

namespace populace::viewer {
namespace {

/// Compressing more bytes than this would take a noticeable part of a frame.
constexpr std::size_t most_packed_at_once = 1U << 20U;
/// With no more saves than this, the gaps between them are long enough, and the oldest is dropped instead.
constexpr std::size_t fewest_thinned = 8;

std::size_t size_or_throw(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
        throw tools::Failure(std::string("a checkpoint cannot be packed or unpacked: ") + ZSTD_getErrorName(result));
    }
    return result;
}

std::string compressed(const std::string& bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(size_or_throw(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1)));
    packed.shrink_to_fit();
    return packed;
}

std::size_t bytes_of_files(const tools::Setup& setup) {
    std::size_t bytes = 0;
    const auto add = [&bytes](const tools::File& file) { bytes += file.bytes.size(); };
    std::ranges::for_each(setup.files, add);
    for (const std::vector<tools::File>& pack : setup.packs) {
        std::ranges::for_each(pack, add);
    }
    return bytes;
}

} // namespace

Packed::Packed(std::string bytes) : full_size_(bytes.size()) {
    const bool is_large = full_size_ > most_packed_at_once;
    // The future keeps the lambda, so the lambda gives up the bytes once it has read them.
    packed_ = std::async(is_large ? std::launch::async : std::launch::deferred, [own = std::move(bytes)]() mutable {
        const std::string taken = std::move(own);
        return compressed(taken);
    });
    if (!is_large) {
        packed_.wait();
    }
}

std::size_t Packed::size() const {
    const bool is_done = !empty() && packed_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return is_done ? packed_.get().size() : full_size_;
}

std::string Packed::unpack() const {
    std::string bytes(full_size_, '\0');
    if (!empty()) {
        size_or_throw(ZSTD_decompress(bytes.data(), bytes.size(), packed_.get().data(), packed_.get().size()));
    }
    return bytes;
}

tools::Setup Checkpoint::setup() const {
    tools::Setup loaded = *files;
    loaded.save = {"a checkpoint", save.unpack()};
    return loaded;
}

void Checkpoints::add(Checkpoint checkpoint) {
    all_.push_back(std::move(checkpoint));
    while (all_.size() > 1 && (all_.front().save.empty() || bytes() > budget_)) {
        if (all_.front().save.empty() || !thin()) {
            drop_oldest();
        }
    }
}

bool Checkpoints::thin() {
    std::vector<std::size_t> saves;
    std::size_t inputs = 0;
    for (std::size_t i = 0; i < all_.size(); ++i) {
        inputs += all_[i].inputs.size();
        if (!all_[i].save.empty()) {
            saves.push_back(i);
        }
    }
    const double now = all_.back().time;
    if (saves.size() <= fewest_thinned || inputs > budget_ / 2 || all_[saves[1]].time < now - (7 * tools::day)) {
        return false;
    }
    // The save to go is the one that leaves the shortest gap for its age, so gaps grow as they get older.
    Checkpoint* least_missed = nullptr;
    double least = 0;
    for (std::size_t i = 1; i + 1 < saves.size(); ++i) {
        Checkpoint& each = all_[saves[i]];
        const double missed = (all_[saves[i + 1]].time - all_[saves[i - 1]].time) / (now - each.time + tools::hour);
        if (!is_edit(saves[i]) && (least_missed == nullptr || missed < least)) {
            least_missed = &each;
            least = missed;
        }
    }
    if (least_missed != nullptr) {
        least_missed->save = {};
        least_missed->history = {};
    }
    return least_missed != nullptr;
}

void Checkpoints::drop_oldest() {
    const Packed inputs = all_.front().inputs;
    all_.pop_front();
    if (on_drop) {
        on_drop(inputs);
    }
}

void Checkpoints::clear() {
    while (!all_.empty()) {
        drop_oldest();
    }
}

void Checkpoints::end_at(std::size_t index, std::string inputs) {
    all_.resize(index + 1);
    all_.back().inputs = Packed(std::move(inputs));
}

std::size_t Checkpoints::bytes() const {
    std::size_t total = 0;
    for (std::size_t i = 0; i < all_.size(); ++i) {
        total += sizeof(Checkpoint) + all_[i].save.size() + all_[i].history.size() + all_[i].inputs.size();
        total += i == 0 || is_edit(i) ? bytes_of_files(*all_[i].files) : 0;
    }
    return total;
}

std::size_t Checkpoints::last_at(double time) const {
    const auto after = std::ranges::upper_bound(all_, time, {}, &Checkpoint::time) - all_.begin();
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - 1, 0));
}

std::size_t Checkpoints::last_save_at(double time) const {
    std::size_t index = last_at(time);
    while (index > 0 && all_[index].save.empty()) {
        --index;
    }
    return index;
}

Excerpt Checkpoints::excerpt(std::size_t first) const {
    Excerpt part{{all_[first]}, all_[first].time};
    for (std::size_t i = first + 1; i < all_.size(); ++i) {
        part.ends = all_[i].time;
        if (is_edit(i) || i + 1 == all_.size()) {
            break;
        }
        part.checkpoints.push_back(all_[i]);
    }
    return part;
}

} // namespace populace::viewer
