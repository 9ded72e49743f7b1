#include "binary/objc/ivars.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <array>
#include <bit>

namespace ivarfit::binary {
namespace {

/// An ivar's entry gives only the byte of its first bit. It follows on from the ivar before if that ends
/// there.
void find_first_bits(std::vector<Field>& ivars) {
  std::uint64_t end_bit = 0;
  for (Field& ivar : ivars) {
    if (ivar.bits && end_bit / 8 == ivar.offset) ivar.bits->first = static_cast<std::uint16_t>(end_bit % 8);
    end_bit = ivar.offset * 8 + (ivar.bits ? ivar.bits->first : 0) + ivar.width_in_bits();
  }
}

/// A binary says only that some ivar of the class has a constructor or destructor, so this errs towards yes.
bool may_be_constructed(std::string_view type, std::uint32_t flags) {
  constexpr std::array<std::string_view, 8> c_prefixes{"CG", "NS", "UI", "CM", "CL", "CA", "os_", "_opaque_"};
  if ((flags & ClassData::has_cxx_structors) == 0) return false;
  if (type.find('<') != std::string_view::npos) return true;
  return (flags & ClassData::has_destructor_only) == 0 &&
         std::ranges::none_of(c_prefixes,
                              [type](std::string_view prefix) { return type.starts_with(prefix); });
}

struct Property {
  std::string_view encoding;
  std::string_view ivar;
  bool atomic = true;
};

/// From `T@"NSString",C,N,V_name`. A C++ type has commas of its own, so the attributes are taken from the
/// end.
Property parse_property(llvm::StringRef attributes) {
  Property property;
  while (attributes.contains(',')) {
    const auto [before, attribute] = attributes.rsplit(',');
    if (attribute.find_first_of("})]\">") != llvm::StringRef::npos) break;
    if (attribute.starts_with("V")) property.ivar = attribute.drop_front();
    if (attribute == "N") property.atomic = false;
    attributes = before;
  }
  if (attributes.consume_front("T")) property.encoding = attributes;
  return property;
}

}  // namespace

ClassData read_class_data(const Image& image, std::uint64_t address) {
  const std::uint64_t word = image.word_size();
  // Three 32-bit numbers, padded to a word, and then pointers.
  const std::uint64_t pointers = address + (word == 8 ? 16 : 12);
  return {.flags = image.u32(address),
          .instance_start = image.u32(address + 4),
          .instance_size = image.u32(address + 8),
          .name = image.string(image.pointer(pointers + word)),
          .ivars = image.pointer(pointers + 4 * word),
          .properties = image.pointer(pointers + 6 * word)};
}

IvarReader::IvarReader(const Image& image, Target target)
    : image_(image), target_(target), list_bytes_left_(2 * image.space().file().size()) {}

IvarReader::List IvarReader::read_list(const Pointer& list, std::uint64_t least_entry_size,
                                       std::string_view what) {
  if (!list) return {};
  const std::uint64_t address = image_.address_of(list);
  const List header{address + 8, image_.u32(address), image_.u32(address + 4)};
  if (header.count == 0) return {};
  if (header.count > limits::ivars)
    throw Error("damaged: it claims {} {}, and the limit is {}", header.count, what, limits::ivars);
  const std::uint64_t size = header.count * header.entry_size;
  if (header.entry_size < least_entry_size || size > image_.space().at(header.first).size() ||
      size > list_bytes_left_) {
    throw Error("damaged: its {} {} of {} bytes each do not fit the file", header.count, what,
                header.entry_size);
  }
  list_bytes_left_ -= size;
  return header;
}

const IvarReader::KnownType& IvarReader::type_of(std::string_view encoding) {
  const auto [entry, is_new] = types_.try_emplace(encoding);
  if (is_new) {
    entry->second.encoded = decode_type(encoding, target_);
    entry->second.name = std::exchange(entry->second.encoded.name, {});
  }
  return entry->second;
}

Field IvarReader::read_ivar(std::uint64_t entry, std::uint64_t offset, const ClassData& data) {
  const std::uint64_t word = image_.word_size();
  const auto& [encoded, type_name] =
      type_of(image_.string(image_.pointer(entry + 2 * word), limits::encoding_bytes));
  Field ivar{.name = image_.string(image_.pointer(entry + word)),
             .type = type_name,
             .shape = encoded.shape,
             .offset = offset,
             .size = image_.u32(entry + 3 * word + 4)};

  const std::uint32_t exponent = image_.u32(entry + 3 * word);
  if (exponent >= 32 && exponent != UINT32_MAX)
    throw Error("damaged: its ivar {} has an alignment of 2^{}", ivar.name, exponent);
  const std::uint32_t stored = exponent == UINT32_MAX ? target_.word_size() : 1U << exponent;
  ivar.alignment = stored;

  using enum EncodedType::Sort;
  if (encoded.sort == bit_field) {
    if (encoded.size > UINT16_MAX || ivar.size == 0)
      throw Error("damaged: its ivar {} has {} bits in {} bytes", ivar.name, encoded.size, ivar.size);
    ivar.bits = Bits{.width = static_cast<std::uint16_t>(encoded.size)};
  }
  // Clang stores a type's preferred alignment: 8 for a double or long long, where armv7 and i386 use 4.
  const bool places_at_4 = target_.arch == Arch::armv7 || target_.arch == Arch::i386;
  if (stored == 8 && places_at_4 && !data.is_swift &&
      (ivar.bits || (encoded.sort == scalar && encoded.alignment == 4)))
    ivar.alignment = 4;
  if (!ivar.bits && offset % ivar.alignment != 0) {
    ivar.natural_alignment = std::exchange(ivar.alignment, 1);
    ivar.packed = true;
  }
  if (ivar.alignment != stored) ivar.stored_alignment = stored;

  if (encoded.sort == boolean && !encoded.shape.is_array) ivar.value = Value::boolean;
  if (encoded.sort == record && may_be_constructed(ivar.type, data.flags)) ivar.value = Value::constructed;
  if (encoded.size == ivar.size && encoded.alignment == stored && ivar.value != Value::constructed)
    ivar.record = encoded.record;
  return ivar;
}

void IvarReader::apply_properties(const ClassData& data, std::vector<Field>& ivars) {
  const std::uint64_t word = image_.word_size();
  const List list = read_list(data.properties, 2 * word, "properties");
  llvm::SmallDenseMap<llvm::StringRef, Property, 32> by_ivar;
  for (std::uint64_t index = 0; index < list.count; ++index) {
    const Pointer attributes = image_.pointer(list.first + index * list.entry_size + word);
    const Property property = parse_property(image_.string(attributes, limits::encoding_bytes));
    if (!property.ivar.empty()) by_ivar.try_emplace(property.ivar, property);
  }

  // Synthesized ivars come last, by ascending size. One that breaks that order was declared by hand.
  bool synthesized = !data.is_swift;
  std::uint64_t next_size = UINT64_MAX;
  for (Field& ivar : llvm::reverse(ivars)) {
    const auto found = by_ivar.find(ivar.name);
    synthesized = synthesized && found != by_ivar.end() && !ivar.bits && ivar.size <= next_size;
    next_size = ivar.size;
    if (found == by_ivar.end()) continue;
    if (synthesized) ivar.origin = Origin::synthesized;
    ivar.atomic = found->second.atomic;
    if (!ivar.type.empty()) continue;
    const auto& [encoded, type_name] = type_of(found->second.encoding);
    ivar.type = type_name;
    ivar.shape = encoded.shape;
  }
}

std::vector<Field> IvarReader::read(const ClassData& data) {
  const List list = read_list(data.ivars, 3 * image_.word_size() + 8, "ivars");
  std::vector<Field> ivars;
  ivars.reserve(list.count);
  for (std::uint64_t index = 0; index < list.count; ++index) {
    const std::uint64_t entry = list.first + index * list.entry_size;
    // An anonymous bit-field has no offset. The variable has 8 bytes on x86_64, of which 4 count.
    if (const Pointer offset = image_.pointer(entry)) {
      ivars.push_back(read_ivar(entry, image_.u32(image_.address_of(offset)), data));
    } else if (data.is_swift && index == 0) {
      // Nor has an actor's hidden storage, which comes first.
      Field storage = read_ivar(entry, 0, data);
      storage.offset = llvm::alignTo(data.instance_start, storage.alignment);
      ivars.push_back(std::move(storage));
    }
  }
  find_first_bits(ivars);
  if (!ivars.empty()) apply_properties(data, ivars);
  return ivars;
}

std::vector<Field> IvarReader::read_sizes(const ClassData& data) {
  const List list = read_list(data.ivars, 3 * image_.word_size() + 8, "ivars");
  std::vector<Field> ivars;
  ivars.reserve(list.count);
  for (std::uint64_t index = 0; index < list.count; ++index)
    ivars.push_back(read_ivar(list.first + index * list.entry_size, 0, data));
  return ivars;
}

}  // namespace ivarfit::binary
