#include "binary/swift/stored_layouts.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>

namespace ivarfit::binary {
namespace {

constexpr std::uint64_t struct_metadata = 0x200;
constexpr std::uint64_t enum_metadata = 0x201;

swift::Figures checked_figures(std::uint64_t size, std::uint32_t alignment, std::uint64_t stride,
                               std::uint32_t extra_inhabitants) {
  if (!std::has_single_bit(alignment) || size > UINT32_MAX ||
      stride != std::max<std::uint64_t>(1, llvm::alignTo(size, alignment))) {
    throw Error("damaged: its size of {}, alignment of {} and stride of {} do not agree", size, alignment,
                stride);
  }
  return {size, alignment, extra_inhabitants};
}

}  // namespace

void StoredLayouts::find_metadata() {
  metadata_.emplace();
  const unsigned word = image_.space().word_size();
  std::uint64_t bytes_left = image_.space().file().size();
  for (const Section& section : image_.space().sections()) {
    if ((section.name != "__const" && section.name != "__data") || section.segment == "__TEXT") continue;
    const std::uint64_t start = llvm::alignTo(section.address, word);
    if (section.size == 0 || !image_.space().holds(start)) continue;
    const Bytes bytes = image_.space().at(start);
    const std::uint64_t size = std::min({section.size, bytes.size(), bytes_left});
    bytes_left -= size;
    for (std::uint64_t offset = 0; offset + 2ULL * word <= size; offset += word) {
      const std::uint64_t kind = bytes.word(offset, word);
      if (kind != struct_metadata && kind != enum_metadata) continue;
      // Other data may hold the same number, before something that is no pointer.
      std::ignore = failure_of([&] {
        if (const auto descriptor = image_.local_address(image_.pointer(start + offset + word)))
          metadata_->try_emplace(*descriptor, start + offset);
      });
    }
  }
}

/// Types of the commonest layouts share the runtime's own tables, which are named after a builtin type.
std::optional<swift::Stored> StoredLayouts::shared_witnesses(std::string_view symbol) const {
  llvm::StringRef type = symbol;
  if (!type.consume_front("_$s") || !type.consume_back("WV")) return std::nullopt;
  const std::uint32_t word = image_.space().word_size();
  const std::uint32_t invalid_pointers = word == 8 ? INT32_MAX : 4096;
  const auto stored = [](swift::Figures figures) {
    return swift::Stored{.figures = figures, .movable = true};
  };
  if (type == "yt") return stored({});
  if (type == "Bo" || type == "BO" || type == "Bb") return stored({word, word, invalid_pointers});
  if (type == "yyc") return stored({2ULL * word, word, invalid_pointers});
  std::uint16_t bits = 0;
  if (!type.consume_front("Bi") || type.consumeInteger(10, bits) || type != "_" || bits < 8 ||
      !std::has_single_bit(bits))
    return std::nullopt;
  return stored({bits / 8U, std::min(bits / 8U, 16U), 0});
}

std::optional<swift::Stored> StoredLayouts::read_witnesses(const Pointer& table) const {
  if (const std::optional<swift::Stored> shared = shared_witnesses(table.symbol)) return shared;
  const std::optional<std::uint64_t> address = image_.local_address(table);
  if (!address) return std::nullopt;
  const unsigned word = image_.space().word_size();
  const Bytes figures = image_.space().at(*address).from(8ULL * word);
  const auto flags = figures.read<std::uint32_t>(2ULL * word);
  constexpr std::uint32_t not_movable = 0x100000;
  constexpr std::uint32_t incomplete = 0x400000;
  if ((flags & incomplete) != 0) return std::nullopt;
  return swift::Stored{
      .figures = checked_figures(figures.word(0, word), (flags & 0xff) + 1, figures.word(word, word),
                                 figures.read<std::uint32_t>(2ULL * word + 4)),
      .movable = (flags & not_movable) == 0};
}

/// The pattern ends with a block to copy into the metadata, and how many words past the descriptor that goes.
std::optional<std::uint64_t> StoredLayouts::offsets_in_pattern(const Descriptor& value) const {
  const std::uint64_t pattern = value.generic_pattern();
  if ((image_.u32(pattern + 8) & 1) == 0) return std::nullopt;
  const std::uint64_t first_word = 2 + bits_of(image_.u32(pattern + 20), 0, 16);
  if (first_word != value.position_of_field_offsets()) return std::nullopt;
  return image_.address_of(image_.relative(pattern + 16));
}

std::optional<StoredValue> StoredLayouts::of(const Descriptor& value) {
  const bool has_offsets = value.kind() == ContextKind::struct_type && !value.is_imported();
  Pointer table;
  std::optional<std::uint64_t> offsets;
  if (value.is_generic()) {
    table = Descriptor::indirectable(image_, value.generic_pattern() + 12);
    if (has_offsets) offsets = offsets_in_pattern(value);
  } else {
    if (!metadata_) find_metadata();
    const auto found = metadata_->find(value.address());
    if (found == metadata_->end()) return std::nullopt;
    table = image_.pointer(found->second - image_.word_size());
    if (has_offsets) offsets = found->second + image_.word_size() * value.position_of_field_offsets();
  }
  const std::optional<swift::Stored> layout = read_witnesses(table);
  if (!layout) return std::nullopt;

  StoredValue stored{*layout};
  if (!offsets || value.field_count() == 0) return stored;
  const Bytes vector = image_.space().at(*offsets).slice(0, 4 * value.field_count(), "its field offsets");
  for (std::uint64_t position = 0; position < vector.size(); position += 4) {
    if (stored.offsets.emplace_back(vector.read<std::uint32_t>(position)) > layout->figures.size)
      throw Error("damaged: a field at offset {} lies past its size of {}", stored.offsets.back(),
                  layout->figures.size);
  }
  return stored;
}

swift::Figures read_builtin_record(const Image& image, std::uint64_t record) {
  return checked_figures(image.u32(record + 4), image.u32(record + 8) & 0xffff, image.u32(record + 12),
                         image.u32(record + 16));
}

bool may_store_stale_sizes(const Image& image) {
  using namespace llvm::MachO;
  const llvm::object::MachOObjectFile& object = image.space().object();
  return std::ranges::any_of(object.load_commands(), [&](const auto& command) {
    if (command.C.cmd == LC_VERSION_MIN_IPHONEOS || command.C.cmd == LC_VERSION_MIN_MACOSX ||
        command.C.cmd == LC_VERSION_MIN_TVOS || command.C.cmd == LC_VERSION_MIN_WATCHOS)
      return true;
    if (command.C.cmd != LC_BUILD_VERSION) return false;
    // A version has a byte each for its minor and patch numbers.
    const build_version_command build = object.getBuildVersionLoadCommand(command);
    switch (build.platform) {
      case PLATFORM_MACOS: return build.minos < 0x0a0e04;
      case PLATFORM_WATCHOS:
      case PLATFORM_WATCHOSSIMULATOR: return build.minos < 0x050200;
      case PLATFORM_XROS:
      case PLATFORM_XROS_SIMULATOR: return false;
      default: return build.minos < 0x0c0200;
    }
  });
}

}  // namespace ivarfit::binary
