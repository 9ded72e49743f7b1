#include "binary/swift/swift_types.h"

#include <algorithm>
#include <bit>

#include "model/codes.h"
#include "support/wording.h"

namespace ivarfit::binary {

SwiftTypes::SwiftTypes(const Image& image, Atom path, Target target, swift::Universe& universe)
    : image_(image),
      path_(path),
      universe_(universe),
      names_(image, path, universe.types()),
      layouts_(image),
      ivars_(image, target),
      may_store_stale_sizes_(may_store_stale_sizes(image)),
      members_left_(image.space().file().size() / 4) {}

/// A class whose Swift half is damaged still has its Objective-C half, which decides its layout.
std::optional<std::uint64_t> SwiftTypes::descriptor_of_class(std::uint64_t address) {
  std::optional<std::uint64_t> found;
  std::ignore = failure_of([&] {
    // After the five words of an Objective-C class come 24 bytes of Swift's sizes and flags.
    const std::optional<std::uint64_t> descriptor =
        image_.local_address(image_.pointer(address + 5 * image_.word_size() + 24));
    if (descriptor && Descriptor(image_, *descriptor).is_class()) {
      names_.context(*descriptor);
      found = descriptor;
    }
  });
  return found;
}

Atom SwiftTypes::name_of_class(std::uint64_t address) {
  const std::optional<std::uint64_t> descriptor = descriptor_of_class(address);
  return descriptor ? names_.context(*descriptor).name : Atom();
}

void SwiftTypes::add_listed_class(std::uint64_t address, const Type& type, bool has_stored_layout) {
  const std::optional<std::uint64_t> descriptor = descriptor_of_class(address);
  if (!descriptor) return;
  ListedClass& listed = listed_classes_[*descriptor];
  listed.runtime_name = type.as_class.runtime_name.empty() ? type.name : type.as_class.runtime_name;
  if (!has_stored_layout) return;
  const std::uint32_t alignment_mask = image_.u32(address + 5 * image_.word_size() + 12) & 0xff;
  listed.stored = {.figures = {type.compiled.instance_size, std::bit_ceil(alignment_mask + 1)},
                   .instance_start = type.compiled.instance_start};
  listed.ivars = type.fields;
}

HiddenTypes SwiftTypes::declare_all(std::vector<Remark>& problems) && {
  meet_listed_descriptors(problems);
  meet_reflected_types();
  // Declaring one type may meet more, such as the C types of its fields.
  for (std::size_t next = 0; next != names_.met().size();) declare({image_, names_.met()[next++]});
  read_builtin_records();
  read_associated_types();
  declare_objc_protocols();
  hidden_.reveal(image_.symbols(), universe_.types());
  return std::move(hidden_);
}

void SwiftTypes::meet_listed_descriptors(std::vector<Remark>& problems) {
  std::uint64_t count = 0;
  std::size_t damaged = 0;
  std::string first_damage;
  for (const Section& section : image_.space().sections()) {
    if (!section.lists_swift_types()) continue;
    count += section.size / 4;
    if (count > limits::classes)
      throw Error("damaged: it claims {} Swift types, and the limit is {}", count, limits::classes);
    for (std::uint64_t offset = 0; offset + 4 <= section.size && damaged < limits::damaged_parts;
         offset += 4) {
      const auto failure = failure_of([&] {
        if (const auto descriptor =
                image_.local_address(Descriptor::indirectable(image_, section.address + offset)))
          names_.context(*descriptor);
      });
      if (failure && damaged++ == 0) first_damage = *failure;
    }
  }
  if (damaged == 0) return;
  problems.push_back(
      {codes::damaged_type,
       fmt::format("{}: cannot name {}{}: {}", path_, damaged == limits::damaged_parts ? "at least " : "",
                   count_of(damaged, "Swift type"), first_damage),
       {.file = path_},
       first_damage});
}

/// The linker may drop an unused type from the list, and yet keep its field records, which start with its
/// name.
void SwiftTypes::meet_reflected_types() {
  read_extra_records("__swift5_fieldmd", [&](std::uint64_t record) {
    // A protocol's name is spelled out, and only this kind of record tells it from an `@objc` one.
    const Pointer name = image_.relative(record);
    if (name.address && image_.space().at(*name.address).data().starts_with('\x01')) names_.type(name);
    return 16 + 12ULL * image_.u32(record + 12);
  });
}

/// What such a section adds can be done without: a type that needed a damaged record says what it lacks.
void SwiftTypes::read_extra_records(std::string_view section_name,
                                    llvm::function_ref<std::uint64_t(std::uint64_t)> read_and_measure) {
  for (const Section& section : image_.space().sections()) {
    if (section.name != section_name) continue;
    std::ignore = failure_of([&] {
      for (std::uint64_t offset = 0; offset < section.size;
           offset += read_and_measure(section.address + offset))
        spend_members(1);
    });
  }
}

void SwiftTypes::declare(const Descriptor& descriptor) {
  const TypeNames::Context& context = names_.context(descriptor.address());
  const bool is_imported = swift::is_imported(context.name);
  // An app may carry Swift's libraries for old systems. Today's use their own, whose types differ in size.
  const bool is_bundled_runtime = image_.symbols().install_name().starts_with("@rpath/libswift");
  swift::Declaration& type = universe_.add({.kind = context.type->declared_as,
                                            .name = context.name,
                                            .identity = context.type->identity,
                                            .module = context.name.substr(0, context.name.find('.')),
                                            .is_private = context.is_private || is_bundled_runtime,
                                            .image = path_,
                                            .listed = descriptor.is_type() && !is_imported});
  declarations_.try_emplace(context.type, &type);
  if (context.is_private) hidden_.add_private_type(context.type);
  if (!descriptor.is_type()) {
    type.class_bound = descriptor.is_class_bound_protocol();
    return;
  }
  const auto failure = failure_of([&] {
    if (is_imported) return read_imported(descriptor, type);
    read_parameters(descriptor, type);
    descriptor.is_class() ? read_class(descriptor, type) : read_value(descriptor, type);
  });
  if (!failure) return;
  type.members_hidden = true;
  if (type.stored) return;
  type.doubts.push_back({Certainty::unknown,
                         codes::damaged_type,
                         fmt::format("{}: {}", type.name, *failure),
                         "pass an undamaged copy of the binary",
                         {.file = path_},
                         *failure});
}

/// For a type of this file, whatever its arguments.
swift::Declaration* SwiftTypes::declaration_of(swift::TypeRef type) {
  if (type->identity.empty()) return nullptr;
  const auto found = declarations_.find(
      universe_.types().nominal({.name = type->name, .kind = type->declared_as, .identity = type->identity}));
  return found == declarations_.end() ? nullptr : found->second;
}

/// They have the sizes of C types, even of those whose metadata the linker dropped.
void SwiftTypes::read_builtin_records() {
  read_extra_records("__swift5_builtin", [&](std::uint64_t record) {
    const swift::Figures figures = read_builtin_record(image_, record);
    const swift::TypeRef named = names_.type(image_.relative(record));
    if (!swift::is_imported(named->name) || swift::is_reference(named->declared_as))
      return builtin_record_size;
    swift::Declaration* type = declaration_of(named);
    if (type == nullptr) {
      type = &universe_.add({.name = named->name,
                             .identity = named->identity,
                             .module = "__C",
                             .image = path_,
                             .listed = false,
                             .members_hidden = true});
    }
    if (!type->stored) type->stored = {figures};
    return builtin_record_size;
  });
}

/// Each conformance has a record: the type, the protocol, a count and a size, and then pairs of name and
/// type.
void SwiftTypes::read_associated_types() {
  read_extra_records("__swift5_assocty", [&](std::uint64_t record) {
    swift::Declaration* type = declaration_of(names_.type(image_.relative(record)));
    const std::uint64_t count = image_.u32(record + 8);
    spend_members(count);
    for (std::uint64_t pair = record + 16; type != nullptr && pair < record + 16 + 8 * count; pair += 8)
      type->member_types.emplace_back(image_.string(image_.relative(pair)),
                                      names_.type(image_.relative(pair + 4)));
    return 16 + 8 * count;
  });
}

void SwiftTypes::declare_objc_protocols() {
  for (const swift::TypeRef protocol : names_.spelled_protocols()) {
    const Atom module = protocol->name.substr(0, protocol->name.find('.'));
    const bool is_systems =
        module == "Swift" || module == "_Concurrency" || swift::is_imported(protocol->name);
    if (is_systems || universe_.find(protocol->name, {}, swift::DeclKind::protocol) != nullptr) continue;
    universe_.add({.kind = swift::DeclKind::protocol,
                   .name = protocol->name,
                   .module = module,
                   .image = path_,
                   .listed = false,
                   .is_objc = true,
                   .class_bound = true});
  }
}

}  // namespace ivarfit::binary
