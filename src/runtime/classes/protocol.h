#pragma once

#include <array>
#include <vector>

#include "runtime/classes/abi.h"
#include "runtime/support/keepsakes.h"

namespace ivarfit::runtime {

struct ProtocolMethod {
  SEL name;
  const char* types;
  const char* extended_types;
};

/// A protocol in a form that can grow. All records of one name share it. Guarded by metadata_lock.
struct ProtocolData {
  /// The record that stands for the protocol: the first to be loaded.
  ProtocolRecord* canonical = nullptr;
  bool under_construction = false;
  std::vector<ProtocolRecord*> adopted;
  /// In the order of ProtocolRecord::methods.
  std::array<std::vector<ProtocolMethod>, 4> method_lists;
  std::vector<objc_property_t> instance_properties;
  std::vector<objc_property_t> class_properties;
  Keepsakes keepsakes;

  std::vector<ProtocolMethod>& methods(bool required, bool instance) {
    return method_lists[(required ? 0 : 2) + (instance ? 0 : 1)];
  }
  std::vector<objc_property_t>& properties(bool instance) {
    return instance ? instance_properties : class_properties;
  }
};

// The caller of these holds metadata_lock.

/// The one record that stands for all of this name. Registers the protocol if it is new.
ProtocolRecord* canonical_protocol(ProtocolRecord* record);

ProtocolData& data_of(Protocol* protocol);

}  // namespace ivarfit::runtime
