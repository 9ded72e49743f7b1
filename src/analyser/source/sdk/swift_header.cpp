#include "source/sdk/swift_header.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "catalog/catalog.h"
#include "source/sdk/sdk_headers.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

/// Empty unless it is one of Swift's own numbers.
std::string_view c_number_for(llvm::StringRef swift_type) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 19> numbers{
      {{"Int", "NSInteger"},
       {"UInt", "NSUInteger"},
       {"Int8", "int8_t"},
       {"UInt8", "uint8_t"},
       {"Int16", "int16_t"},
       {"UInt16", "uint16_t"},
       {"Int32", "int32_t"},
       {"UInt32", "uint32_t"},
       {"Int64", "int64_t"},
       {"UInt64", "uint64_t"},
       {"CInt", "int"},
       {"CUnsignedInt", "unsigned"},
       {"CLong", "long"},
       {"CChar", "char"},
       {"Bool", "BOOL"},
       {"ObjCBool", "BOOL"},
       {"Float", "float"},
       {"Double", "double"},
       {"Selector", "SEL"}}};
  swift_type.consume_front("Swift.");
  const auto* found = llvm::find_if(
      numbers, [swift_type](const auto& row) { return swift_type == llvm::StringRef(row.first); });
  return found != numbers.end() ? found->second : "";
}

/// Only a pointer can be optional in Objective-C, and a collection, a closure or a protocol is one.
bool is_spelled_as_pointer(llvm::StringRef swift_type) {
  return swift_type.find_first_of("?![<&(") != llvm::StringRef::npos || swift_type.starts_with("any ") ||
         swift_type.ends_with(".Type") ||
         is_one_of(swift_type, {"Any", "AnyObject", "AnyClass", "AnyHashable", "OpaquePointer",
                                "UnsafeRawPointer", "UnsafeMutableRawPointer"});
}

/// Only the commonest: a project may give any such name a meaning of its own.
bool is_renamed_from_foundation(std::string_view swift_type) {
  return is_one_of(swift_type, {"String", "Date", "Data", "URL", "URLRequest", "UUID", "Error", "IndexPath",
                                "IndexSet", "Locale", "TimeZone", "TimeInterval"});
}

/// The prelude declares it as a pointer, with a mark for the audit.
constexpr std::string_view untranslated_type = "ivarfit_from_swift";

}  // namespace

bool is_swift_header(std::string_view name) {
  return llvm::StringRef(name).ends_with_insensitive("-Swift.h");
}

SwiftHeader::SwiftHeader(std::vector<ObjcExport> exports, Target target) : target_(target) {
  for (ObjcExport& item : exports) {
    types_by_swift_name_[item.swift_name].insert(item.kind == ObjcExport::Kind::protocol ? "id"
                                                 : item.kind == ObjcExport::Kind::class_type
                                                     ? item.name + " *"
                                                     : item.name);
    exports_.emplace(item.name, std::move(item));
  }
}

std::string SwiftHeader::objc_type_of(std::string_view swift_type) const {
  if (const std::string_view number = c_number_for(swift_type); !number.empty()) return std::string(number);
  if (is_spelled_as_pointer(swift_type)) return "id";
  const auto [scope, last] = llvm::StringRef(swift_type).rsplit('.');
  const auto own = types_by_swift_name_.find(std::string_view(last.empty() ? scope : last));
  if (own != types_by_swift_name_.end() &&
      (last.empty() || types_by_swift_name_.contains(std::string_view(scope))))
    return own->second.size() == 1 ? *own->second.begin() : std::string(untranslated_type);
  // UIView.ContentMode is UIViewContentMode, and Date is bridged to NSDate.
  std::string name =
      (is_renamed_from_foundation(swift_type) ? "NS" : "") + llvm::join(llvm::split(swift_type, '.'), "");
  if (catalog::find_class(name, target_.platform)) return name + " *";
  if (catalog::has_protocol(name)) return "id";
  if (prefix_of(name).size() >= 2 && catalog::find_value(name, target_)) return name;
  return std::string(untranslated_type);
}

std::string SwiftHeader::declaration_of(const ObjcExport& item) const {
  if (item.kind == ObjcExport::Kind::class_type) return fmt::format("@class {};", item.name);
  if (item.kind == ObjcExport::Kind::enumeration) {
    // Its constants are left out, so that a size which rests on one is unknown and not wrong.
    const std::string_view base = c_number_for(item.raw_type);
    return base.empty() ? "" : fmt::format("enum {0} : {1}; typedef enum {0} {0};", item.name, base);
  }
  // It may inherit one of the project's own that this file has not imported.
  std::string text = item.protocols.empty() ? "@protocol " + item.name
                                            : fmt::format("@protocol {0}; @protocol {1} <{0}>",
                                                          llvm::join(item.protocols, ", "), item.name);
  for (const ObjcExport::Property& property : item.properties) {
    text += fmt::format(" @property(nonatomic{}) {} {};", property.is_settable ? "" : ", readonly",
                        objc_type_of(property.type), property.name);
  }
  return text + " @end";
}

void SwiftHeader::append(std::string_view name, NameSet& done, std::string& text) const {
  const auto [first, last] = exports_.equal_range(name);
  if (first == last || !done.emplace(name).second) return;
  // A class and a protocol may share a name. Of rivals that differ, nothing says which is meant.
  std::map<bool, std::set<std::string>> by_being_a_protocol;
  for (auto entry = first; entry != last; ++entry)
    by_being_a_protocol[entry->second.kind == ObjcExport::Kind::protocol].insert(
        declaration_of(entry->second));
  for (const auto& [is_protocol, rivals] : by_being_a_protocol) {
    if (rivals.size() != 1) continue;
    for (const Word& word : split_words(*rivals.begin())) append(word.text, done, text);
    text += *rivals.begin() + "\n";
  }
}

std::string SwiftHeader::text_for(const NameSet& names, const NameSet& hidden) const {
  std::string text;
  NameSet done = hidden;
  for (const std::string& name : names) append(name, done, text);
  return text;
}

}  // namespace ivarfit::source
