#include "driver/system_choice.h"

#include "layout/system/releases.h"

namespace ivarfit::driver {
namespace {

void note_doubtful_allocator(Target target, OsVersion version, Report& report) {
  if (!is_allocator_in_doubt(target, version)) return;
  report.notes.push_back(
      {codes::allocator_choice,
       fmt::format("Apple's sources leave open which allocator a simulator of {} has; nano "
                   "was taken, and --allocator xzone gives the other answer",
                   release_name(target.platform, version.major))});
}

}  // namespace

void choose_system(const InputOptions& options, Report& report) {
  if (options.os_version) {
    require_release(report.target.platform, *options.os_version);
    report.target.os_version = options.os_version->major;
  }
  if (options.allocator) {
    report.allocator = *options.allocator;
  } else if (options.os_version) {
    report.allocator = allocator_of(report.target, *options.os_version);
    note_doubtful_allocator(report.target, *options.os_version, report);
  } else if (options.counted_on && report.target.word_size() == 8) {
    const auto& [allocator, system] = *options.counted_on;
    if (std::exchange(report.allocator, allocator) != allocator) {
      report.notes.push_back(
          {codes::allocator_choice,
           fmt::format("sizes are under {}, since the counts were taken on {}", name_of(allocator), system)});
    }
  } else if (report.allocator == sizing::Allocator::nano && !report.target.os_version) {
    return;
  }
  report.allocator_was_chosen = true;
}

}  // namespace ivarfit::driver
