#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/target.h"

// The C and Objective-C names of Apple's SDKs, with measured sizes. The data is in tables/.
namespace ivarfit::catalog {

enum class ValueKind : std::uint8_t {
  boolean,
  signed_integer,
  unsigned_integer,
  floating,
  enumeration,
  options,
  /// To data, or a Core Foundation reference.
  pointer,
  function_pointer,
  block,
  object,
  /// A pointer to an NSString.
  string,
  vector,
  array,
  structure,
  union_type,
};

struct ValueType {
  std::string_view framework;
  ValueKind kind = ValueKind::structure;
  /// On a 32-bit target these are arm64_32's, the only one that was measured.
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
  /// The type for which this is another name, if any.
  std::string_view alias_of;
  /// Whether `struct NAME` or its like names it, and whether plain NAME does.
  bool has_tag = false;
  bool has_typedef = true;
  bool is_atomic = false;
  /// Its size depends on the SDK's version.
  bool grows = false;
};

struct SystemClass {
  std::string_view framework;
  /// Empty for a root, and for an alias.
  std::string_view superclass;
  std::string_view alias_of;
  /// Whether classes_with_property() knows all that it declares.
  bool has_listed_properties = false;
};

// These find nothing of UIKit's on macOS, and nothing of AppKit's away from the Mac.

/// A tag goes by its bare name: "stat" for `struct stat`.
std::optional<ValueType> find_value(std::string_view name, Target target);
std::optional<SystemClass> find_class(std::string_view name, Platform platform);
bool has_protocol(std::string_view name);

/// The classes under which a property of this name gets no ivar. Their subclasses are not repeated.
std::vector<std::string_view> classes_with_property(std::string_view property, Platform platform);

/// For every platform.
std::vector<std::string_view> value_names();
std::vector<std::string_view> class_names();
std::vector<std::string_view> protocol_names();
std::vector<std::string_view> property_names();

}  // namespace ivarfit::catalog
