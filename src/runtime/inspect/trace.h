#pragma once

#include <objc/objc.h>

#include "sizing/instance_size.h"

// IVARFIT_TRACE=1 prints each allocation's steps. It works by keeping every class off the inlined allocation
// path, which therefore has nothing to test.
namespace ivarfit::runtime {

inline constinit bool is_tracing = false;

void read_trace_setting();

/// Call once the object has its isa.
void trace_allocation(id object, std::size_t extra_bytes, sizing::AllocRequest request);

}  // namespace ivarfit::runtime
