#include "layout/spans.h"

#include <algorithm>

#include "layout/chains.h"
#include "layout/cost.h"
#include "layout/placement.h"

namespace ivarfit {
namespace {

class SpanList {
 public:
  explicit SpanList(std::uint64_t start) : end_(start) {}

  void fill_to(std::uint64_t offset, Span::Role role, Atom owner = {}) {
    if (offset <= end_) return;
    spans_.push_back({.role = role, .offset = end_, .size = offset - end_, .inherited_from = owner});
    end_ = offset;
  }

  void add_fields(const Type& type, Atom owner, bool slide_costs = false) {
    for (const Field* field : fields_by_offset(type)) {
      const std::uint64_t offset = type.offset_of(*field);
      if (offset > end_ && field->extent() != 0) {
        fill_to(offset, Span::Role::hole, owner);
        spans_.back().left_by_slide = slide_costs;
      }
      slide_costs = false;
      spans_.push_back({Span::Role::field, offset, field->extent(), field, owner});
      if (field->extent() != 0) end_ = std::max(end_, offset + field->extent());
    }
  }

  std::vector<Span> take() { return std::move(spans_); }

 private:
  std::vector<Span> spans_;
  std::uint64_t end_;
};

}  // namespace

std::vector<const Field*> fields_by_offset(const Type& type) {
  std::vector<const Field*> fields;
  fields.reserve(type.fields.size());
  for (const Field& field : type.fields) {
    if (!field.is_spacer()) fields.push_back(&field);
  }
  if (!std::ranges::is_sorted(fields, {}, &Field::offset))
    std::ranges::stable_sort(fields, {}, &Field::offset);
  return fields;
}

std::vector<Span> own_spans(const Type& type) {
  SpanList spans(type.compiled.instance_start + type.resolved.slide);
  spans.add_fields(type, {});
  if (!type.is_class()) spans.fill_to(type.compiled.instance_size, Span::Role::tail_padding);
  return spans.take();
}

std::vector<Span> spans_of(const Type& type, const Report& report) {
  const std::optional<Cost> cost = cost_of(type, report);
  if (!cost) return own_spans(type);

  std::vector<const Type*> chain{&type};
  while (const Type* superclass = report.superclass_of(*chain.back())) chain.push_back(superclass);
  std::ranges::reverse(chain);

  SpanList spans(0);
  const Type& top = *chain.front();
  const bool under_root = root_class_size(top.as_class.superclass, report.target) == top.resolved.inherited;
  spans.fill_to(top.resolved.inherited, under_root ? Span::Role::header : Span::Role::opaque_base,
                top.as_class.superclass);
  for (const Type* link : chain) {
    const Atom owner = link == &type ? Atom() : link->name;
    spans.add_fields(*link, owner, bytes_lost_to_slide(*link, report.target) != 0);
    if (link != &type) spans.fill_to(*link->resolved.unaligned_size, Span::Role::hole, owner);
  }
  spans.fill_to(cost->malloc_size - cost->slack, Span::Role::tail_padding);
  spans.fill_to(cost->malloc_size, Span::Role::slack);
  std::vector<Span> all = spans.take();
  if (type.resolved.range) all.front().estimated = true;
  return all;
}

std::uint64_t bytes_lost_to_slide(const Type& type, Target target) {
  if (type.resolved.slide == 0 || !is_replayable(type, target)) return 0;
  Placer placer(target, type.packing, false, type.resolved.inherited);
  for (Field ivar : type.fields) placer.place(ivar);
  return *type.resolved.unaligned_size - std::min(placer.end(), *type.resolved.unaligned_size);
}

}  // namespace ivarfit
