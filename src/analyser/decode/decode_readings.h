#pragma once

#include "bytes/member.h"
#include "model/model.h"

namespace ivarfit::decode {

/// Says how to read the member's bytes, which are those of `field`.
void choose_reading(object_bytes::Member& member, const Field& field);

}  // namespace ivarfit::decode
