#include "binary/swift/swift_metadata.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringSwitch.h>

namespace ivarfit::binary {
namespace {

// A context descriptor is 32-bit words: flags, then the distances to its parent, its name, a function and
// its field descriptor. The low five bits of the flags give its kind.
constexpr std::uint64_t context_parent = 4;
constexpr std::uint64_t context_name = 8;
constexpr std::uint64_t context_fields = 16;
enum class ClassContextKind : std::uint8_t { module = 0, extension = 1, anonymous = 2, class_type = 16 };

constexpr unsigned steps_a_name = 256;

}  // namespace

std::uint64_t SwiftMetadata::descriptor_of(std::uint64_t class_address) const {
  // After the five words of an Objective-C class come 24 bytes of Swift's sizes and flags.
  return image_.address_of(image_.pointer(class_address + 5 * image_.word_size() + 24));
}

/// An indirect reference leads to a pointer, since its target may be in another file.
Pointer SwiftMetadata::follow(std::uint64_t address, bool indirect) const {
  const Pointer target = image_.relative(address);
  return indirect && target.address ? image_.pointer(*target.address & ~std::uint64_t{1}) : target;
}

std::string SwiftMetadata::name_of_context(const Pointer& context, Qualify qualify, unsigned depth) const {
  if (steps_left_ == 0 || depth > limits::nesting) throw Error("nested too deeply");
  --steps_left_;
  if (!context.symbol.empty()) {
    if (auto name = demangle_swift_symbol(context.symbol, qualify)) return std::move(*name);
  }
  const std::uint64_t address = image_.address_of(context);
  const auto kind = static_cast<ClassContextKind>(bits_of(image_.u32(address), 0, 5));
  if (kind == ClassContextKind::module)
    return qualify == Qualify::plain ? ""
                                     : std::string(image_.string(image_.relative(address + context_name)));

  const Pointer parent = follow(address + context_parent, (image_.u32(address + context_parent) & 1) != 0);
  std::string outer = name_of_context(parent, qualify, depth + 1);
  if (kind == ClassContextKind::anonymous) return outer;
  const Pointer name = image_.relative(address + context_name);
  if (!outer.empty()) outer += '.';
  outer += kind == ClassContextKind::extension ? name_of_type(name, depth + 1) : image_.string(name);
  if (outer.size() > limits::name_bytes) throw Error("too long a name");
  return outer;
}

std::string SwiftMetadata::name_of_type(const Pointer& mangled, unsigned depth) const {
  if (steps_left_ == 0 || depth > limits::nesting) throw Error("nested too deeply");
  --steps_left_;
  const std::uint64_t address = image_.address_of(mangled);
  const auto resolve = [&](unsigned kind, std::size_t offset) {
    const Pointer target = follow(address + offset, kind == 2);
    if (kind <= 2) return name_of_context(target, Qualify::plain, depth + 1);
    // An Objective-C protocol: the distances to its reference and to its mangled name.
    return name_of_type(image_.relative(image_.address_of(target) + 4), depth + 1);
  };
  if (auto name = demangle_swift_type(image_.space().at(address).data(), resolve)) return std::move(*name);
  throw Error("an unknown mangling");
}

std::string SwiftMetadata::name_of_class(std::uint64_t address) const {
  std::string name;
  steps_left_ = steps_a_name;
  std::ignore =
      failure_of([&] { name = name_of_context({descriptor_of(address)}, Qualify::with_modules, 0); });
  return name;
}

void SwiftMetadata::describe_fields(std::uint64_t address, std::span<Field> fields) {
  llvm::DenseMap<llvm::StringRef, Pointer> mangled_types;
  std::ignore = failure_of([&] {
    const std::uint64_t descriptor = descriptor_of(address);
    described_.insert(descriptor);
    const Pointer table = image_.relative(descriptor + context_fields);
    if (!table.address) return;
    // Each record is flags, then the distances to its mangled type and to its name.
    const std::uint64_t record_size = image_.u32(*table.address + 8) >> 16;
    const std::uint64_t count = image_.u32(*table.address + 12);
    if (count > fields_left_) return;
    fields_left_ -= count;
    for (std::uint64_t index = 0; index < count; ++index) {
      const std::uint64_t record = *table.address + 16 + index * record_size;
      const std::string_view name = image_.string(image_.relative(record + 8));
      if (!name.empty()) mangled_types[name] = image_.relative(record + 4);
    }
  });

  for (Field& field : fields) {
    const Pointer mangled = mangled_types.lookup(field.name);
    if (!mangled.address) continue;
    const auto [entry, is_new] = type_names_.try_emplace(*mangled.address);
    steps_left_ = steps_a_name;
    if (is_new) std::ignore = failure_of([&, &name = entry->second] { name = name_of_type(mangled, 0); });
    if (!entry->second.empty()) field.type = entry->second;
    field.shape = {llvm::StringSwitch<Form>(field.type)
                       .Cases("Int", "Int8", "Int16", "Int32", "Int64", Form::signed_integer)
                       .Cases("UInt", "UInt8", "UInt16", "UInt32", "UInt64", Form::unsigned_integer)
                       .Cases("Float", "Double", "CGFloat", Form::floating)
                       .Default(field.shape.form)};
    if (field.type == "Bool") field.value = Value::boolean;
  }
}

std::set<std::string> SwiftMetadata::unread_classes() const {
  std::set<std::string> names;
  std::ignore = failure_of([&] {
    for (const Section& section : image_.space().sections()) {
      if (section.name != "__swift5_types" || section.size > image_.space().file().size()) continue;
      for (std::uint64_t offset = 0; offset < section.size; offset += 4) {
        const Pointer type =
            follow(section.address + offset, (image_.u32(section.address + offset) & 1) != 0);
        if (!type.address || described_.contains(*type.address)) continue;
        if (static_cast<ClassContextKind>(bits_of(image_.u32(*type.address), 0, 5)) != ClassContextKind::class_type)
          continue;
        // Core Foundation's classes are described wherever they are used; their metadata is "foreign".
        constexpr unsigned foreign = 2;
        if (bits_of(image_.u32(*type.address), 16, 2) == foreign) continue;
        steps_left_ = steps_a_name;
        names.insert(name_of_context(type, Qualify::with_modules, 0));
      }
    }
  });
  return names;
}

}  // namespace ivarfit::binary
