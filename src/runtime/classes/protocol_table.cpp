// Protocols by name: loading compiled ones, and making new ones.
#include <string_view>
#include <unordered_map>

#include "runtime/classes/class.h"
#include "runtime/classes/properties.h"
#include "runtime/classes/protocol.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/support/copied_list.h"
#include "runtime/support/fatal.h"
#include "runtime/support/immortal.h"
#include "runtime/support/locks.h"

extern objc_class protocol_class asm("OBJC_CLASS_$_Protocol");

namespace ivarfit::runtime {
namespace {

std::unordered_map<std::string_view, ProtocolRecord*>& protocols_by_name() {
  static Immortal<std::unordered_map<std::string_view, ProtocolRecord*>> table;
  return *table;
}

void read_compiled_protocol(ProtocolRecord& record) {
  ProtocolData& data = *record.data;
  const char** extended_types = record.extended_types;
  for (std::size_t kind = 0; kind < data.method_lists.size(); ++kind) {
    for (const objc_method& method : entries(record.methods[kind])) {
      data.method_lists[kind].push_back({sel_registerName(name_of(method.name)), method.types,
                                         extended_types == nullptr ? nullptr : *extended_types++});
    }
  }
  for (objc_property& property : entries(record.instance_properties))
    data.instance_properties.push_back(&property);
  for (objc_property& property : entries(record.class_properties)) data.class_properties.push_back(&property);
  for (ProtocolRecord* adopted : entries(record.protocols))
    data.adopted.push_back(canonical_protocol(adopted));
}

/// Null, after a warning, if the protocol can no longer change.
ProtocolData* growing_protocol(Protocol* protocol, const char* caller) {
  if (protocol == nullptr) return nullptr;
  ProtocolData& data = data_of(protocol);
  if (data.under_construction) return &data;
  warn("%s: protocol %s is already registered", caller, data.canonical->name);
  return nullptr;
}

}  // namespace

ProtocolRecord* canonical_protocol(ProtocolRecord* record) {
  if (record->data == nullptr) {
    record->isa = &protocol_class;
    const auto [entry, is_new] = protocols_by_name().emplace(record->name, record);
    record->data = is_new ? new ProtocolData{.canonical = record} : entry->second->data;
    if (is_new) read_compiled_protocol(*record);
  }
  return record->data->canonical;
}

ProtocolData& data_of(Protocol* protocol) {
  return *canonical_protocol(static_cast<ProtocolRecord*>(protocol))->data;
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

Protocol* objc_getProtocol(const char* name) {
  if (name == nullptr) return nullptr;
  const std::lock_guard lock(metadata_lock);
  const auto found = protocols_by_name().find(name);
  return found == protocols_by_name().end() ? nullptr : found->second;
}

Protocol** objc_copyProtocolList(unsigned int* count) {
  const std::lock_guard lock(metadata_lock);
  std::vector<Protocol*> protocols;
  for (const auto& [name, record] : protocols_by_name()) protocols.push_back(record);
  return copied_list(protocols, count);
}

Protocol* objc_allocateProtocol(const char* name) {
  if (name == nullptr || objc_getProtocol(name) != nullptr) return nullptr;
  auto* record = new ProtocolRecord{};
  record->isa = &protocol_class;
  record->data = new ProtocolData{.canonical = record, .under_construction = true};
  record->name = record->data->keepsakes.keep_text(name);
  return record;
}

void objc_registerProtocol(Protocol* protocol) {
  const std::lock_guard lock(metadata_lock);
  if (ProtocolData* data = growing_protocol(protocol, __func__)) {
    data->under_construction = false;
    protocols_by_name().emplace(data->canonical->name, data->canonical);
  }
}

void protocol_addMethodDescription(Protocol* protocol, SEL selector, const char* types, BOOL required,
                                   BOOL instance) {
  if (selector == nullptr) return;
  const std::lock_guard lock(metadata_lock);
  if (ProtocolData* data = growing_protocol(protocol, __func__)) {
    data->methods(required, instance)
        .push_back({selector, data->keepsakes.keep_text(types == nullptr ? "" : types)});
  }
}

void protocol_addProtocol(Protocol* protocol, Protocol* addition) {
  if (addition == nullptr) return;
  const std::lock_guard lock(metadata_lock);
  ProtocolData* data = growing_protocol(protocol, __func__);
  if (data == nullptr) return;
  const ProtocolData& added = data_of(addition);
  if (added.under_construction) {
    warn("%s: protocol %s must be registered before another adopts it", __func__, added.canonical->name);
    return;
  }
  data->adopted.push_back(added.canonical);
}

void protocol_addProperty(Protocol* protocol, const char* name, const objc_property_attribute_t* attributes,
                          unsigned int count, BOOL required, BOOL instance) {
  // The ABI has no list of optional properties.
  if (name == nullptr || !required) return;
  const std::lock_guard lock(metadata_lock);
  if (ProtocolData* data = growing_protocol(protocol, __func__)) {
    data->properties(instance).push_back(make_property(data->keepsakes, name, attributes, count));
  }
}
