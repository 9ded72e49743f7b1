#include "report/json_reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <bit>

#include "layout/error.h"
#include "report/json_writer.h"

namespace ivarfit::report {
namespace {

llvm::StringRef without_bom(llvm::StringRef text) {
  text.consume_front("\xef\xbb\xbf");
  return text;
}

/// One JSON object, whose accessors throw with the path to what is wrong.
class Node {
 public:
  Node(const llvm::json::Value& value, std::string path)
      : object_(value.getAsObject()), path_(std::move(path)) {
    if (object_ == nullptr) throw Error("{}: expected an object", path_);
  }

  [[nodiscard]] bool has(llvm::StringRef key) const { return find(key) != nullptr; }

  [[nodiscard]] std::string_view text(llvm::StringRef key) const {
    const llvm::json::Value* value = find(key);
    if (value == nullptr) return {};
    if (const auto string = value->getAsString()) return *string;
    refuse(key, "a string");
  }

  template <typename Number = std::uint64_t>
  [[nodiscard]] Number number(llvm::StringRef key) const {
    // Sums of sizes, in bits, must not overflow.
    constexpr auto largest = std::min<std::uint64_t>(std::numeric_limits<Number>::max(), 1ULL << 48);
    const llvm::json::Value* value = find(key);
    if (value == nullptr) return 0;
    const std::optional<std::uint64_t> whole = value->getAsUINT64();
    if (!whole || *whole > largest) refuse(key, fmt::format("a whole number up to {}", largest));
    return static_cast<Number>(*whole);
  }

  [[nodiscard]] std::uint32_t alignment(llvm::StringRef key, std::uint32_t absent = 0) const {
    if (!has(key)) return absent;
    const auto value = number<std::uint32_t>(key);
    if (!std::has_single_bit(value)) refuse(key, "a power of two");
    return value;
  }

  [[nodiscard]] bool flag(llvm::StringRef key) const { return object_->getBoolean(key).value_or(false); }

  /// An absent key gives the first name.
  template <typename Enum, std::size_t Count>
  [[nodiscard]] Enum choice(llvm::StringRef key, const std::array<std::string_view, Count>& names) const {
    if (!has(key)) return {};
    const auto* found = std::ranges::find(names, text(key));
    if (found == names.end())
      refuse(key, "one of " + llvm::join(std::vector<llvm::StringRef>(names.begin(), names.end()), ", "));
    return static_cast<Enum>(found - names.begin());
  }

  [[nodiscard]] Node child(llvm::StringRef key) const {
    if (!has(key)) refuse(key, "an object");
    return {*find(key), fmt::format("{}.{}", path_, key.str())};
  }

  [[nodiscard]] std::vector<Node> children(llvm::StringRef key) const {
    std::vector<Node> nodes;
    for (const llvm::json::Value& value : array(key))
      nodes.emplace_back(value, fmt::format("{}.{}[{}]", path_, key.str(), nodes.size()));
    return nodes;
  }

  [[nodiscard]] std::vector<std::string> texts(llvm::StringRef key) const {
    std::vector<std::string> strings;
    for (const llvm::json::Value& value : array(key)) {
      if (!value.getAsString()) refuse(key, "an array of strings");
      strings.push_back(value.getAsString()->str());
    }
    return strings;
  }

  [[nodiscard]] const llvm::json::Object& object() const { return *object_; }

  [[noreturn]] void refuse(llvm::StringRef key, std::string_view expected) const {
    throw Error("{}.{}: expected {}", path_, key.str(), expected);
  }

 private:
  [[nodiscard]] const llvm::json::Value* find(llvm::StringRef key) const {
    const llvm::json::Value* value = object_->get(key);
    return value != nullptr && value->kind() != llvm::json::Value::Null ? value : nullptr;
  }

  [[nodiscard]] llvm::ArrayRef<llvm::json::Value> array(llvm::StringRef key) const {
    if (!has(key)) return {};
    const llvm::json::Array* values = find(key)->getAsArray();
    if (values == nullptr) refuse(key, "an array");
    return {values->data(), values->size()};
  }

  const llvm::json::Object* object_;
  std::string path_;
};

Location read_location(const Node& node) {
  return {node.text("file"), node.number<std::uint32_t>("line"), node.number<std::uint32_t>("column")};
}

std::vector<Field> read_fields(const Node& type, std::uint64_t slide);

Field read_field(const Node& node, std::uint64_t slide) {
  if (!node.has("offset") || node.number("offset") < slide)
    node.refuse("offset", "a number no less than the slide");
  Field field{.name = node.text("name"),
              .type = node.text("type"),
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
              .location = read_location(node)};
  if (node.has("bit_width")) {
    field.bits = {static_cast<std::uint16_t>(node.number("bit_offset") % 8),
                  node.number<std::uint16_t>("bit_width")};
  }
  if (node.has("record")) {
    const Node record = node.child("record");
    field.record = std::make_shared<const Type>(Type{.name = record.text("name"),
                                                     .kind = record.choice<Kind>("kind", kind_names),
                                                     .compiled = {.instance_size = record.number("size")},
                                                     .fields = read_fields(record, 0)});
  }
  return field;
}

std::vector<Field> read_fields(const Node& type, std::uint64_t slide) {
  std::vector<Field> fields;
  for (const Node& node : type.children("fields")) fields.push_back(read_field(node, slide));
  for (const Node& node : type.children("unnamed_bit_fields")) {
    const auto index =
        static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(node.number("index"), fields.size()));
    fields.insert(fields.begin() + index, read_field(node, slide));
  }
  return fields;
}

std::vector<Doubt> read_doubts(const Node& type) {
  std::vector<Doubt> doubts;
  for (const Node& node : type.children("own_doubts")) {
    doubts.push_back({node.choice<Certainty>("certainty", certainty_names), std::string(node.text("reason")),
                      std::string(node.text("remedy"))});
  }
  const auto level = type.choice<Certainty>("certainty", certainty_names);
  if (level != Certainty::exact && !type.has("own_doubts"))
    doubts.push_back({level, llvm::join(type.texts("reasons"), "; "), ""});
  return doubts;
}

Type read_type(const Node& node) {
  if (node.text("name").empty()) node.refuse("name", "a name");
  if (!node.has("kind")) node.refuse("kind", "a kind");
  Type type{
      .name = node.text("name"),
      .runtime_name = node.text("runtime_name"),
      .kind = node.choice<Kind>("kind", kind_names),
      .superclass = node.text("superclass"),
      .location = read_location(node),
      .image = node.text("image"),
      .superclass_file = node.text("superclass_file"),
      .compiled = {.instance_size = node.number("size")},
      .alignment = node.alignment("alignment", 1),
      .packing = {node.flag("packed"), node.alignment("pragma_pack"), node.alignment("requested_alignment")},
      .fields = read_fields(node, node.number("slide")),
      .doubts = read_doubts(node),
      .notes = node.texts("notes"),
      .interface_only = node.flag("interface_only")};
  if (type.is_class()) {
    const Node compiled = node.child("compiled");
    type.compiled = {compiled.number("instance_start"), compiled.number("instance_size")};
    if (type.compiled.instance_start > type.compiled.instance_size)
      compiled.refuse("instance_start", "at most instance_size");
    if (node.has("visible_base")) type.compiled.visible_base = node.number("visible_base");
  }
  return type;
}

}  // namespace

bool looks_like_json(std::string_view text) { return without_bom(text).ltrim().starts_with("{"); }

bool is_saved_report(std::string_view text) {
  const llvm::StringRef all = text;
  return looks_like_json(text) && all.contains("\"schema\"") && all.contains("\"allocator\"") &&
         all.contains("\"types\"");
}

Report read_json(std::string_view text, std::string_view name) {
  llvm::Expected<llvm::json::Value> document = llvm::json::parse(without_bom(text));
  if (!document) throw Error("{}: not valid JSON: {}", name, llvm::toString(document.takeError()));
  const Node root(*document, fmt::format("{}: report", name));
  if (!root.has("schema") || !root.has("types"))
    throw Error("{}: not an ivarfit report: it has no \"schema\" and \"types\"", name);
  if (root.number("schema") != json_schema) {
    throw Error("{}: the report has schema {}, and this ivarfit reads schema {}", name, root.number("schema"),
                json_schema);
  }

  Report report{
      .target = {root.choice<Arch>("arch", arch_names), root.choice<Platform>("platform", platform_names)},
      .notes = root.texts("notes"),
      .problems = root.texts("problems")};
  if (root.has("allocator")) report.allocator = parse_allocator(root.text("allocator"));
  for (const Node& node : root.children("types")) report.types.push_back(read_type(node));
  for (const Node& node : root.children("superclasses"))
    report.types.emplace_back(read_type(node)).listed = false;
  if (root.has("bases")) {
    const Node bases = root.child("bases");
    for (const auto& base : bases.object()) report.bases[base.first.str()] = bases.number(base.first);
  }
  for (const Node& node : root.children("inactive")) {
    report.inactive.push_back({node.text("name"), read_location(node), std::string(node.text("condition"))});
  }
  return report;
}

}  // namespace ivarfit::report
