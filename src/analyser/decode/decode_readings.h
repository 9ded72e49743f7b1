#pragma once

#include "bytes/member.h"
#include "model/model.h"

namespace ivarfit::decode {

/// Says how to read the member's bytes, going by the name of the field's type. A typedef that is not one of
/// the standard ones stays unknown.
void choose_reading(object_bytes::Member& member, const Field& field);

}  // namespace ivarfit::decode
