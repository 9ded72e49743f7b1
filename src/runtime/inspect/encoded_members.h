#pragma once

#include <vector>

#include "bytes/member.h"
#include "runtime/classes/abi.h"

namespace ivarfit::runtime {

/// Appends the ivar, going by its type encoding: one member for a scalar or an array, and one for each field
/// of a structure. An encoding leaves out packing and base classes, so a structure whose fields do not add up
/// to the ivar's size stays whole. Ivars must come in order, because a bit-field continues from the one
/// before.
void append_members(const objc_ivar& ivar, std::vector<object_bytes::Member>& members);

}  // namespace ivarfit::runtime
