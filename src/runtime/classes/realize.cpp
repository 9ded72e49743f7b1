#include "runtime/classes/realize.h"

#include <algorithm>
#include <array>

#include "runtime/classes/class_table.h"
#include "runtime/classes/protocol.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/support/fatal.h"
#include "sizing/slide.h"

namespace ivarfit::runtime {
namespace {

/// What class_getVersion gives for a metaclass on a device.
constexpr int metaclass_version = 7;

void attach_lists(Class cls, MethodList* methods, PropertyList* properties, ProtocolList* protocols) {
  ClassData& data = cls->data();
  data.methods.add_compiled(methods, cls);

  auto next_property = data.properties.begin();
  for (objc_property& property : entries(properties)) {
    next_property = data.properties.insert(next_property, &property) + 1;
  }
  auto next_protocol = data.protocols.begin();
  for (ProtocolRecord* protocol : entries(protocols)) {
    next_protocol = data.protocols.insert(next_protocol, canonical_protocol(protocol)) + 1;
  }
}

ClassData& install_compiled(Class cls, Class instance_class, const char* image_name) {
  const ClassDescription& compiled = *cls->compiled;
  ClassData& data = install_class_data(cls, instance_class, compiled);
  data.image_name = image_name;
  attach_lists(cls, compiled.methods, compiled.properties, compiled.protocols);
  for (objc_ivar& ivar : entries(compiled.ivars)) {
    if (ivar.offset != nullptr) data.ivars.push_back(&ivar);
  }
  return data;
}

bool is_stand_in_mark(const ProtocolRecord* protocol) {
  return std::string_view(protocol->name) == "IvarfitStandIn";
}

/// Posts write small versions of these themselves, and mean their own by the name.
bool yields_its_name(Class cls) {
  constexpr std::array<std::string_view, 8> names{
      "NSArray",         "NSMutableArray", "NSDictionary", "NSMutableDictionary",
      "NSMutableString", "NSNumber",       "NSNull",       "NSException"};
  return std::ranges::count(names, cls->name()) != 0 &&
         cls->data().image_name == find_class("NSObject")->data().image_name;
}

void slide_ivars(ClassData& data, std::uint32_t superclass_size) {
  std::uint64_t alignment = 1;
  for (Ivar ivar : data.ivars) alignment = std::max(alignment, ivar->alignment());
  const auto distance = static_cast<std::uint32_t>(
      sizing::ivar_slide(data.description.instance_start, superclass_size, alignment));
  // Offsets that cannot change may be in read-only memory, so even adding zero would fault.
  if (distance == 0) return;
  for (Ivar ivar : data.ivars) *ivar->offset += distance;
  data.description.instance_start += distance;
  data.description.unaligned_size += distance;
}

}  // namespace

ClassData& install_class_data(Class cls, Class instance_class, const ClassDescription& description) {
  cls->realized_data = new ClassData{.description = description, .instance_class = instance_class};
  std::uint32_t flags = class_flag::realized;
  if (cls != instance_class) {
    flags |= class_flag::metaclass;
    cls->realized_data->version = metaclass_version;
  } else if (cls->superclass != nullptr) {
    flags |= cls->superclass->flags & class_flag::inherited;
  }
  cls->set(flags);
  link_to_superclass(cls);
  return *cls->realized_data;
}

void realize_compiled_class(Class cls, const char* image_name) {
  ClassData& data = install_compiled(cls, cls, image_name);
  install_compiled(cls->isa, cls, image_name);

  if (cls->superclass != nullptr) slide_ivars(data, cls->superclass->unaligned_size());
  cls->fast_size_bits =
      data.description.unaligned_size == 0 ? 0 : sizing::fast_size_bits(cls->unaligned_size());

  data.cxx_construct = data.methods.find(selectors.cxx_construct);
  data.cxx_destruct = data.methods.find(selectors.cxx_destruct);
  if (data.cxx_construct != nullptr) cls->set(class_flag::cxx_constructor);
  if (data.cxx_destruct != nullptr) cls->set(class_flag::cxx_destructor);
  if (std::ranges::any_of(data.protocols, is_stand_in_mark)) {
    cls->set(class_flag::stand_in | class_flag::stand_in_layout);
  }

  Class other = find_class(cls->name());
  if (other != nullptr && yields_its_name(other)) {
    take_name(cls);
  } else if (other != nullptr) {
    const char* other_image = other->data().image_name;
    warn("class %s is implemented in both %s and %s; its name finds the first", cls->name(),
         other_image == nullptr ? "the running program" : other_image, image_name);
  }
  add_class(cls);
}

void attach_category(const CategoryRecord& category) {
  Class cls = category.cls;
  attach_lists(cls, category.instance_methods, category.instance_properties, category.protocols);
  attach_lists(cls->isa, category.class_methods, category.class_properties, category.protocols);
  if (category.instance_methods != nullptr) methods_changed(cls);
  if (category.class_methods != nullptr) methods_changed(cls->isa);
}

}  // namespace ivarfit::runtime
