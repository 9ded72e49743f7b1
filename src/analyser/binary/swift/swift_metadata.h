#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "binary/macho/image.h"
#include "binary/swift/swift_demangler.h"
#include "model/model.h"

namespace ivarfit::binary {

/// Swift's reflection metadata, which holds the names and types that its ivar lists leave out.
/// It may be stripped and decides no layout, so whatever cannot be read is left as it was.
class SwiftMetadata {
 public:
  explicit SwiftMetadata(const Image& image) : image_(image), fields_left_(image.space().file().size() / 4) {}

  /// "Module.Outer.Name" for the class at `address`, or nothing.
  [[nodiscard]] std::string name_of_class(std::uint64_t address) const;

  /// Gives the class's fields their Swift types.
  void describe_fields(std::uint64_t address, std::span<Field> fields);

  /// The classes that the file describes, and that describe_fields() was never asked about.
  [[nodiscard]] std::set<std::string> unread_classes() const;

 private:
  [[nodiscard]] std::uint64_t descriptor_of(std::uint64_t class_address) const;
  [[nodiscard]] Pointer follow(std::uint64_t address, bool indirect) const;
  [[nodiscard]] std::string name_of_context(const Pointer& context, Qualify qualify, unsigned depth) const;
  [[nodiscard]] std::string name_of_type(const Pointer& mangled, unsigned depth) const;

  const Image& image_;
  std::uint64_t fields_left_;
  /// Bounds the references that one name may follow.
  mutable unsigned steps_left_ = 0;
  std::unordered_set<std::uint64_t> described_;
  std::unordered_map<std::uint64_t, Atom> type_names_;
};

}  // namespace ivarfit::binary
