#include "binary/swift/descriptor.h"

#include <llvm/Support/MathExtras.h>

namespace ivarfit::binary {

Pointer Descriptor::indirectable(const Image& image, std::uint64_t address) {
  return (image.u32(address) & 1) != 0 ? image.through_slot(address) : image.relative(address);
}

bool Descriptor::is_type() const {
  return is_class() || kind() == ContextKind::struct_type || kind() == ContextKind::enum_type;
}

/// More strings may follow a type's name, each with a letter for a key. An empty one ends them.
std::optional<std::string_view> Descriptor::imported_fact(char key) const {
  if (!is_type() || !flag(18)) return std::nullopt;
  constexpr unsigned most_facts = 4;
  std::uint64_t address = image_.address_of(image_.relative(address_ + 8));
  for (unsigned index = 0; index <= most_facts; ++index) {
    const std::string_view text = image_.string({address});
    if (text.empty()) break;
    if (index != 0 && text.front() == key) return text.substr(1);
    address += text.size() + 1;
  }
  return std::nullopt;
}

std::string_view Descriptor::name() const {
  const std::string_view name = imported_fact('N').value_or(image_.string(image_.relative(address_ + 8)));
  if (name.empty()) throw Error("damaged: it has no name");
  return name;
}

std::uint64_t Descriptor::field_count() const {
  if (kind() == ContextKind::enum_type) return bits_of(word(20), 0, 24) + word(24);
  return word(is_class() ? 36 : 20);
}

std::optional<std::vector<FieldRecord>> Descriptor::field_records() const {
  const Pointer table = image_.relative(address_ + 16);
  if (!table) return std::nullopt;
  constexpr std::uint64_t header_size = 16;
  constexpr std::uint64_t record_size = 12;
  const std::uint64_t start = image_.address_of(table);
  const std::uint64_t count = image_.u32(start + 12);
  if (count == 0 && field_count() != 0) return std::nullopt;
  if (count != field_count() || image_.u32(start + 8) >> 16 != record_size)
    throw Error("damaged: it has {} fields, and {} records of them", field_count(), count);
  std::ignore = image_.space().at(start).slice(header_size, count * record_size, "its field records");

  std::vector<FieldRecord> records;
  records.reserve(count);
  for (std::uint64_t record = start + header_size; records.size() < count; record += record_size) {
    records.push_back({.name = image_.string(image_.relative(record + 8)),
                       .type = image_.relative(record + 4),
                       .is_indirect = (image_.u32(record) & 1) != 0,
                       .is_var = (image_.u32(record) & 2) != 0});
  }
  return records;
}

/// Four 16-bit numbers, of which the first two count parameters and requirements.
std::uint64_t Descriptor::signature() const {
  if (kind() == ContextKind::anonymous) return address_ + 8;
  if (kind() == ContextKind::extension) return address_ + 12;
  return address_ + (is_class() ? 52 : 36);
}

std::uint32_t Descriptor::parameter_count() const {
  return is_generic() ? bits_of(image_.u32(signature()), 0, 16) : 0;
}

std::vector<RequirementRecord> Descriptor::requirements() const {
  enum Kind : std::uint8_t { conformance = 0, base_class = 2, layout = 31 };
  const std::uint32_t count = is_generic() ? image_.u32(signature()) >> 16 : 0;
  if (count > limits::generic_parameters)
    throw Error("damaged: it claims {} requirements, and the limit is {}", count, limits::generic_parameters);
  std::vector<RequirementRecord> records;
  // Each parameter has a byte before the requirements.
  const std::uint64_t first = signature() + 8 + llvm::alignTo(parameter_count(), 4);
  for (std::uint64_t record = first; record < first + 12ULL * count; record += 12) {
    const std::uint64_t kind = bits_of(image_.u32(record), 0, 5);
    const bool names_objc_protocol = kind == conformance && (image_.u32(record + 8) & 2) != 0;
    if (kind == base_class || kind == layout || names_objc_protocol) {
      records.push_back({.subject = image_.relative(record + 4), .demands_class = true});
    } else if (kind == conformance) {
      records.push_back(
          {.subject = image_.relative(record + 4), .protocol = indirectable(image_, record + 8)});
    }
  }
  return records;
}

std::uint64_t Descriptor::generic_pattern() const {
  return image_.address_of(image_.relative(signature() - 4));
}

std::optional<std::uint64_t> Descriptor::class_data() const {
  const std::uint64_t word_size = image_.word_size();
  if (is_generic()) {
    // The pattern has a block to copy into each instance, and says how many words into that the data lies.
    const std::uint64_t pattern = generic_pattern();
    if ((image_.u32(pattern + 8) & 1) == 0) return std::nullopt;
    const std::uint64_t words =
        bits_of(image_.u32(pattern + 24), 0, 16) - bits_of(image_.u32(pattern + 36), 0, 16);
    return image_.address_of(image_.relative(pattern + 32)) + words * word_size;
  }
  if (!is_completed_at_run_time()) return std::nullopt;
  // Under a resilient superclass there is a pattern; otherwise, a class that is only unfinished.
  const bool has_resilient_superclass = flag(29);
  const std::uint64_t start =
      image_.address_of(image_.relative(address_ + (has_resilient_superclass ? 52 : 48)));
  if (has_resilient_superclass) return image_.address_of(image_.relative(start + 16));
  return image_.address_of(image_.pointer(start + 4 * word_size)) & ~(word_size - 1);
}

}  // namespace ivarfit::binary
