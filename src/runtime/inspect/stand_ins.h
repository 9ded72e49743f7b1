#pragma once

#include "runtime/classes/class.h"

namespace ivarfit::runtime {

/// Says, once for each class, that its size is not what a device would give, if that is so. Takes no lock.
void note_if_stand_in(Class cls);

}  // namespace ivarfit::runtime
