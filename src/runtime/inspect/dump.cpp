// ivarfit_dump. It must work from a debugger, on any pointer that was once an object, so it sends no message.
#include <Block.h>
#include <dlfcn.h>
#include <ivarfit/inspect.h>
#include <malloc/malloc.h>

#include <cstdio>

#include "bytes/view.h"
#include "runtime/bridge.h"
#include "runtime/classes/class_table.h"
#include "runtime/inspect/encoded_members.h"
#include "runtime/inspect/stand_ins.h"
#include "runtime/language/block_layout.h"
#include "runtime/objects/isa.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

using object_bytes::Member;
using object_bytes::Reading;

void append_ivars(Class cls, std::vector<Member>& members) {
  if (cls->superclass != nullptr) append_ivars(cls->superclass, members);
  for (Ivar ivar : cls->data().ivars) {
    // The view draws the isa itself, declared or not.
    if (*ivar->offset != 0) append_members(*ivar, members);
  }
}

std::vector<Member> class_object_members() {
  const auto word = [](const char* name, const char* type, std::size_t offset, Reading reading) {
    return Member{.name = name, .type = type, .offset = offset, .size = sizeof(void*), .reading = reading};
  };
  return {word("superclass", "Class", 8, Reading::object), word("cache", "void *", 16, Reading::pointer),
          word("flags", "uintptr_t", 24, Reading::pointer), word("data", "void *", 32, Reading::pointer)};
}

std::vector<Member> block_members(std::size_t size) {
  std::vector<Member> members{
      {.name = "flags", .type = "int", .offset = 8, .size = 4, .reading = Reading::opaque},
      {.name = "reserved", .type = "int", .offset = 12, .size = 4, .reading = Reading::signed_integer},
      {.name = "invoke", .type = "function *", .offset = 16, .size = 8, .reading = Reading::pointer},
      {.name = "descriptor", .type = "void *", .offset = 24, .size = 8, .reading = Reading::pointer},
  };
  if (size > sizeof(BlockLiteral)) {
    members.push_back({"(captures)", "", sizeof(BlockLiteral), size - sizeof(BlockLiteral), Reading::opaque});
  }
  return members;
}

/// What an ivar points at, if it is safe to look: an unretained pointer may dangle.
std::string remark_on(id referent) {
  Dl_info image;
  if (referent == nullptr) return "";
  if (!is_tagged(referent) && malloc_size(referent) == 0 && dladdr(referent, &image) == 0) return "";
  if (!is_known_class(class_of(referent))) return "";
  if (class_of(referent)->is_metaclass()) return std::string("class ") + static_cast<Class>(referent)->name();
  const std::optional<std::string> text = text_of_string(referent);
  if (!text) return class_of(referent)->name();
  const std::string_view whole = *text;
  const std::string_view first_line = whole.substr(0, whole.find_first_of("\n\r\x1b"));
  return "@\"" + std::string(first_line) + (first_line == whole ? "\"" : "...");
}

object_bytes::View view_of(id object) {
  Class cls = class_of(object);
  object_bytes::View view{
      .heading = cls->name(),
      .address = reinterpret_cast<std::uintptr_t>(object),
      .isa = object_bytes::IsaReading{.layout = &isa_layout, .class_name = cls->name()},
      .size = cls->instance_size(),
      .malloc_size = malloc_size(object),
  };
  if (cls->is_metaclass()) {
    view.heading = (static_cast<Class>(object)->is_metaclass() ? "metaclass " : "class ") +
                   std::string(static_cast<Class>(object)->name());
    view.isa->class_name += "'s metaclass";
    view.members = class_object_members();
  } else if (cls->descends_from(reinterpret_cast<Class>(_NSConcreteGlobalBlock)->superclass)) {
    view.size = reinterpret_cast<BlockLiteral*>(object)->descriptor->size;
    view.members = block_members(view.size);
  } else {
    if (cls->superclass != nullptr) view.heading += std::string(" : ") + cls->superclass->name();
    const std::lock_guard lock(metadata_lock);
    append_ivars(cls, view.members);
  }

  view.bytes = {reinterpret_cast<const std::uint8_t*>(object), std::max(view.size, view.malloc_size)};
  for (Member& member : view.members) {
    if (member.reading != Reading::object || member.elements != 0) continue;
    member.remark = remark_on(
        reinterpret_cast<id>(object_bytes::integer_in(view.bytes.subspan(member.offset, sizeof(id)))));
  }
  return view;
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

void ivarfit_dump(id object) {
  if (object == nullptr) {
    std::puts("nil");
  } else if (!is_known_class(class_of(object))) {
    std::printf("%p is not a live object: its first word names no class\n", static_cast<void*>(object));
  } else if (is_tagged(object)) {
    std::printf("%p is a tagged pointer, %s · malloc_size 0\n", static_cast<void*>(object),
                remark_on(object).c_str());
  } else {
    note_if_stand_in(class_of(object));
    for (const std::string& line : render(view_of(object))) std::puts(line.c_str());
  }
  std::fflush(stdout);
}
