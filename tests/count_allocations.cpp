#include "failing_new.hpp"
#include "support.hpp"

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <malloc.h>
#include <new>

namespace {

std::atomic<std::size_t>& counter() {
    static std::atomic<std::size_t> count;
    return count;
}

std::atomic<std::size_t>& aligned_counter() {
    static std::atomic<std::size_t> count;
    return count;
}

std::atomic<std::size_t>& in_use() {
    static std::atomic<std::size_t> bytes;
    return bytes;
}

std::atomic<std::size_t>& doomed() {
    static std::atomic<std::size_t> number;
    return number;
}

void release(void* block) {
    in_use() -= malloc_usable_size(block);
    std::free(block);
}

void* allocate(std::size_t size, std::size_t alignment) {
    // The size is exact, so that a sanitizer sees a write just past it.
    void* block = nullptr;
    if (++counter() == doomed() || posix_memalign(&block, std::max(alignment, sizeof(block)), size) != 0) {
        throw std::bad_alloc();
    }
    in_use() += malloc_usable_size(block);
    return block;
}

} // namespace

std::size_t populace::testing::allocations() { return counter(); }

std::size_t populace::testing::aligned_allocations() { return aligned_counter(); }

std::size_t populace::testing::bytes_in_use() { return in_use(); }

void populace::testing::fail_allocation(std::size_t number) { doomed() = number; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the standard library's names are reserved
void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++aligned_counter();
    return allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return allocate(size, alignof(std::max_align_t));
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { release(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
