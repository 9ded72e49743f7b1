#pragma once

#include <array>
#include <cstdint>

#include "malloc/fast_path.h"
#include "runtime/objects/isa.h"

// The allocator overwrites a freed object's isa. So that releasing the object again can still be reported
// with its class, each thread remembers the last few objects that it freed.
namespace ivarfit::runtime {

struct FreedObject {
  id object;
  Class cls;
};

/// Small, because a library loaded by dlopen gets little static thread-local space.
inline constinit thread_local std::array<FreedObject, 32> recently_freed{};

inline FreedObject& freed_record_for(id object) {
  return recently_freed[reinterpret_cast<std::uintptr_t>(object) / 16 % recently_freed.size()];
}

[[gnu::always_inline]] inline void free_object(id object, Class cls) {
  freed_record_for(object) = {object, cls};
  nano::deallocate(object);
}

/// Stops the program if the object has been freed and its memory not yet reused. A freed object seems to have
/// a raw isa, so only those need the check. `fault` is "over-release", say.
void check_not_freed(id object, const char* fault);

}  // namespace ivarfit::runtime
