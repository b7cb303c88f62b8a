#include "core/memory.hpp"

#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace populace {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

std::align_val_t alignment_for(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page ? huge_page : cache_line};
}

} // namespace

void* allocate_table(std::size_t bytes) {
    void* block = ::operator new(bytes, alignment_for(bytes));
#if defined(__linux__)
    if (bytes >= huge_page) {
        madvise(block, bytes, MADV_HUGEPAGE);
    }
#endif
    return block;
}

void free_table(void* block, std::size_t bytes) noexcept { ::operator delete(block, alignment_for(bytes)); }

} // namespace populace
