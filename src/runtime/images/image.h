#pragma once

#include <objc/runtime.h>

#include <cstdint>

// What the registration object, which is linked into every executable and library, tells the runtime.
// This is an ABI between that object and the runtime: change it only together with `image_note_type`.
namespace ivarfit::runtime {

struct CategoryRecord;
struct ProtocolRecord;

template <typename Entry>
struct Section {
  Entry* first;
  Entry* last;

  Entry* begin() const { return first; }
  Entry* end() const { return last; }
};

struct Image {
  Section<SEL> selector_references;
  Section<Class> class_references;
  Section<ProtocolRecord*> protocol_references;
  Section<ProtocolRecord*> protocols;
  Section<Class> classes;
  Section<CategoryRecord*> categories;
  /// Those that have a +load method.
  Section<Class> loading_classes;
  Section<CategoryRecord*> loading_categories;
  /// Set by the runtime once it has read the image.
  const char* name;
};

/// An ELF note of this name and type holds the distance from its own contents to the Image. It lets the
/// runtime find images whose constructors have not run yet.
inline constexpr char image_note_name[] = "ivarfit";
inline constexpr std::uint32_t image_note_type = 1;

}  // namespace ivarfit::runtime

/// Reads every image that is loaded and new, then sends this one's +load messages.
OBJC_EXPORT void ivarfit_register_image(ivarfit::runtime::Image* image);
