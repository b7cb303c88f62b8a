// Allocates the memory of the library's tables, from the game's allocator if it has given one and otherwise from
// `operator new`. On Linux, the library's own blocks of 2 MiB or more ask for huge pages, which speed up scattered
// reads.

#include "core/memory.hpp"

#include <new>
#include <utility>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace populace::inline core {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

std::size_t alignment_for(std::size_t bytes) { return bytes >= huge_page ? huge_page : cache_line; }

/// Returns this thread's current allocator, which `MemoryScope` sets. Null means `operator new`.
const Memory*& memory_in_scope() {
    thread_local const Memory* memory = nullptr;
    return memory;
}

} // namespace

MemoryScope::MemoryScope(const Memory* memory) : outer_(std::exchange(memory_in_scope(), memory)) {}

MemoryScope::~MemoryScope() { memory_in_scope() = outer_; }

const Memory* MemoryScope::present() { return memory_in_scope(); }

void* allocate_table(const Memory* memory, std::size_t bytes) {
    if (memory != nullptr) {
        void* block = memory->allocate(memory->context, bytes, cache_line);
        return block != nullptr ? block : throw std::bad_alloc();
    }
    void* block = ::operator new (bytes, std::align_val_t{alignment_for(bytes)});
#if defined(__linux__)
    if (bytes >= huge_page) {
        madvise(block, bytes, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void keep_pages_small([[maybe_unused]] const Memory* memory, [[maybe_unused]] void* block,
                      [[maybe_unused]] std::size_t bytes) noexcept {
#if defined(__linux__)
    if (memory == nullptr && bytes >= huge_page) {
        madvise(block, bytes, MADV_NOHUGEPAGE);
    }
#endif
}

void free_table(const Memory* memory, void* block, std::size_t bytes) noexcept {
    // Withdraw the request for huge pages, since the heap may hand the same pages to something else.
    keep_pages_small(memory, block, bytes);
    if (memory != nullptr) {
        memory->deallocate(memory->context, block, bytes);
    } else {
        ::operator delete (block, std::align_val_t{alignment_for(bytes)});
    }
}

} // namespace populace::inline core
