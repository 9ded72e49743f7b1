#include "report/page/drawing.h"

#include <algorithm>
#include <array>
#include <utility>

#include "layout/cost.h"
#include "layout/estimate.h"
#include "layout/system/system_classes.h"
#include "report/words/swift_words.h"

namespace ivarfit::report {
namespace {

bool holds_pointer(const Field& field) {
  if (field.swift.holding != Holding::value) return true;
  if (field.shape.form != Form::other)
    return field.shape.form == Form::pointer || field.shape.form == Form::object;
  // Older saved reports have only the spelling.
  return field.type.ends_with('*') || field.type == "id";
}

std::uint64_t tag_bytes_of(const Type& type) {
  return type.as_value.tag.place == TagPlace::bytes ? type.as_value.tag.bytes : 0;
}

std::string_view look_of(const Span& span, const Type& type) {
  constexpr std::array<std::string_view, 6> looks{"value", "inherited", "inherited",
                                                  "hole",  "padding",   "slack"};
  if (span.estimated) return "system";
  if (span.field == nullptr) return looks.at(static_cast<std::size_t>(span.role));
  const Field& field = *span.field;
  if (field.unsized) return "unknown";
  if (field.is_base_or_vtable()) return "inherited";
  if (tag_bytes_of(type) != 0 && &field == &type.fields.back()) return "tag";
  if (field.bits || field.value == Value::boolean) return "flag";
  return holds_pointer(field) ? "pointer" : "value";
}

std::string size_of_system_class(const Type& type, const Report& report) {
  const SizeRange& range = *type.resolved.range;
  const std::uint64_t size = range.system_class_size;
  const std::uint64_t margin =
      system_class_size(range.system_class, report.target, estimate_of(type, report)->os_version)
          .value_or(SystemClassSize{})
          .plus_or_minus;
  if (margin == 0) return fmt::format("estimated at {}", bytes(size));
  return fmt::format("estimated at {}, from {} to {}", bytes(size), size - std::min(size, margin),
                     size + margin);
}

Drawing::Piece piece_of(const Span& span, const Type& type, const Report& report) {
  Drawing::Piece piece{
      look_of(span, type), span.offset * 8, span.size * 8, {}, label_of(span, report.target)};
  if (span.estimated) {
    piece.label.name = std::exchange(piece.label.type, "");
    piece.label.remark = size_of_system_class(type, report);
  }
  if (span.field != nullptr) piece.field = span.field->name;
  if (span.field != nullptr && span.field->unsized) {
    piece.bits.reset();
    piece.label.size = "size unknown";
  } else if (span.field != nullptr && span.field->bits) {
    *piece.first_bit += span.field->bits->first;
    piece.bits = span.field->bits->width;
  } else {
    piece.label.size = bytes(span.size);
  }
  return piece;
}

/// A field of unknown size has a placeholder's, so neither the gaps around it nor later offsets are facts.
void unplace_after_unknown(std::vector<Drawing::Piece>& pieces) {
  const auto is_gap = [](const Drawing::Piece& piece) {
    return piece.look == "hole" || piece.look == "padding";
  };
  auto first = std::ranges::find_if(pieces, [](const Drawing::Piece& piece) { return !piece.bits; });
  if (first == pieces.end()) return;
  if (first != pieces.begin() && is_gap(*(first - 1))) --first;
  for (auto piece = first; piece != pieces.end(); ++piece) {
    piece->first_bit.reset();
    piece->label.offset = "?";
  }
  pieces.erase(std::remove_if(first, pieces.end(), is_gap), pieces.end());
}

std::vector<Drawing::Base> unplaced_bases_of(const Type& type, const Report& report) {
  std::vector<Drawing::Base> bases;
  const Atom base = type.resolved.unknown_base;
  if (type.resolved.range) {
    bases.push_back({"system", type.resolved.range->system_class, size_of_system_class(type, report)});
  } else if (!base.empty()) {
    bases.push_back({"unknown", base, "size unknown"});
  }
  const Type* superclass = report.superclass_of(type);
  if (superclass != nullptr && superclass->name != base) {
    const bool is_sized = !base.empty() && superclass->certainty() != Certainty::unknown;
    bases.push_back(
        {"inherited", superclass->name,
         is_sized ? fmt::format("{} over {}", bytes(superclass->resolved.bytes_over_base), base) : ""});
  }
  return bases;
}

std::vector<Drawing::Edge> edges_of(const Type& type, const Cost& cost, const Report& report) {
  if (type.is_swift_value())
    return {{type.stride(), fmt::format("stride {}: the next in an array starts here", type.stride())}};
  std::vector<Drawing::Edge> edges;
  if (const std::uint64_t below = sizing::previous_bucket(cost.request, report.size_rule()); below != 0)
    edges.push_back({below, fmt::format("the {}-byte bucket ends", below)});
  edges.push_back({cost.malloc_size, fmt::format("its {}-byte bucket ends", cost.malloc_size)});
  return edges;
}

std::vector<Drawing::Stretch> stretches_of(const Type& type, std::uint64_t payload) {
  const std::uint64_t size = type.compiled.instance_size;
  const std::uint64_t tag = std::min(size, tag_bytes_of(type));
  const std::uint64_t unused = size - tag - std::min(payload, size - tag);
  std::vector<Drawing::Stretch> stretches{{"value", payload, bytes(payload)}};
  if (type.resolved.unaligned_size) {
    stretches.insert(stretches.end(), {{"unused", unused, fmt::format("{} unused", unused)},
                                       {"tag", tag, "tag"},
                                       {"padding", type.stride() - size, "tail padding"}});
  } else {
    stretches.push_back({"unknown", std::max<std::uint64_t>(size - std::min(size, payload), 1), "?"});
  }
  std::erase_if(stretches, [](const Drawing::Stretch& stretch) { return stretch.bytes == 0; });
  return stretches;
}

std::vector<Drawing::Case> drawn_cases_of(const Type& type, const Report& report) {
  std::vector<Drawing::Case> cases;
  for (CaseLabel& label : case_labels_of(type, report))
    cases.push_back({std::move(label.declaration), std::move(label.remark), stretches_of(type, 0)});
  // The labels of the cases that have a payload come first, in their order.
  auto drawn = cases.begin();
  for (const EnumCase& each : type.as_value.cases) {
    if (each.payload.empty()) continue;
    (drawn++)->stretches = each.unsized ? std::vector<Drawing::Stretch>{{"unknown", 1, "size unknown"}}
                                        : stretches_of(type, each.size);
  }
  return cases;
}

}  // namespace

Drawing drawing_of(const Type& type, const Report& report, bool with_inherited) {
  Drawing drawing{.cases = drawn_cases_of(type, report)};
  for (const Span& span : spans_of(type, report)) {
    if (with_inherited || span.inherited_from.empty()) drawing.pieces.push_back(piece_of(span, type, report));
  }
  unplace_after_unknown(drawing.pieces);
  if (const std::optional<Cost> cost = cost_of(type, report)) {
    drawing.edges = edges_of(type, *cost, report);
  } else {
    drawing.bases = unplaced_bases_of(type, report);
  }
  return drawing;
}

}  // namespace ivarfit::report
