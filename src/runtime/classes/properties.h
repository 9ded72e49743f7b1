#pragma once

#include <span>
#include <string_view>

#include "runtime/classes/abi.h"
#include "runtime/support/keepsakes.h"

namespace ivarfit::runtime {

objc_property_t make_property(Keepsakes& owner, const char* name, const objc_property_attribute_t* attributes,
                              unsigned int count);

objc_property_t find_property(std::span<const objc_property_t> properties, std::string_view name);

}  // namespace ivarfit::runtime
