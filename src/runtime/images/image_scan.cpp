#include "runtime/images/image_scan.h"

#include <link.h>
#include <sys/auxv.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "runtime/support/immortal.h"
#include "sizing/alignment.h"

namespace ivarfit::runtime {
namespace {

Image* image_in_notes(std::uintptr_t start, const ElfW(Phdr) & segment) {
  const std::uint64_t alignment = std::max<std::uint64_t>(segment.p_align, 4);
  for (std::uintptr_t at = start; at + sizeof(ElfW(Nhdr)) <= start + segment.p_memsz;) {
    const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(at);
    const std::uintptr_t contents = sizing::align_up(at + sizeof(*note) + note->n_namesz, alignment);
    if (note->n_type == image_note_type && note->n_namesz == sizeof(image_note_name) &&
        std::memcmp(note + 1, image_note_name, sizeof(image_note_name)) == 0) {
      return reinterpret_cast<Image*>(contents + *reinterpret_cast<const std::int32_t*>(contents));
    }
    at = sizing::align_up(contents + note->n_descsz, alignment);
  }
  return nullptr;
}

int collect_new_image(dl_phdr_info* object, std::size_t /*size*/, void* found) {
  for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    Image* image =
        segment.p_type == PT_NOTE ? image_in_notes(object->dlpi_addr + segment.p_vaddr, segment) : nullptr;
    if (image == nullptr || image->name != nullptr) continue;
    // The loader leaves the executable's name empty.
    const char* path =
        *object->dlpi_name == '\0' ? reinterpret_cast<const char*>(getauxval(AT_EXECFN)) : object->dlpi_name;
    static_cast<std::vector<FoundImage>*>(found)->push_back({image, path});
  }
  return 0;
}

}  // namespace

std::vector<const char*>& image_names() {
  static Immortal<std::vector<const char*>> names;
  return *names;
}

std::vector<FoundImage> find_new_images() {
  std::vector<FoundImage> found;
  dl_iterate_phdr(collect_new_image, &found);
  // The loader lists an image before those that it brought in.
  std::ranges::reverse(found);
  return found;
}

}  // namespace ivarfit::runtime
