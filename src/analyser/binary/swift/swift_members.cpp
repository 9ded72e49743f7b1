#include <algorithm>

#include "binary/swift/swift_types.h"
#include "model/codes.h"

// The half of SwiftTypes that fills in one declaration.
namespace ivarfit::binary {
namespace {

constexpr std::string_view keep_reflection = "build with SWIFT_REFLECTION_METADATA_LEVEL = all";

void doubt_if_stripped(swift::Declaration& type) {
  if (!type.members_hidden || type.stored) return;
  type.doubts.push_back(
      {Certainty::unknown,
       codes::laid_out_at_run_time,
       fmt::format("{} is laid out at run time, and was built without reflection metadata", type.name),
       std::string(keep_reflection),
       {.file = type.image}});
}

}  // namespace

void SwiftTypes::read_type(const Pointer& mangled, swift::TypeRef& place) {
  if (!names_.is_hidden(mangled)) {
    place = names_.type(mangled);
    return;
  }
  place = universe_.types().unresolved({}, "only a symbol names it, and that was stripped",
                                       "pass the binary's dSYM too");
  hidden_.add(place, image_.address_of(mangled));
}

void SwiftTypes::read_parameters(const Descriptor& descriptor, swift::Declaration& type) {
  if (!descriptor.is_generic()) return;
  const std::vector<std::uint32_t>& levels = names_.context(descriptor.address()).levels;
  for (std::uint32_t depth = 0; depth < levels.size(); ++depth) {
    spend_members(levels[depth]);
    for (std::uint32_t index = 0; index < levels[depth]; ++index)
      type.parameters.push_back({.depth = depth, .index = index});
  }
  for (const RequirementRecord& requirement : descriptor.requirements()) {
    const swift::TypeRef subject = names_.type(requirement.subject);
    const auto parameter = std::ranges::find_if(type.parameters, [&](const swift::GenericParameter& each) {
      return subject->node == swift::Node::parameter && each.depth == subject->depth &&
             each.index == subject->index;
    });
    if (parameter == type.parameters.end()) continue;
    parameter->class_bound |= requirement.demands_class;
    if (const swift::TypeRef protocol =
            requirement.protocol ? names_.referent(requirement.protocol) : nullptr)
      parameter->constraints.push_back(protocol);
  }
}

void SwiftTypes::spend_members(std::uint64_t count) {
  if (count > members_left_) throw Error("damaged: it claims {} members, which do not fit the file", count);
  members_left_ -= count;
}

void SwiftTypes::read_members(const Descriptor& descriptor, swift::Declaration& type) {
  spend_members(descriptor.field_count());
  const std::optional<std::vector<FieldRecord>> records = descriptor.field_records();
  type.members_hidden = !records && descriptor.field_count() != 0;
  if (!records) return;
  const bool is_enum = type.kind == swift::DeclKind::enumeration;
  // Reserved, since the place of a hidden type must not move.
  is_enum ? type.cases.reserve(records->size()) : type.properties.reserve(records->size());
  for (const FieldRecord& record : *records) {
    const Atom name =
        record.name.empty() ? Atom(fmt::format("#{}", &record - records->data() + 1)) : record.name;
    if (is_enum) {
      type.cases.push_back({.name = name, .indirect = record.is_indirect});
      if (record.type) read_type(record.type, type.cases.back().payload);
    } else {
      type.properties.push_back({.name = name, .is_var = record.is_var});
      read_type(record.type, type.properties.back().type);
    }
  }
}

/// C's rules place its fields, so only its figures are of use.
void SwiftTypes::read_imported(const Descriptor& descriptor, swift::Declaration& type) {
  type.members_hidden = true;
  if (descriptor.is_class()) return;
  if (const std::optional<StoredValue> stored = layouts_.of(descriptor)) type.stored = stored->layout;
}

void SwiftTypes::read_value(const Descriptor& descriptor, swift::Declaration& type) {
  const std::optional<StoredValue> stored = layouts_.of(descriptor);
  if (stored) type.stored = stored->layout;
  type.laid_out_at_run_time = !stored && (descriptor.is_generic() || descriptor.is_completed_at_run_time());
  read_members(descriptor, type);
  doubt_if_stripped(type);
  if (!stored || stored->offsets.size() != type.properties.size()) return;
  for (std::size_t index = 0; index < type.properties.size(); ++index)
    type.properties[index].stored_offset = stored->offsets[index];
}

void SwiftTypes::read_class(const Descriptor& descriptor, swift::Declaration& type) {
  ListedClass known;
  if (const auto listed = listed_classes_.find(descriptor.address()); listed != listed_classes_.end())
    known = std::move(listed->second);
  type.stored = known.stored;
  type.runtime_name = known.runtime_name;
  type.laid_out_at_run_time = !type.stored;
  if (const std::optional<std::uint64_t> address = type.stored ? std::nullopt : descriptor.class_data()) {
    const ClassData data = read_class_data(image_, *address);
    if (!data.name.empty()) type.runtime_name = data.name;
    if (!may_store_stale_sizes_ || (data.flags & ClassData::has_swift_initializer) == 0)
      known.ivars = ivars_.read_sizes(data);
  }
  if (!type.runtime_name.starts_with("_Tt")) type.objc_name = type.runtime_name;

  if (const Pointer superclass = descriptor.superclass()) read_type(superclass, type.superclass);
  read_members(descriptor, type);
  if (known.ivars.size() == descriptor.field_count()) apply_ivars(known.ivars, type);
  doubt_if_stripped(type);
  type.custom_executor =
      descriptor.is_actor() && (type.properties.empty() || type.properties[0].name != "$defaultActor");
}

/// The ivar list survives the stripping of reflection metadata. It gives a size of 0 for what is not known.
void SwiftTypes::apply_ivars(std::span<const Field> ivars, swift::Declaration& type) {
  if (std::exchange(type.members_hidden, false)) {
    const swift::TypeRef stripped =
        universe_.types().unresolved({}, "it was built without reflection metadata", keep_reflection);
    type.properties.assign(ivars.size(), {.type = stripped});
  }
  for (std::size_t index = 0; index < ivars.size(); ++index) {
    const Field& ivar = ivars[index];
    swift::Property& property = type.properties[index];
    if (!ivar.name.empty()) property.name = ivar.name;
    if (type.stored) property.stored_offset = ivar.offset;
    if (type.stored || ivar.size != 0) property.stored_figures = {ivar.size, ivar.type_alignment()};
  }
}

}  // namespace ivarfit::binary
