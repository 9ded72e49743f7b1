#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "swift/types/type_tree.h"

// The rows of the tables in tables/, each of which explains its own format.
namespace ivarfit::swift::tables {

struct Name {
  std::string_view module;
  DeclKind kind = DeclKind::structure;
  /// How many generic parameters it has at each level of nesting.
  std::vector<std::uint32_t> generic;
  bool is_wrapper = false;
  bool resilient = false;
  bool class_bound = false;
  bool is_marker = false;
  bool is_objc = false;
  std::optional<Figures> figures;
  std::string_view superclass;
  std::string_view alias_for;
};

/// One for each module that has the name, the most used first.
std::vector<Name> find_name(std::string_view name);

struct Import {
  enum class As : std::uint8_t { value, class_type, protocol, error, string };
  As as = As::value;
  std::string_view c_name;
  std::optional<Figures> figures;
};

/// By Swift's name for it, or by "__C.Name".
std::optional<Import> find_import(std::string_view name);

std::optional<std::string_view> find_environment_key(std::string_view key);

enum class Evidence : std::uint8_t { frozen, measured, estimated };

struct Contents {
  /// A type with the same layout, or what a protocol inherits.
  std::string_view text;
  Evidence evidence = Evidence::frozen;
  bool varies_by_release = false;
};

/// By "Module.Name", for the target's release, or else for the newest.
std::optional<Contents> find_contents(std::string_view name, Target target);

/// Every "Module.Name" that find_contents() or find_name() knows.
std::vector<std::string> all_names();

/// The name under which the tables keep a module's types, which may have moved between modules.
std::string_view home_of(std::string_view module);

}  // namespace ivarfit::swift::tables
