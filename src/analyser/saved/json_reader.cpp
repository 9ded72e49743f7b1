#include "saved/json_reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

#include "saved/first_release.h"
#include "saved/json_document.h"
#include "saved/json_node.h"
#include "saved/schema.h"
#include "saved/swift_keys.h"
#include "support/error.h"

namespace ivarfit::saved {
namespace {

Code read_code(const Node& node) { return {Atom(node.text("code"))}; }

/// The sentences under `key`, each with what stands at its index under `details_key`.
std::vector<Remark> read_remarks(const Node& owner, llvm::StringRef key, llvm::StringRef details_key) {
  const std::vector<Node> details = owner.children(details_key);
  std::vector<Remark> remarks;
  for (std::string& text : owner.texts(key)) {
    Remark remark{.text = std::move(text)};
    if (remarks.size() < details.size()) {
      const Node& detail = details[remarks.size()];
      remark.code = read_code(detail);
      remark.location = read_location(detail);
      remark.cause = detail.text("cause");
    }
    remarks.push_back(std::move(remark));
  }
  return remarks;
}

Type read_layout(const Node& node, Kind kind);

Field read_field(const Node& node, std::uint64_t slide) {
  if (!node.has("offset")) node.refuse("offset", "a number");
  if (node.number("offset") < slide) node.refuse("offset", "a number no less than the slide");
  Field field{.name = node.text("name"),
              .type = node.text("type"),
              .shape = {node.choice<Form>("form", form_names), node.has("elements"),
                        node.number<std::uint32_t>("elements")},
              .offset = node.number("offset") - slide,
              .size = node.number("size"),
              .alignment = node.alignment("alignment", 1),
              .natural_alignment = node.alignment("natural_alignment"),
              .requested_alignment = node.alignment("requested_alignment"),
              .stored_alignment = node.alignment("stored_alignment"),
              .origin = node.choice<Origin>("origin", origin_names),
              .value = node.choice<Value>("holds", value_names),
              .narrowest_size = node.number<std::uint8_t>("narrowest_size"),
              .packed = node.flag("packed"),
              .atomic = node.flag("atomic"),
              .unsized = node.flag("unsized"),
              .location = read_location(node),
              .swift = read_swift_field(node)};
  if (node.has("bit_width")) {
    field.bits = {static_cast<std::uint16_t>(node.number("bit_offset") % 8),
                  node.number<std::uint16_t>("bit_width")};
  }
  if (node.has("record")) {
    const Node record = node.child("record");
    const Kind kind = record.choice<Kind>("kind", kind_names);
    if (is_class(kind)) record.refuse("kind", "struct or union");
    field.record = std::make_shared<const Type>(read_layout(record, kind));
  }
  return field;
}

std::vector<Field> read_fields(const Node& type, std::uint64_t slide) {
  std::vector<Field> fields;
  for (const Node& node : type.children("fields")) fields.push_back(read_field(node, slide));
  if (!type.has("unnamed_bit_fields")) return fields;

  std::vector<Field> all;
  auto named = fields.begin();
  for (const Node& node : type.children("unnamed_bit_fields")) {
    while (all.size() < node.number("index") && named != fields.end()) all.push_back(std::move(*named++));
    all.push_back(read_field(node, slide));
  }
  std::move(named, fields.end(), std::back_inserter(all));
  return all;
}

std::vector<Doubt> read_doubts(const Node& type) {
  std::vector<Doubt> doubts;
  for (const Node& node : type.children("own_doubts")) {
    doubts.push_back({node.choice<Certainty>("certainty", certainty_names), read_code(node),
                      std::string(node.text("reason")), std::string(node.text("remedy")), read_location(node),
                      std::string(node.text("cause"))});
  }
  const auto level = type.choice<Certainty>("certainty", certainty_names);
  if (level != Certainty::exact && !type.has("own_doubts"))
    doubts.push_back({level, {}, llvm::join(type.texts("reasons"), "; "), ""});
  return doubts;
}

/// A report with only the core keys has no "slide", but its first ivar has moved by just that much.
std::uint64_t read_slide(const Node& type, const Compiled& compiled) {
  if (type.has("slide") || !type.has("size")) return type.number("slide");
  std::optional<std::uint64_t> first;
  for (const Node& field : type.children("fields")) {
    if (field.number("size") != 0) first = std::min(first.value_or(UINT64_MAX), field.number("offset"));
  }
  return first > compiled.instance_start ? *first - compiled.instance_start : 0;
}

Compiled read_compiled_class(const Node& type) {
  const Node node = type.child("compiled");
  for (const char* key : {"instance_start", "instance_size"}) {
    if (!node.has(key)) node.refuse(key, "a number");
  }
  Compiled compiled{node.number("instance_start"), node.number("instance_size")};
  if (type.has("visible_base")) compiled.visible_base = type.number("visible_base");
  return compiled;
}

Type read_layout(const Node& node, Kind kind) {
  Type type{
      .name = node.text("name"),
      .kind = kind,
      .provenance = node.choice<Provenance>("read_from", provenance_names),
      .location = read_location(node),
      .image = node.text("image"),
      .owner = {node.text("module"), node.text("target"), node.flag("test")},
      .packing = {node.flag("packed"), node.alignment("pragma_pack"), node.alignment("requested_alignment")},
      .doubts = read_doubts(node),
      .notes = read_remarks(node, "notes", "note_details"),
      .as_class = {node.text("superclass"), node.text("superclass_file"), node.text("runtime_name"),
                   node.flag("interface_only")},
      .as_value = {node.alignment("alignment", 1)}};
  read_swift_keys(node, type);
  if (type.is_class()) {
    type.compiled = read_compiled_class(node);
    type.fields = read_fields(node, read_slide(node, type.compiled));
    if (type.compiled.instance_start > type.compiled.instance_size && type.certainty() != Certainty::unknown)
      node.refuse("compiled.instance_start", "at most instance_size");
    return type;
  }
  if (!node.has("size") && !node.has("compiled_size") && type.certainty() != Certainty::unknown)
    node.refuse("size", "a number");
  type.compiled.instance_size = node.number(node.has("size") ? "size" : "compiled_size");
  type.fields = read_fields(node, 0);
  if (!node.has("alignment")) {
    for (const Field& field : type.fields)
      type.as_value.alignment = std::max(type.as_value.alignment, field.alignment);
  }
  return type;
}

void read_types(const JsonDocument& document, const Node& root, llvm::StringRef key,
                std::vector<Type>& types) {
  std::size_t index = 0;
  FirstRelease first_release;
  for (const llvm::json::Value& stand_in : root.array(key)) {
    const llvm::json::Value value = document.expand(stand_in);
    const Node node(value, &root, key, index++);
    if (node.text("name").empty()) node.refuse("name", "a name");
    if (!node.has("kind")) node.refuse("kind", "a kind");
    types.push_back(read_layout(node, node.choice<Kind>("kind", kind_names)));
    if (!node.has("read_from")) first_release.add_missing_facts(types.back());
    types.back().listed = key == "types" && !node.flag("unlisted");
  }
}

Report read_report(const JsonDocument& document) {
  const Node root(document.outline());
  if (!root.has("schema") || !root.has("types"))
    throw Error("not a report of `ivarfit list` or `show`: it has no \"schema\" and \"types\"");
  if (root.number("schema") != json_schema) {
    throw Error("the report has schema {}, and this ivarfit reads schema {}", root.number("schema"),
                json_schema);
  }

  Report report{
      .target = {root.choice<Arch>("arch", arch_names), root.choice<Platform>("platform", platform_names)},
      .notes = read_remarks(root, "notes", "note_details"),
      .problems = read_remarks(root, "problems", "problem_details")};
  if (root.has("os_version")) report.target.os_version = root.number<std::uint8_t>("os_version");
  if (root.has("allocator")) report.allocator = parse_allocator(root.text("allocator"));
  read_types(document, root, "types", report.types);
  read_types(document, root, "superclasses", report.types);
  if (root.has("bases")) {
    const Node bases = root.child("bases");
    for (const auto& base : bases.object()) report.bases[base.first.str()] = bases.number(base.first);
  }
  for (const Node& node : root.children("builds")) {
    report.builds.push_back({std::string(node.text("project")), std::string(node.text("target")),
                             std::string(node.text("configuration")),
                             node.choice<Platform>("platform", platform_names),
                             std::string(node.text("deployment_target")), node.number("files")});
  }
  for (const Node& node : root.children("inactive")) {
    report.inactive.push_back({node.text("name"), read_location(node), std::string(node.text("condition"))});
  }
  return report;
}

}  // namespace

bool looks_like_json(std::string_view text) {
  // Byte-order marks, and the zero bytes of UTF-16, may come first.
  return llvm::StringRef(text)
             .take_front(256)
             .ltrim({" \t\r\n\xef\xbb\xbf\xff\xfe\0", 10})
             .starts_with("{") &&
         !text.starts_with('\0');
}

bool is_saved_report(std::string_view text) {
  const llvm::StringRef all = text;
  return looks_like_json(text) && all.contains("\"schema\"") && all.contains("\"allocator\"") &&
         all.contains("\"types\"");
}

Report read_json(std::string_view text, std::string_view name) {
  Report report;
  if (const auto failure = failure_of([&] { report = read_report(JsonDocument(text)); }))
    throw Error("{}: {}", name, *failure);
  return report;
}

}  // namespace ivarfit::saved
