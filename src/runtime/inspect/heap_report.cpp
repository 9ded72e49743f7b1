// Live objects by class, in the columns of Apple's heap(1). Like that tool, it finds them by reading the
// first word of every live block, so allocation pays nothing for it.
#include "runtime/inspect/heap_report.h"

#include <Block.h>
#include <ivarfit/inspect.h>
#include <malloc/malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <unordered_map>

#include "runtime/classes/class_table.h"
#include "runtime/inspect/stand_ins.h"
#include "runtime/language/block_layout.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

struct Tally {
  /// Null for the blocks that are not objects.
  Class cls = nullptr;
  std::size_t count = 0;
  std::size_t bytes = 0;
  std::size_t slack = 0;
};

/// The bytes that the object uses, or 0 if the block only happens to begin with its class's address.
std::size_t object_size_in(id block, Isa isa) {
  if (isa.is_packed()) return sizing::is_packed_isa(isa.bits, isa_layout) ? isa.cls()->instance_size() : 0;
  if (isa.bits != Isa::raw(isa.cls()).bits) return 0;
  if (isa.cls() == static_cast<void*>(_NSConcreteMallocBlock)) {
    const auto* literal = reinterpret_cast<const BlockLiteral*>(block);
    const bool is_block = malloc_size(block) >= sizeof(BlockLiteral) &&
                          literal->flags.has(BlockFlags::on_heap) && literal->reserved == 0 &&
                          literal->flags.count() != 0;
    return is_block ? literal->descriptor->size : 0;
  }
  // Lists of classes live in the default zone, and instances with a raw isa do not.
  return malloc_zone_from_ptr(block) == malloc_default_zone() ? 0 : isa.cls()->instance_size();
}

class Census {
 public:
  /// Most numerous first.
  std::vector<Tally> take() {
    const std::lock_guard lock(metadata_lock);
    for (Class cls : all_classes()) by_class_[cls].cls = cls;
    ivarfit_malloc_walk(
        nullptr,
        [](void* census, void* block, size_t size) {
          static_cast<Census*>(census)->add(static_cast<id>(block), size);
        },
        this);

    std::vector<Tally> tallies{others_};
    for (Class cls : all_classes()) {
      if (by_class_[cls].count != 0) tallies.push_back(by_class_[cls]);
    }
    std::ranges::stable_sort(tallies, std::greater(), &Tally::count);
    return tallies;
  }

 private:
  void add(id block, std::size_t size) {
    const Isa isa = load_isa(block);
    const auto found = by_class_.find(isa.cls());
    const std::size_t used = found == by_class_.end() ? 0 : object_size_in(block, isa);
    const bool is_object = used != 0 && used <= size;
    Tally& tally = is_object ? found->second : others_;
    ++tally.count;
    tally.bytes += size;
    if (is_object) tally.slack += size - used;
  }

  std::unordered_map<Class, Tally> by_class_;
  Tally others_;
};

double mean(std::size_t total, const Tally& tally) {
  return tally.count == 0 ? 0 : static_cast<double>(total) / static_cast<double>(tally.count);
}

void print_census(std::FILE* file, const std::vector<Tally>& tallies) {
  Tally all;
  for (const Tally& tally : tallies) {
    all.count += tally.count;
    all.bytes += tally.bytes;
    all.slack += tally.slack;
  }
  std::fprintf(file, "Process:         %s [%d]\nAllocator:       %s\n\nAll zones: %zu nodes (%zu bytes)\n\n",
               program_invocation_short_name, getpid(), ivarfit_malloc_size_rule(), all.count, all.bytes);

  const auto heading = [file](auto... titles) {
    std::fprintf(file, "%8s %10s %9s   %-48s  %-6s  %s\n", titles...);
  };
  heading("COUNT", "BYTES", "AVG", "CLASS_NAME", "TYPE", "BINARY");
  heading("=====", "=====", "===", "==========", "====", "======");
  for (const Tally& tally : tallies) {
    std::fprintf(file, "%8zu %10zu %9.1f   ", tally.count, tally.bytes, mean(tally.bytes, tally));
    if (tally.cls == nullptr) {
      std::fputs("non-object\n", file);
    } else {
      const char* image = tally.cls->data().image_name;
      std::fprintf(file, "%-48s  %-6s  %s\n", tally.cls->name(), "ObjC",
                   image == nullptr ? "<unknown>" : basename(image));
    }
  }

  // A table of its own, so that whatever reads heap's table can read the one above.
  std::fprintf(file, "\nSlack (malloc_size less class_getInstanceSize): %zu bytes\n\n", all.slack);
  std::fprintf(file, "%19s %9s   %s\n%19s %9s   %s\n", "SLACK", "AVG", "CLASS_NAME",
               "=====", "===", "==========");
  for (const Tally& tally : tallies) {
    if (tally.cls == nullptr) continue;
    note_if_stand_in(tally.cls);
    std::fprintf(file, "%19zu %9.1f   %s\n", tally.slack, mean(tally.slack, tally), tally.cls->name());
  }
}

constinit const char* exit_report_path = nullptr;
constinit pid_t reporting_process = 0;

void write_heap_at_exit() {
  if (getpid() == reporting_process && !ivarfit_write_heap(exit_report_path)) {
    warn("cannot write %s: %s", exit_report_path, std::strerror(errno));
  }
}

}  // namespace

void read_heap_setting() {
  const char* path = secure_getenv("IVARFIT_HEAP");
  if (path == nullptr || *path == '\0') return;
  // The program may change directory, and its children must not overwrite its report.
  std::error_code ignored;
  exit_report_path = strdup(std::filesystem::absolute(path, ignored).c_str());
  reporting_process = getpid();
  unsetenv("IVARFIT_HEAP");
  std::atexit(write_heap_at_exit);
}

}  // namespace ivarfit::runtime

BOOL ivarfit_write_heap(const char* path) {
  const std::vector tallies = ivarfit::runtime::Census().take();
  std::FILE* file = std::fopen(path, "w");
  if (file == nullptr) return NO;
  print_census(file, tallies);
  const bool all_written = std::ferror(file) == 0;
  return std::fclose(file) == 0 && all_written;
}
