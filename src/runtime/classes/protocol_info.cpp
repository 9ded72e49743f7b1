// What a protocol declares, and who adopts it.
#include <objc/objc-internal.h>

#include <algorithm>
#include <cstring>

#include "runtime/bridge.h"
#include "runtime/classes/class.h"
#include "runtime/classes/properties.h"
#include "runtime/classes/protocol.h"
#include "runtime/support/copied_list.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

/// The first thing that `find` gives for the protocol or, depth first, for one that it adopts.
template <typename Find>
auto search_protocols(ProtocolData& data, Find find) -> decltype(find(data)) {
  if (auto found = find(data)) return found;
  for (ProtocolRecord* adopted : data.adopted) {
    if (auto found = search_protocols(*adopted->data, find)) return found;
  }
  return {};
}

ProtocolMethod find_protocol_method(Protocol* protocol, SEL selector, bool required, bool instance) {
  if (protocol == nullptr) return {};
  const std::lock_guard lock(metadata_lock);
  const ProtocolMethod* found = search_protocols(data_of(protocol), [&](ProtocolData& data) {
    const std::vector<ProtocolMethod>& methods = data.methods(required, instance);
    const auto method = std::ranges::find(methods, selector, &ProtocolMethod::name);
    return method == methods.end() ? nullptr : &*method;
  });
  return found == nullptr ? ProtocolMethod{} : *found;
}

objc_method_description describe_method(const ProtocolMethod& method) {
  return {method.name, const_cast<char*>(method.types)};
}

bool adopts(ProtocolData& protocol, const ProtocolData& other) {
  return search_protocols(protocol, [&](const ProtocolData& data) { return &data == &other; });
}

bool class_adopts(Class cls, const ProtocolData& protocol) {
  return std::ranges::any_of(cls->data().protocols,
                             [&](ProtocolRecord* listed) { return adopts(*listed->data, protocol); });
}

Protocol** copy_protocols(const std::vector<ProtocolRecord*>& records, unsigned int* count) {
  return copied_list(std::vector<Protocol*>(records.begin(), records.end()), count);
}

}  // namespace

bool inherits_protocol(Class cls, id protocol) {
  while (cls != nullptr && !class_conformsToProtocol(cls, protocol)) cls = cls->superclass;
  return cls != nullptr;
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

BOOL class_conformsToProtocol(Class cls, Protocol* protocol) {
  if (cls == nullptr || protocol == nullptr) return NO;
  const std::lock_guard lock(metadata_lock);
  return class_adopts(cls, data_of(protocol));
}

BOOL class_addProtocol(Class cls, Protocol* protocol) {
  if (cls == nullptr || protocol == nullptr) return NO;
  const std::lock_guard lock(metadata_lock);
  if (class_adopts(cls, data_of(protocol))) return NO;
  std::vector<ProtocolRecord*>& protocols = cls->data().protocols;
  protocols.insert(protocols.begin(), data_of(protocol).canonical);
  return YES;
}

Protocol** class_copyProtocolList(Class cls, unsigned int* count) {
  if (cls == nullptr) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  return copy_protocols(cls->data().protocols, count);
}

const char* protocol_getName(Protocol* protocol) {
  return protocol == nullptr ? "nil" : static_cast<ProtocolRecord*>(protocol)->name;
}

BOOL protocol_isEqual(Protocol* protocol, Protocol* other) {
  if (protocol == nullptr || other == nullptr) return protocol == other;
  return std::strcmp(protocol_getName(protocol), protocol_getName(other)) == 0;
}

BOOL protocol_conformsToProtocol(Protocol* protocol, Protocol* other) {
  if (protocol == nullptr || other == nullptr) return NO;
  const std::lock_guard lock(metadata_lock);
  return adopts(data_of(protocol), data_of(other));
}

objc_method_description protocol_getMethodDescription(Protocol* protocol, SEL selector, BOOL required,
                                                      BOOL instance) {
  return describe_method(find_protocol_method(protocol, selector, required, instance));
}

const char* _protocol_getMethodTypeEncoding(Protocol* protocol, SEL selector, BOOL required, BOOL instance) {
  return find_protocol_method(protocol, selector, required, instance).extended_types;
}

objc_method_description* protocol_copyMethodDescriptionList(Protocol* protocol, BOOL required, BOOL instance,
                                                            unsigned int* count) {
  if (protocol == nullptr) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  std::vector<objc_method_description> descriptions;
  std::ranges::transform(data_of(protocol).methods(required, instance), std::back_inserter(descriptions),
                         describe_method);
  return copied_list(descriptions, count);
}

objc_property_t protocol_getProperty(Protocol* protocol, const char* name, BOOL required, BOOL instance) {
  if (protocol == nullptr || name == nullptr || !required) return nullptr;
  const std::lock_guard lock(metadata_lock);
  return search_protocols(data_of(protocol),
                          [&](ProtocolData& data) { return find_property(data.properties(instance), name); });
}

objc_property_t* protocol_copyPropertyList2(Protocol* protocol, unsigned int* count, BOOL required,
                                            BOOL instance) {
  if (protocol == nullptr || !required) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  return copied_list(data_of(protocol).properties(instance), count);
}

objc_property_t* protocol_copyPropertyList(Protocol* protocol, unsigned int* count) {
  return protocol_copyPropertyList2(protocol, count, YES, YES);
}

Protocol** protocol_copyProtocolList(Protocol* protocol, unsigned int* count) {
  if (protocol == nullptr) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  return copy_protocols(data_of(protocol).adopted, count);
}
