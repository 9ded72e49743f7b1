#pragma once

#include "model/model.h"
#include "saved/json_node.h"

// Reads the keys that only Swift's types and properties have.
namespace ivarfit::saved {

SwiftField read_swift_field(const Node& field);
void read_swift_keys(const Node& node, Type& type);

}  // namespace ivarfit::saved
