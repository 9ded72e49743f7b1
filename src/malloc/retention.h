#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ivarfit::nano {

/// Decides how much free memory stays resident. What a whole period did not need goes back to the system, and
/// so does anything over an allowance. The allowance grows for a program that takes back what it just lost.
class Retention {
 public:
  static constexpr std::size_t base_allowance = std::size_t{32} << 20;
  static constexpr std::uint64_t period_milliseconds = 1000;

  void note_fresh_memory(std::size_t size) {
    const std::size_t regretted = std::min(size, recently_purged_);
    recently_purged_ -= regretted;
    extra_allowance_ += regretted;
  }

  /// The program has said that memory matters more than speed.
  void note_pressure() { extra_allowance_ = recently_purged_ = 0; }

  /// The bytes to purge now, of `retained`. Called whenever that changes.
  std::size_t excess(std::size_t retained, std::size_t in_use, std::uint64_t now) {
    least_retained_ = std::min(least_retained_, retained);
    if (now - period_start_ >= period_milliseconds) {
      const std::size_t idle = least_retained_;
      extra_allowance_ -= std::min(extra_allowance_, idle);
      recently_purged_ /= 2;
      least_retained_ = retained - idle;
      period_start_ = now;
      if (idle != 0) return idle;
    }
    const std::size_t allowance = base_allowance + extra_allowance_ + in_use / 8;
    if (retained <= allowance) return 0;
    // Go well below the line, or each later free would make a system call.
    const std::size_t over = retained - allowance + base_allowance / 8;
    recently_purged_ += over;
    return over;
  }

 private:
  std::size_t extra_allowance_ = 0;
  std::size_t recently_purged_ = 0;
  std::size_t least_retained_ = 0;
  std::uint64_t period_start_ = 0;
};

}  // namespace ivarfit::nano
