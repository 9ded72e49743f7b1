#pragma once

#include <string>

#include "project/yaml_tree.h"

// What is valid YAML, and yet surely not what its writer meant. Each of these throws, with the mend.
namespace ivarfit {

/// Curly quotes, and a list's dash that a word processor or a missing space made part of the value.
void check_setting_text(const YamlNode& value);

/// `key: a, b`, which is one value.
void check_not_a_list(const YamlNode& value);

/// NAME, NAME=VALUE or NAME(x)=VALUE, as after -D.
std::string checked_definition(const std::string& definition);

/// NAME, PREFIX* or *, as after -U.
std::string checked_undefinition(const std::string& name);

}  // namespace ivarfit
