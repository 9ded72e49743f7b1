#pragma once

namespace ivarfit::runtime {

/// IVARFIT_HEAP=FILE writes the live objects there when the process exits.
void read_heap_setting();

}  // namespace ivarfit::runtime
