#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "binary/macho/image.h"
#include "binary/objc/encoding.h"
#include "model/model.h"

namespace ivarfit::binary {

/// class_ro_t: the part of a class that the compiler fills in.
struct ClassData {
  static constexpr std::uint32_t root = 0x2;
  static constexpr std::uint32_t has_cxx_structors = 0x4;
  static constexpr std::uint32_t has_swift_initializer = 0x40;
  static constexpr std::uint32_t has_destructor_only = 0x100;

  std::uint32_t flags = 0;
  std::uint32_t instance_start = 0;
  std::uint32_t instance_size = 0;
  std::string_view name;
  Pointer ivars;
  Pointer properties;
  bool is_swift = false;
};

ClassData read_class_data(const Image& image, std::uint64_t address);

/// Turns the ivar and property lists of one image's classes into fields.
class IvarReader {
 public:
  IvarReader(const Image& image, Target target);

  std::vector<Field> read(const ClassData& data);
  /// Only names, sizes and alignments, for a class whose offsets are worked out at run time.
  std::vector<Field> read_sizes(const ClassData& data);

 private:
  struct List {
    std::uint64_t first = 0;
    std::uint64_t entry_size = 0;
    std::uint64_t count = 0;
  };
  struct KnownType {
    EncodedType encoded;
    Atom name;
  };

  List read_list(const Pointer& list, std::uint64_t least_entry_size, std::string_view what);
  const KnownType& type_of(std::string_view encoding);
  Field read_ivar(std::uint64_t entry, std::uint64_t offset, const ClassData& data);
  void apply_properties(const ClassData& data, std::vector<Field>& ivars);

  const Image& image_;
  Target target_;
  /// Classes could otherwise share one long list, and make a small file cost without bound.
  std::uint64_t list_bytes_left_;
  std::unordered_map<std::string_view, KnownType> types_;
};

}  // namespace ivarfit::binary
