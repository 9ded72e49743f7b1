#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ivarfit {

/// A type that one of the project's C or Objective-C headers declares, and that Swift can therefore name.
struct CExport {
  enum class Kind : std::uint8_t {
    class_type,
    protocol,
    /// A struct or union, which the report lists as `name`.
    record,
    /// An enum or a typedef, whose values are those of `type`.
    value,
    /// A typedef of a pointer to `type`.
    pointer,
    block,
    function_pointer,
    /// From NS_ERROR_ENUM: Swift makes it a struct around an NSError.
    error,
    /// A class method or class property of the class `type`, which gives an instance of that class.
    factory,
  };

  Kind kind = Kind::class_type;
  std::string name{};
  /// As C spells it, without `struct`, `enum` and qualifiers: "unsigned int", "NSString".
  std::string type{};
  /// From NS_SWIFT_NAME, or empty.
  std::string swift_name{};
  /// An enum, or a typedef with NS_TYPED_ENUM or its like: a type of its own in Swift, which is not bridged.
  bool is_distinct = false;
  /// An enum whose init(rawValue:) may give nil.
  bool is_swift_enum = false;
  std::string file{};
};

}  // namespace ivarfit
