#include "saved/swift_keys.h"

namespace ivarfit::saved {
namespace {

std::optional<std::uint64_t> number_if_any(const Node& node, llvm::StringRef key) {
  return node.has(key) ? std::optional(node.number(key)) : std::nullopt;
}

std::vector<Atom> atoms_of(const std::vector<std::string>& texts) { return {texts.begin(), texts.end()}; }

EnumCase read_case(const Node& node) {
  return {.name = node.text("name"),
          .payload = node.text("payload"),
          .size = node.number("size"),
          .alignment = node.alignment("alignment", 1),
          .extra_inhabitants = node.number<std::uint32_t>("extra_inhabitants"),
          .unsized = node.flag("unsized"),
          .indirect = node.flag("indirect"),
          .boxed_size = number_if_any(node, "boxed_size"),
          .location = read_location(node)};
}

}  // namespace

SwiftField read_swift_field(const Node& field) {
  return {.declaration = field.text("declaration"),
          .wrapped_size = number_if_any(field, "wrapped_size"),
          .extra_inhabitants = field.number<std::uint32_t>("extra_inhabitants"),
          .holding = field.choice<Holding>("holding", holding_names)};
}

void read_swift_keys(const Node& node, Type& type) {
  if (!node.has("swift_name") && !type.is_swift_value()) return;
  type.swift = {.name = node.has("swift_name") ? Atom(node.text("swift_name")) : type.name,
                .is_actor = node.flag("actor"),
                .parameters = atoms_of(node.texts("generic_parameters")),
                .depends_on = atoms_of(node.texts("depends_on"))};
  ValueFacts& value = type.as_value;
  value.extra_inhabitants = node.number<std::uint32_t>("extra_inhabitants");
  value.pinned = node.flag("pinned");
  value.tag = {node.choice<TagPlace>("tag", tag_place_names), node.number<std::uint32_t>("tag_bytes")};
  value.size_if_indirect = number_if_any(node, "size_if_indirect");
  for (const Node& each : node.children("cases")) value.cases.push_back(read_case(each));
}

}  // namespace ivarfit::saved
