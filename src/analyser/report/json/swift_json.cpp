#include "report/json/swift_json.h"

#include "layout/rules/swift.h"
#include "report/json/json_output.h"

namespace ivarfit::report {
namespace {

void put_names(llvm::json::OStream& json, llvm::StringRef key, const std::vector<Atom>& names) {
  if (names.empty()) return;
  json.attributeArray(key, [&] {
    for (const Atom name : names) json.value(json_text(name));
  });
}

void put_case(JsonLine& json, const EnumCase& each) {
  put_text(json, "name", each.name);
  put_if_set(json, "payload", each.payload);
  json.attribute("size", each.size);
  if (!each.payload.empty()) json.attribute("alignment", each.alignment);
  put_if_set(json, "extra_inhabitants", each.extra_inhabitants);
  put_if_set(json, "unsized", each.unsized);
  put_if_set(json, "indirect", each.indirect);
  if (each.boxed_size) json.attribute("boxed_size", *each.boxed_size);
  put_location(json, each.location);
}

void put_enum(llvm::json::OStream& json, const ValueFacts& value) {
  put_text(json, "tag", name_of(value.tag.place));
  put_if_set(json, "tag_bytes", value.tag.bytes);
  if (value.size_if_indirect) json.attribute("size_if_indirect", *value.size_if_indirect);
  json.attributeArray("cases", [&] {
    for (const EnumCase& each : value.cases) put_line(json, [&](JsonLine& line) { put_case(line, each); });
  });
}

}  // namespace

void put_swift_field(JsonLine& json, const SwiftField& field) {
  put_if_set(json, "declaration", field.declaration);
  if (field.holding != Holding::value) put_text(json, "holding", name_of(field.holding));
  if (field.wrapped_size) json.attribute("wrapped_size", *field.wrapped_size);
  put_if_set(json, "extra_inhabitants", field.extra_inhabitants);
}

void put_swift_type(llvm::json::OStream& json, const Type& type, const Report& report) {
  if (type.swift.name.empty()) return;
  json.attribute("swift_name", json_text(type.swift.name));
  put_if_set(json, "actor", type.swift.is_actor);
  put_names(json, "generic_parameters", type.swift.parameters);
  put_names(json, "depends_on", type.swift.depends_on);
  if (type.certainty() == Certainty::unknown) json.attribute("at_least", type.compiled.instance_size);
  if (!type.is_swift_value()) return;

  const bool sized = type.resolved.unaligned_size.has_value();
  json.attribute("stride", sized ? std::optional(type.stride()) : std::nullopt);
  if (const std::optional<std::uint64_t> box = box_malloc_size(type, report))
    json.attribute("box_malloc_size", *box);
  if (sized) json.attribute("extra_inhabitants", type.as_value.extra_inhabitants);
  put_if_set(json, "pinned", type.as_value.pinned);
  if (type.kind == Kind::swift_enum) put_enum(json, type.as_value);
}

}  // namespace ivarfit::report
