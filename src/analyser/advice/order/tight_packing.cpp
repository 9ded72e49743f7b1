// The least padding that some fields can have: branch and bound over their shapes.
//
// Sorting by alignment is not enough. The fields may start in a superclass's tail, and a size need not be a
// multiple of its alignment (an `aligned` char, a Swift Int? of 9 bytes). The search tries first the shape
// that adds no padding, which nearly always meets the lower bound at once; otherwise it backtracks.
#include <llvm/ADT/DenseMap.h>

#include <algorithm>

#include "advice/order/shapes.h"
#include "sizing/alignment.h"

namespace ivarfit::advice {
namespace {

class TightPacker {
 public:
  TightPacker(const Shapes& shapes, std::span<const std::size_t> block, std::uint64_t position,
              std::uint64_t size_step)
      : shapes_(shapes),
        size_step_(size_step),
        left_(shapes.count()),
        unpadded_end_(shapes.or_origin(position)) {
    std::uint64_t end = position;
    for (const std::size_t field : block) {
      ++left_[shapes.of(field)];
      unpadded_end_ += shapes.width(field);
      end = shapes.end_of(field, end);
    }
    best_end_ = sizing::align_up(shapes.or_origin(end), size_step);
    field_count_ = block.size();
    work_left_ = 200'000 + block.size() * shapes.count();
    // The first field goes no earlier than this, whatever the slide.
    floor_ = end_with(least_padding(shapes.or_origin(position)));
    if (floor_ < best_end_) search(position, 0, 0);
  }

  /// Empty if the present order is the best.
  [[nodiscard]] std::span<const std::uint32_t> best_shapes() const { return best_; }
  [[nodiscard]] bool finished() const { return work_left_ != 0 || best_end_ <= floor_; }

 private:
  [[nodiscard]] std::uint64_t end_with(std::uint64_t padding) const {
    return sizing::align_up(unpadded_end_ + padding, size_step_);
  }

  /// Before each field of some alignment is a gap, which only fields of less alignment can fill.
  [[nodiscard]] std::uint64_t least_padding(std::uint64_t position) const {
    std::uint64_t least = 0;
    std::uint64_t tried = 0;
    for (std::size_t level = 0; level < left_.size(); ++level) {
      const std::uint64_t alignment = shapes_.alignment(level);
      if (left_[level] == 0 || std::exchange(tried, alignment) == alignment) continue;
      std::uint64_t gaps = -position & (alignment - 1);
      std::uint64_t last_gap = 0;
      std::uint64_t filling = 0;
      for (std::size_t shape = 0; shape < left_.size(); ++shape) {
        if (left_[shape] == 0) continue;
        if (shapes_.alignment(shape) < alignment) {
          filling += left_[shape] * (shapes_.stride(shape) & (alignment - 1));
        } else {
          const std::uint64_t gap = -shapes_.stride(shape) & (alignment - 1);
          gaps += left_[shape] * gap;
          last_gap = std::max(last_gap, gap);
        }
      }
      least = std::max(least, gaps - std::min(gaps, last_gap + filling));
    }
    return least;
  }

  /// `position` is right only as far as its remainder; `placed` is the key of the shapes in `path_`.
  void search(std::uint64_t position, std::uint64_t padding, std::uint64_t placed) {
    if (path_.size() == field_count_) {
      best_end_ = end_with(padding);
      best_ = path_;
      return;
    }
    llvm::SmallVector<std::pair<std::uint64_t, std::uint32_t>, 8> choices;
    for (std::uint32_t shape = 0; shape < left_.size(); ++shape) {
      if (left_[shape] != 0) choices.emplace_back(shapes_.start_of(shape, position), shape);
    }
    std::ranges::sort(choices);
    for (const auto& [start, shape] : choices) {
      if (best_end_ <= floor_ || work_left_ == 0) return;
      --work_left_;
      const std::uint64_t more_padding = padding + start - shapes_.or_origin(position);
      const std::uint64_t end = start + shapes_.stride(shape);
      const std::uint64_t more_placed = placed + key_of_shape(shape);
      --left_[shape];
      if (end_with(more_padding + least_padding(end)) < best_end_ && is_new(more_placed, more_padding)) {
        path_.push_back(shape);
        search(end, more_padding, more_placed);
        path_.pop_back();
      }
      ++left_[shape];
    }
  }

  /// The same shapes with no less padding end no earlier, and so lead to nothing better.
  bool is_new(std::uint64_t placed, std::uint64_t padding) {
    const auto [entry, inserted] = least_seen_.try_emplace(placed >> 1, padding);
    return inserted || padding < std::exchange(entry->second, std::min(entry->second, padding));
  }

  const Shapes& shapes_;
  std::uint64_t size_step_;
  llvm::SmallVector<std::uint64_t, 8> left_;
  std::uint64_t unpadded_end_;
  std::uint64_t best_end_;
  std::uint64_t floor_;
  std::size_t field_count_;
  std::size_t work_left_;
  llvm::SmallVector<std::uint32_t, 32> path_;
  llvm::SmallVector<std::uint32_t, 32> best_;
  llvm::SmallDenseMap<std::uint64_t, std::uint64_t, 32> least_seen_;
};

}  // namespace

bool pack_tightly(const Shapes& shapes, std::span<std::size_t> block, std::uint64_t position,
                  std::uint64_t size_step) {
  const TightPacker packer(shapes, block, position, size_step);
  auto next = block.begin();
  for (const std::uint32_t shape : packer.best_shapes()) {
    const auto found =
        std::find_if(next, block.end(), [&](std::size_t field) { return shapes.of(field) == shape; });
    std::rotate(next, found, found + 1);
    ++next;
  }
  return packer.finished();
}

}  // namespace ivarfit::advice
