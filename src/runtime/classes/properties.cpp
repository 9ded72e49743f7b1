#include "runtime/classes/properties.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "runtime/classes/class.h"
#include "runtime/support/copied_list.h"
#include "runtime/support/locks.h"

// An attribute string is a comma-separated list. Each item is a one-letter name, or a longer one in quotes,
// and then its value: T@"NSString",C,N,V_name.
namespace ivarfit::runtime {
namespace {

struct Attribute {
  std::string_view name;
  std::string_view value;
};

/// The name of a C++ template in a type may hold commas of its own.
std::size_t end_of_attribute(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == _C_STRUCT_B) ++depth;
    if (text[at] == _C_STRUCT_E) --depth;
    if (text[at] == ',' && depth <= 0) return at;
  }
  return text.size();
}

std::vector<Attribute> parse_attributes(objc_property_t property) {
  std::vector<Attribute> attributes;
  std::string_view rest = property == nullptr ? "" : property->attributes;
  while (!rest.empty()) {
    const std::string_view item = rest.substr(0, end_of_attribute(rest));
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    if (item.empty()) continue;
    if (item.front() != '"') {
      attributes.push_back({item.substr(0, 1), item.substr(1)});
    } else if (const std::size_t quote = item.find('"', 1); quote != std::string_view::npos) {
      attributes.push_back({item.substr(1, quote - 1), item.substr(quote + 1)});
    }
  }
  return attributes;
}

std::string join_attributes(std::span<const objc_property_attribute_t> attributes) {
  std::string text;
  for (const auto& [name, value] : attributes) {
    if (name == nullptr || value == nullptr) continue;
    if (!text.empty()) text += ',';
    const char* quote = std::strlen(name) > 1 ? "\"" : "";
    text.append(quote).append(name).append(quote).append(value);
  }
  return text;
}

objc_property_t find_inherited_property(Class cls, std::string_view name) {
  for (; cls != nullptr; cls = cls->superclass) {
    if (objc_property_t property = find_property(cls->data().properties, name)) return property;
  }
  return nullptr;
}

void add_property(ClassData& data, const char* name, const objc_property_attribute_t* attributes,
                  unsigned int count) {
  data.properties.insert(data.properties.begin(), make_property(data.keepsakes, name, attributes, count));
}

}  // namespace

objc_property_t make_property(Keepsakes& owner, const char* name, const objc_property_attribute_t* attributes,
                              unsigned int count) {
  return owner.keep(
      objc_property{owner.keep_text(name), owner.keep_text(join_attributes({attributes, count}))});
}

objc_property_t find_property(std::span<const objc_property_t> properties, std::string_view name) {
  const auto found =
      std::ranges::find_if(properties, [name](objc_property_t each) { return each->name == name; });
  return found == properties.end() ? nullptr : *found;
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

objc_property_t class_getProperty(Class cls, const char* name) {
  if (name == nullptr) return nullptr;
  const std::lock_guard lock(metadata_lock);
  return find_inherited_property(cls, name);
}

objc_property_t* class_copyPropertyList(Class cls, unsigned int* count) {
  if (cls == nullptr) return no_list(count);
  const std::lock_guard lock(metadata_lock);
  return copied_list(cls->data().properties, count);
}

BOOL class_addProperty(Class cls, const char* name, const objc_property_attribute_t* attributes,
                       unsigned int count) {
  if (cls == nullptr || name == nullptr) return NO;
  const std::lock_guard lock(metadata_lock);
  if (find_inherited_property(cls, name) != nullptr) return NO;
  add_property(cls->data(), name, attributes, count);
  return YES;
}

void class_replaceProperty(Class cls, const char* name, const objc_property_attribute_t* attributes,
                           unsigned int count) {
  if (cls == nullptr || name == nullptr) return;
  const std::lock_guard lock(metadata_lock);
  ClassData& data = cls->data();
  if (objc_property_t property = find_property(data.properties, name)) {
    property->attributes = data.keepsakes.keep_text(join_attributes({attributes, count}));
  } else {
    add_property(data, name, attributes, count);
  }
}

const char* property_getName(objc_property_t property) {
  return property == nullptr ? nullptr : property->name;
}

const char* property_getAttributes(objc_property_t property) {
  return property == nullptr ? nullptr : property->attributes;
}

objc_property_attribute_t* property_copyAttributeList(objc_property_t property, unsigned int* count) {
  const std::vector<Attribute> attributes = parse_attributes(property);
  if (attributes.empty()) return no_list(count);

  // One block holds the list and its strings, so that one free() releases both.
  const std::size_t list_size = (attributes.size() + 1) * sizeof(objc_property_attribute_t);
  const std::size_t text_size = std::strlen(property->attributes) + 2 * attributes.size();
  auto* list = static_cast<objc_property_attribute_t*>(std::calloc(1, list_size + text_size));
  if (list == nullptr) return no_list(count);
  char* next_text = reinterpret_cast<char*>(list) + list_size;
  const auto store = [&next_text](std::string_view text) {
    return std::exchange(next_text, next_text + text.copy(next_text, text.size()) + 1);
  };
  std::ranges::transform(attributes, list, [&](const Attribute& attribute) {
    return objc_property_attribute_t{store(attribute.name), store(attribute.value)};
  });
  if (count != nullptr) *count = static_cast<unsigned int>(attributes.size());
  return list;
}

char* property_copyAttributeValue(objc_property_t property, const char* name) {
  if (name == nullptr) return nullptr;
  for (const Attribute& attribute : parse_attributes(property)) {
    if (attribute.name == name) return strndup(attribute.value.data(), attribute.value.size());
  }
  return nullptr;
}
