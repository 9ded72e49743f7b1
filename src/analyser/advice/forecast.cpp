// A change reaches a subclass in two ways. The superclass's real end moves, which changes the slide. And if
// the subclass's compiler can see a changed ivar, it starts the subclass elsewhere, which can make it larger
// even though the superclass shrank.
//
// What that compiler sees is not recorded, only where it started. So every possible view of the chain is laid
// out, before and after; those that give today's start are kept, and the worst of them counts.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>

#include "advice/family.h"
#include "advice/ivar_lists.h"
#include "layout/placement.h"
#include "sizing/slide.h"

namespace ivarfit::advice {
namespace {

/// Where some file's compiler believes a class to end.
struct View {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
  /// The one file that can have this view, or empty for any.
  Atom file;

  bool operator==(const View&) const = default;
};

/// Empty if there are too many to follow.
using Views = llvm::SmallVector<View, 4>;

/// How much of a class a file's compiler sees. Each includes those before it.
enum class Sight : std::uint8_t { interface, shared_extensions, all_extensions, everything };

bool includes(Sight sight, Sight other) { return sight >= other; }

Sight sight_needed(const Field& ivar, const Type& owner) {
  if (ivar.origin == Origin::interface) return Sight::interface;
  if (ivar.origin != Origin::extension) return Sight::everything;
  return ivar.location.file == owner.image ? Sight::all_extensions : Sight::shared_extensions;
}

std::uint64_t visible_end(const Type& type, Sight sight, std::uint64_t start, Target target) {
  Placer placer(target, type.packing, false, start);
  for (const Field& ivar : type.fields) {
    if (!includes(sight, sight_needed(ivar, type))) continue;
    Field placed = ivar;
    placer.place(placed);
  }
  return placer.end();
}

class Forecaster {
 public:
  Forecaster(const Family& family, const Type& type, const Type& changed, bool relocated)
      : family_(family), target_(family.report().target), type_(type), relocated_(relocated) {
    forecast_.effects.push_back({&type, family.size(type), *changed.resolved.unaligned_size});
    if (family.subclasses(type).empty()) return;
    const Views views = has_ivar_lists(type) ? extend(views_above(type), type, changed) : Views{};
    descend(type, views, *changed.resolved.unaligned_size, changed.compiled.instance_size);
  }

  Forecast take() { return std::move(forecast_); }

 private:
  [[nodiscard]] Views views_above(const Type& type) const {
    const Type* superclass = family_.superclass(type);
    if (superclass != nullptr && has_ivar_lists(*superclass))
      return extend(views_above(*superclass), *superclass, *superclass);
    const std::uint64_t start = family_.starts(type).last;
    return {{start, start}};
  }

  [[nodiscard]] Views extend(const Views& above, const Type& before, const Type& after) const {
    constexpr std::size_t most_views = 64;
    const bool shares_ivars = std::ranges::any_of(before.fields, [&](const Field& ivar) {
      return sight_needed(ivar, before) == Sight::shared_extensions;
    });
    Views views;
    for (const View& view : above) {
      const bool own_file = family_.shares_file(before) && (view.file.empty() || view.file == before.image);
      for (const Sight sight :
           {Sight::interface, Sight::shared_extensions, Sight::all_extensions, Sight::everything}) {
        const bool is_private = includes(sight, Sight::all_extensions);
        if (is_private ? !own_file : sight == Sight::shared_extensions && !shares_ivars) continue;
        const View extended{visible_end(before, sight, view.before, target_),
                            visible_end(after, sight, view.after, target_),
                            is_private ? before.image : view.file};
        const View shared{extended.before, extended.after};
        if (!llvm::is_contained(views, extended) && !llvm::is_contained(views, shared))
          views.push_back(extended);
      }
    }
    return views.size() <= most_views ? views : Views{};
  }

  /// Where the subclass's compiler may start after the change: nothing, if just where it does today.
  [[nodiscard]] llvm::SmallVector<StartRange, 2> new_starts(const Type& subclass, const Views& views,
                                                            std::uint64_t inherited,
                                                            std::uint64_t compiled_end) const {
    const Compiled& compiled = subclass.compiled;
    const std::uint64_t period = std::min<std::uint64_t>(largest_slide_alignment(subclass.fields), inherited);
    const StartRange anywhere{inherited - period + 1, inherited};
    if (!has_ivar_lists(subclass)) {
      if (relocated_ ? compiled.instance_start <= target_.word_size()
                     : compiled.instance_start <= type_.compiled.instance_start) {
        return {};
      }
      // Swift sees every stored property of a Swift superclass.
      const bool sees_all = subclass.kind == Kind::swift_class && type_.kind == Kind::swift_class;
      return {sees_all ? StartRange{compiled_end, compiled_end} : anywhere};
    }
    if (relocated_) {
      if (subclass.image != type_.image) return {};
      return {anywhere};
    }
    llvm::SmallVector<StartRange, 2> starts;
    for (const View& view : views) {
      if (view.before == *compiled.visible_base && (view.file.empty() || view.file == subclass.image))
        starts.push_back({view.after, view.after});
    }
    if (starts.empty()) return {anywhere};
    const auto is_as_today = [&](StartRange start) { return start.first == *compiled.visible_base; };
    if (std::ranges::all_of(starts, is_as_today)) starts.clear();
    return starts;
  }

  void descend(const Type& superclass, const Views& views, std::uint64_t inherited,
               std::uint64_t compiled_end) {
    for (const Type* subclass : family_.subclasses(superclass)) {
      const Compiled& compiled = subclass->compiled;
      const auto starts = new_starts(*subclass, views, inherited, compiled_end);
      const bool is_known = subclass->certainty() != Certainty::unknown;
      if (!starts.empty() && !(is_known && is_replayable(*subclass, target_))) {
        forecast_.unchecked.push_back(subclass);
        continue;
      }
      // Starting where it does today, a subclass can only slide less far.
      if (!is_known) continue;
      std::uint64_t size = 0;
      for (const StartRange start : starts)
        size = std::max(size, worst_size(*subclass, target_, start, inherited));
      if (starts.empty()) {
        size = compiled.instance_size + sizing::ivar_slide(compiled.instance_start, inherited,
                                                           largest_slide_alignment(subclass->fields));
      }
      if (size != family_.size(*subclass))
        forecast_.effects.push_back({subclass, family_.size(*subclass), size});
      if (family_.subclasses(*subclass).empty()) continue;
      descend(*subclass, extend(views, *subclass, *subclass), size,
              starts.empty() ? compiled.instance_size : worst_size(*subclass, target_, starts.front(), 0));
    }
  }

  const Family& family_;
  Target target_;
  const Type& type_;
  bool relocated_;
  Forecast forecast_;
};

}  // namespace

Forecast Family::forecast(const Type& type, const Type& changed, bool relocated) const {
  return Forecaster(*this, type, changed, relocated).take();
}

}  // namespace ivarfit::advice
