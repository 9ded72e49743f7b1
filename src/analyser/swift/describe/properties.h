#pragma once

#include "swift/layout/engine.h"

namespace ivarfit::swift {

/// The model's account of one stored property or tuple element.
Field describe_field(const PlacedField& placed, Engine& engine);

/// A property's name as source has it: "title" for "$__lazy_storage_$_title".
std::string_view written_name(const Property& property);

}  // namespace ivarfit::swift
