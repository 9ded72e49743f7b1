#include "swift/describe/instances.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include "support/wording.h"
#include "swift/describe/properties.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift {
namespace {

std::vector<std::string> spellings_of(std::span<const TypeRef> types) {
  std::vector<std::string> spellings;
  for (const TypeRef type : types) spellings.push_back(spelling_of(type));
  return spellings;
}

/// Each doubt is told of the first member that has it.
Doubt doubt_at_member(const Doubt* cause, const Anatomy& anatomy) {
  Doubt doubt = *cause;
  const auto blame = [&](std::string_view member, const Location& location) {
    if (member.empty()) return doubt;
    if (doubt.cause.empty()) doubt.cause = doubt.reason;
    doubt.reason = fmt::format("in {}, {}", member, doubt.reason);
    if (doubt.location.file.empty()) doubt.location = location;
    return doubt;
  };
  for (const PlacedField& field : anatomy.fields) {
    if (field.property == nullptr || !llvm::is_contained(field.layout->doubts, cause)) continue;
    const bool is_own = llvm::is_contained(field.property->doubts, doubt);
    return blame(is_own ? "" : written_name(*field.property), field.property->location);
  }
  for (const PlacedCase& each : anatomy.cases) {
    if (each.layout != nullptr && !each.declared->name.empty() &&
        llvm::is_contained(each.layout->doubts, cause))
      return blame(fmt::format("case {}", each.declared->name), each.declared->location);
  }
  return doubt;
}

void add_doubts(Type& type, const Anatomy& anatomy) {
  if (!anatomy.whole.depends_on.empty()) {
    const std::vector<std::string> parameters = spellings_of(anatomy.whole.depends_on);
    type.swift.depends_on.assign(parameters.begin(), parameters.end());
    type.add_doubt({Certainty::unknown, codes::swift_generic, "its size depends on " + series_of(parameters),
                    "give a generic type its arguments, as in --type 'Box<Int>'"});
  }
  for (const Doubt* doubt : anatomy.whole.doubts) type.add_doubt(doubt_at_member(doubt, anatomy));
}

/// Where the compiler's offsets are known and a field's size is not, it is given all the room that it has.
void fit_to_stored_offsets(Type& type) {
  std::uint64_t end = type.compiled.instance_size;
  for (Field& field : llvm::reverse(type.fields)) {
    field.offset = std::min(field.offset, end);
    if (field.unsized || field.offset + field.size > end) {
      field.unsized = true;
      field.size = end - field.offset;
      field.alignment = 1;
    }
    end = field.offset;
  }
}

/// An enum's bytes are two fields, so that every view can draw them.
void add_enum_fields(Type& type, const Anatomy& anatomy) {
  const std::uint64_t tag_bytes = anatomy.adds_up ? anatomy.tag.bytes : 0;
  const std::uint64_t area = anatomy.whole.size - tag_bytes;
  const std::vector<EnumCase>& cases = type.as_value.cases;
  if (area > 0 || !anatomy.whole.is_sized()) {
    const auto largest = std::ranges::max_element(cases, {}, &EnumCase::size);
    const bool explains = largest != cases.end() && anatomy.adds_up && !largest->payload.empty();
    type.fields.push_back({.name = explains ? "payload" : "value",
                           .type = explains && !largest->indirect ? largest->payload : Atom("bytes"),
                           .size = area,
                           .alignment = anatomy.whole.alignment,
                           .unsized = !anatomy.whole.is_sized()});
  }
  if (tag_bytes > 0) {
    type.fields.push_back({.name = "tag",
                           .type = fmt::format("UInt{}", tag_bytes * 8),
                           .shape = {Form::unsigned_integer},
                           .offset = area,
                           .size = tag_bytes,
                           .alignment = area == 0 ? anatomy.whole.alignment : 1});
  }
}

EnumCase describe_case(const PlacedCase& placed, Engine& engine) {
  EnumCase result{.name = placed.declared->name, .location = placed.declared->location};
  if (placed.payload == nullptr) return result;
  const Layout& payload = engine.layout_of(placed.payload);
  result.payload = spelling_of(placed.payload);
  result.size = placed.layout->size;
  result.alignment = placed.layout->alignment;
  result.extra_inhabitants = placed.layout->extra_inhabitants;
  result.unsized = !placed.layout->is_sized();
  result.indirect = placed.declared->indirect;
  if (result.indirect && payload.is_sized()) result.boxed_size = payload.size;
  return result;
}

/// Advice works on the model alone, which has no spare bits, so this one question is answered ahead.
std::optional<std::uint64_t> size_with_largest_indirect(const Instance& instance, const Type& type,
                                                        Engine& engine) {
  const std::vector<EnumCase>& cases = type.as_value.cases;
  if (cases.empty() || type.certainty() == Certainty::unknown) return std::nullopt;
  const EnumCase& largest = *std::ranges::max_element(cases, {}, &EnumCase::size);
  if (largest.size <= largest.alignment) return std::nullopt;
  std::vector<Case> changed = instance.declaration->cases;
  for (const auto [each, described] : llvm::zip(changed, cases))
    each.indirect |= described.size == largest.size;
  const Layout layout = engine.layout_with(instance, changed);
  return layout.is_sized() ? std::optional(layout.size) : std::nullopt;
}

void fill_from(Type& type, const Anatomy& anatomy, Engine& engine) {
  const Layout& whole = anatomy.whole;
  type.compiled.instance_size = whole.size;
  type.fields.reserve(anatomy.fields.size());
  for (const PlacedField& field : anatomy.fields) type.fields.push_back(describe_field(field, engine));
  if (whole.is_sized() && !anatomy.adds_up) fit_to_stored_offsets(type);
  add_doubts(type, anatomy);
  if (type.is_class()) {
    const auto first = std::ranges::find_if(type.fields, [](const Field& field) { return field.size > 0; });
    type.compiled.instance_start = first != type.fields.end() ? first->offset : whole.size;
    type.compiled.visible_base = anatomy.start;
    return;
  }
  type.as_value = {.alignment = whole.alignment,
                   .extra_inhabitants = whole.extra_inhabitants,
                   .pinned = !whole.movable,
                   .tag = anatomy.adds_up ? anatomy.tag : Tag{}};
  if (type.kind != Kind::swift_enum) return;
  for (const PlacedCase& each : anatomy.cases) type.as_value.cases.push_back(describe_case(each, engine));
  add_enum_fields(type, anatomy);
}

Kind kind_in_model(DeclKind kind) {
  if (is_reference(kind)) return Kind::swift_class;
  return kind == DeclKind::enumeration ? Kind::swift_enum : Kind::swift_struct;
}

}  // namespace

std::string name_with_arguments(const Instance& instance) {
  return fmt::format("{}<{}>", display_name(instance.declaration->name),
                     fmt::join(spellings_of(instance.arguments), ", "));
}

Type describe_instance(const Instance& instance, Engine& engine) {
  const Declaration& declaration = *instance.declaration;
  const Atom name = display_name(declaration.name);
  Type type{
      .name = is_reference(declaration.kind) && !declaration.objc_name.empty() ? declaration.objc_name : name,
      .kind = kind_in_model(declaration.kind),
      .provenance = declaration.from_source ? Provenance::source : Provenance::binary,
      .location = declaration.location,
      .image = declaration.image,
      .packing = {.requested_alignment = declaration.requested_alignment},
      .listed = declaration.listed,
      .swift = {.name = name, .is_actor = declaration.kind == DeclKind::actor}};
  if (type.is_class() && declaration.runtime_name != type.name)
    type.as_class.runtime_name = declaration.runtime_name;
  for (const TypeRef argument : instance.arguments) {
    if (argument->node == Node::parameter) type.swift.parameters.emplace_back(spelling_of(argument));
  }
  const Anatomy anatomy = engine.anatomy_of(instance);
  fill_from(type, anatomy, engine);
  if (anatomy.adds_up) type.as_value.size_if_indirect = size_with_largest_indirect(instance, type, engine);
  return type;
}

Type describe_structural(TypeRef type, Engine& engine) {
  Type result{.name = spelling_of(type), .kind = Kind::swift_struct};
  result.swift.name = result.name;
  if (type->node == Node::tuple) {
    fill_from(result, engine.anatomy_of_tuple(type), engine);
    for (const auto [index, field] : llvm::enumerate(result.fields))
      field.name = type->labels.empty() || type->labels[index].empty() ? Atom(fmt::format(".{}", index))
                                                                       : type->labels[index];
    return result;
  }
  const Layout& layout = engine.layout_of(type);
  fill_from(result, {.whole = layout, .fields = {{.type = type, .layout = &layout}}}, engine);
  result.fields.front().name = "value";
  return result;
}

}  // namespace ivarfit::swift
