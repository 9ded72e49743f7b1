#include "advice/family.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "advice/ivar_lists.h"
#include "layout/placement.h"
#include "sizing/slide.h"

namespace ivarfit::advice {

Family::Family(const Report& report) : report_(report), nodes_(report.types.size()) {
  std::vector<const Type*> top_down;
  top_down.reserve(report.types.size());
  for (const Type& type : report.types) {
    (type.resolved.superclass ? nodes_[*type.resolved.superclass].subclasses : top_down).push_back(&type);
  }
  for (std::size_t next = 0; next < top_down.size(); ++next) {
    measure(*top_down[next]);
    llvm::append_range(top_down, subclasses(*top_down[next]));
  }
  for (const Type* type : llvm::reverse(top_down)) {
    if (!type->resolved.superclass) continue;
    std::size_t& height = nodes_[*type->resolved.superclass].height;
    height = std::max(height, node(*type).height + 1);
  }
}

void Family::measure(const Type& type) {
  Node& own = nodes_[index_of(type)];
  const Type* parent = superclass(type);
  own.depth = parent == nullptr ? 0 : node(*parent).depth + 1;
  if (type.resolved.unaligned_size) {
    own.inherited = type.resolved.inherited;
    own.size = *type.resolved.unaligned_size;
  } else {
    const Compiled& compiled = type.compiled;
    own.inherited =
        parent != nullptr ? size(*parent) : compiled.visible_base.value_or(compiled.instance_start);
    own.size = compiled.instance_size + sizing::ivar_slide(compiled.instance_start, own.inherited,
                                                           largest_slide_alignment(type.fields));
  }
  if (!has_ivar_lists(type) || own.depth > longest_chain) return;
  for (; parent != nullptr; parent = superclass(*parent)) {
    if (parent->image == type.image) nodes_[index_of(*parent)].shares_file = true;
  }
}

StartRange Family::starts(const Type& type) const {
  const Compiled& compiled = type.compiled;
  if (compiled.visible_base) return {*compiled.visible_base, *compiled.visible_base};
  const std::uint64_t start = compiled.instance_start;
  const std::uint64_t word = report_.target.word_size();
  if (type.kind != Kind::objc_class || type.fields.empty() || start <= word) return {start, start};
  // A binary holds only the first ivar's offset, which may have been rounded up. The compiler sees no more of
  // a superclass than there is, unless that has shrunk since.
  const std::uint64_t first =
      std::max(word, start + 1 - std::min<std::uint64_t>(start, type.fields.front().alignment));
  return {first, inherited(type) >= first ? std::min(start, inherited(type)) : start};
}

std::uint64_t worst_size(const Type& type, Target target, StartRange starts, std::uint64_t inherited) {
  const std::uint64_t alignment = largest_slide_alignment(type.fields);
  // A damaged binary can claim any alignment.
  constexpr std::uint64_t most_starts = 4096;
  std::uint64_t worst = 0;
  for (std::uint64_t start = starts.first; start <= std::min(starts.last, starts.first + most_starts);
       ++start) {
    Placer placer(target, type.packing, false, start);
    std::uint64_t first_offset = start;
    for (const Field& ivar : type.fields) {
      Field placed = ivar;
      placer.place(placed);
      if (&ivar == &type.fields.front()) first_offset = placed.offset;
    }
    worst = std::max(worst, placer.end() + sizing::ivar_slide(first_offset, inherited, alignment));
  }
  return worst;
}

}  // namespace ivarfit::advice
