#include "report/findings/findings.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "report/json/json_output.h"
#include "report/text/writer.h"

namespace ivarfit::report {
namespace {

struct Rule {
  std::string_view id;
  std::string_view description;
  std::string_view help =
      "`ivarfit advise --type NAME` gives the steps, the saving and what the change costs.";
};

constexpr std::string_view growth_help =
    "`ivarfit show --type NAME` draws its layout, and `ivarfit advise --type NAME` looks for a smaller one. "
    "To accept the size, give the type a budget in .ivarfit.yml.";

constexpr std::array<Rule, 13> finding_rules{{
    {"reorder", "Another order of the fields makes the type smaller."},
    {"declare-ivars",
     "Declaring some properties' ivars, which Clang otherwise sorts, makes the class smaller."},
    {"close-slide", "The runtime's slide leaves a hole that the compiler could fill."},
    {"narrow-enums", "Storing enums in fewer bytes makes the type smaller."},
    {"pack-booleans", "Packing booleans into bits makes the type smaller."},
    {"growth", "Each instance takes more memory than in the old version.", growth_help},
    {"over-budget", "An instance takes more memory than its budget allows.", growth_help},
    {"size-unknown", "The type's size cannot be checked.", "`ivarfit show --type NAME` says what to supply."},
    {"accepted-growth", "The type grew, within its budget or the tolerance.", growth_help},
    {"free-growth", "The type grew within its malloc bucket.", growth_help},
    {"pack-optionals", "Storing optional numbers as plain ones makes the Swift type smaller."},
    {"fit-existential", "Narrower numbers make the struct fit an existential's inline buffer."},
    {"indirect-case", "One large payload sets the enum's size, and could be indirect."},
}};

std::filesystem::path full_path(std::string_view file) {
  std::error_code ignored;
  return std::filesystem::absolute(file, ignored).lexically_normal();
}

std::string uri_path(const std::filesystem::path& path) {
  std::string encoded;
  for (const char character : path.generic_string()) {
    const bool plain = llvm::isAlnum(character) || llvm::StringRef("/-._~").contains(character);
    encoded += plain ? std::string(1, character) : "%" + llvm::toHex(llvm::StringRef(&character, 1));
  }
  return encoded;
}

/// In a SARIF message, brackets make a link.
std::string sarif_text(std::string_view message) {
  std::string escaped;
  for (const char character : message) {
    if (character == '[' || character == ']') escaped += '\\';
    escaped += character;
  }
  return escaped;
}

llvm::json::Object sarif_location(const Finding& finding) {
  using llvm::json::Object;
  Object location{{"logicalLocations",
                   llvm::json::Array{Object{{"name", json_text(finding.type->name)}, {"kind", "type"}}}}};
  if (finding.location.file.empty()) return location;
  const std::filesystem::path path = full_path(finding.location.file);
  const std::filesystem::path relative = path.lexically_relative(full_path("."));
  const bool inside = !relative.empty() && *relative.begin() != "..";
  Object artifact{{"uri", inside ? uri_path(relative) : "file://" + uri_path(path)}};
  if (inside) artifact["uriBaseId"] = "%SRCROOT%";
  Object physical{{"artifactLocation", std::move(artifact)}};
  if (finding.location.line != 0) {
    // Only where a declaration starts is known, so the region is its first character.
    const std::uint32_t line = finding.location.line;
    const std::uint32_t column = std::max(finding.location.column, 1U);
    physical["region"] =
        Object{{"startLine", line}, {"startColumn", column}, {"endLine", line}, {"endColumn", column + 1}};
  }
  location["physicalLocation"] = std::move(physical);
  return location;
}

llvm::json::Object sarif_result(const Finding& finding) {
  using llvm::json::Object;
  return Object{
      {"ruleId", json_text(finding.rule)},
      {"ruleIndex", std::ranges::find(finding_rules, finding.rule, &Rule::id) - finding_rules.begin()},
      {"level", finding.is_warning ? "warning" : "note"},
      {"message", Object{{"text", llvm::json::fixUTF8(sarif_text(finding.message))}}},
      {"locations", llvm::json::Array{sarif_location(finding)}},
      // A finding keeps its identity when lines move.
      {"partialFingerprints", Object{{"ivarfitType/v1", json_text(finding.type->name)}}}};
}

llvm::json::Object sarif_invocation(std::span<const Remark> problems) {
  using llvm::json::Object;
  llvm::json::Array notifications;
  for (const Remark& problem : problems)
    notifications.push_back(Object{
        {"level", "error"}, {"message", Object{{"text", llvm::json::fixUTF8(sarif_text(problem.text))}}}});
  return Object{{"executionSuccessful", problems.empty()},
                {"toolExecutionNotifications", std::move(notifications)}};
}

llvm::json::Object sarif_tool(std::string_view version) {
  using llvm::json::Object;
  llvm::json::Array rules;
  for (const Rule& rule : finding_rules)
    rules.push_back(Object{
        {"id", json_text(rule.id)},
        {"shortDescription", Object{{"text", json_text(rule.description)}}},
        {"fullDescription",
         Object{{"text",
                 fmt::format("{} Sizes are those of Apple's compilers and allocator.", rule.description)}}},
        {"help", Object{{"text", json_text(rule.help)}}}});
  return Object{
      {"driver", Object{{"name", "ivarfit"}, {"version", json_text(version)}, {"rules", std::move(rules)}}}};
}

}  // namespace

Location location_of(const Type& type) {
  return type.location.file.empty() ? Location{type.image} : type.location;
}

void write_xcode(llvm::raw_ostream& out, std::span<const Finding> findings) {
  Writer text(out, false);
  for (const Finding& finding : findings) {
    const Location& at = finding.location;
    const std::string place = at.file.empty() ? ""
                                              : fmt::format("{}:{}:{}: ", full_path(at.file).string(),
                                                            std::max(at.line, 1U), std::max(at.column, 1U));
    text.line(fmt::format("{}{}: {} ({})", place, finding.is_warning ? "warning" : "note", finding.message,
                          finding.rule));
  }
}

void write_sarif(llvm::raw_ostream& out, std::span<const Finding> findings, std::string_view version,
                 std::span<const Remark> problems) {
  using llvm::json::Object;
  llvm::json::OStream json(out, 1);
  json.object([&] {
    json.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json.attribute("version", "2.1.0");
    json.attributeArray("runs", [&] {
      json.object([&] {
        json.attribute("tool", sarif_tool(version));
        json.attribute("originalUriBaseIds",
                       Object{{"%SRCROOT%", Object{{"uri", "file://" + uri_path(full_path(".") / "")}}}});
        json.attribute("invocations", llvm::json::Array{sarif_invocation(problems)});
        json.attributeArray("results", [&] {
          for (const Finding& finding : findings) json.value(sarif_result(finding));
        });
      });
    });
  });
  out << '\n';
}

}  // namespace ivarfit::report
