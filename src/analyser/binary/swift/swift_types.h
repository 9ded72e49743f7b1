#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "binary/objc/ivars.h"
#include "binary/swift/hidden_types.h"
#include "binary/swift/stored_layouts.h"
#include "binary/swift/type_names.h"
#include "model/model.h"
#include "swift/types/universe.h"

namespace ivarfit::binary {

/// Declares every Swift type of one file: what it holds, and whatever the compiler stored of its layout.
/// Nothing is laid out here, since that may need the types of files that have yet to be read.
class SwiftTypes {
 public:
  SwiftTypes(const Image& image, Atom path, Target target, swift::Universe& universe);

  /// Of the Swift class whose metadata is at `address`: "Module.Outer.Name", or nothing if that cannot be
  /// read.
  Atom name_of_class(std::uint64_t address);
  /// The class at `address` is in the Objective-C class list, and was read from there as `type`.
  void add_listed_class(std::uint64_t address, const Type& type, bool has_stored_layout);

  /// A damaged type is declared with a doubt. Only one that has no name becomes one of `problems`.
  HiddenTypes declare_all(std::vector<Remark>& problems) &&;

 private:
  struct ListedClass {
    Atom runtime_name;
    std::optional<swift::Stored> stored;
    std::vector<Field> ivars;
  };

  std::optional<std::uint64_t> descriptor_of_class(std::uint64_t address);
  void meet_listed_descriptors(std::vector<Remark>& problems);
  void meet_reflected_types();
  void read_extra_records(std::string_view section_name,
                          llvm::function_ref<std::uint64_t(std::uint64_t)> read_and_measure);
  void declare(const Descriptor& descriptor);
  void read_imported(const Descriptor& descriptor, swift::Declaration& type);
  void read_value(const Descriptor& descriptor, swift::Declaration& type);
  void read_class(const Descriptor& descriptor, swift::Declaration& type);
  void read_members(const Descriptor& descriptor, swift::Declaration& type);
  void read_parameters(const Descriptor& descriptor, swift::Declaration& type);
  void spend_members(std::uint64_t count);
  void read_type(const Pointer& mangled, swift::TypeRef& place);
  void apply_ivars(std::span<const Field> ivars, swift::Declaration& type);
  void read_builtin_records();
  void read_associated_types();
  void declare_objc_protocols();
  swift::Declaration* declaration_of(swift::TypeRef type);

  const Image& image_;
  Atom path_;
  swift::Universe& universe_;
  TypeNames names_;
  StoredLayouts layouts_;
  IvarReader ivars_;
  HiddenTypes hidden_;
  bool may_store_stale_sizes_;
  /// Types could otherwise share one long list, and make a small file cost without bound.
  std::uint64_t members_left_;
  /// By descriptor.
  std::unordered_map<std::uint64_t, ListedClass> listed_classes_;
  std::unordered_map<swift::TypeRef, swift::Declaration*> declarations_;
};

}  // namespace ivarfit::binary
