// usage: malloc_benchmark [WORKLOAD...]
// Prints Markdown tables of this allocator beside its peers. A WORKLOAD is pair, batch, aged, threads, mixed,
// larger, cleared, cold, bursts, handoff, buffers, compiler, footprint or memory; the default is all.

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <sstream>
#include <string>
#include <vector>

#include "child.h"
#include "workloads.h"

namespace ivarfit::bench {
namespace {

struct Allocator {
  const char* name;
  const char* library;
};

constexpr auto allocators = std::to_array<Allocator>({
    {"ivarfit", IVARFIT_MALLOC_LIBRARY},
    {"glibc", "libc.so.6"},
    {"mimalloc", "libmimalloc.so.2"},
    {"jemalloc", "libjemalloc.so.2"},
    {"tcmalloc", "libtcmalloc_minimal.so.4"},
});
constexpr std::size_t ours = 0;
constexpr std::size_t mimalloc = 2;

using Row = std::array<double, allocators.size()>;
using Words = std::vector<std::string>;

/// A preload that fails is only a warning, after which every column would measure glibc.
void require_malloc_from(const std::string& library) {
  Dl_info found{};
  dladdr(dlsym(RTLD_DEFAULT, "malloc"), &found);
  if (!std::string_view(found.dli_fname).ends_with(library)) {
    throw std::runtime_error(library + " is not installed; scripts/install-packages test installs the peers");
  }
}

void run_as_child(const std::string& library, const std::string& job) {
  require_malloc_from(library);
  const auto workload = std::ranges::find(workloads(), job, &Workload::name);
  const auto footprint = std::ranges::find(footprints(), job, &Footprint::name);
  if (workload != workloads().end()) {
    std::printf("%f\n", workload->run());
  } else if (footprint != footprints().end()) {
    std::printf("%f\n", footprint->run() / (1 << 20));
  } else if (job != "nothing") {
    const Residency residency = measure_residency(std::stoul(job));
    std::printf("%f %f\n", residency.bytes_per_object, residency.share_returned);
  }
}

std::string child_output(const Allocator& allocator, std::string_view job) {
  return run_preloaded(allocator.library, {"/proc/self/exe", "--child", allocator.library, std::string(job)})
      .output;
}

/// Each round runs every allocator once, and starts with a different one.
Row median_of_rounds(std::size_t rounds, auto measure) {
  std::array<std::vector<double>, allocators.size()> samples;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < allocators.size(); ++turn) {
      const std::size_t index = (round + turn) % allocators.size();
      samples[index].push_back(measure(allocators[index]));
    }
  }
  Row medians{};
  for (std::size_t index = 0; index < allocators.size(); ++index) {
    std::ranges::sort(samples[index]);
    medians[index] = samples[index][rounds / 2];
  }
  return medians;
}

void print_header(const char* first, const char* last) {
  std::printf("| %s |", first);
  for (const Allocator& allocator : allocators) std::printf(" %s |", allocator.name);
  std::printf(" %s |\n|---|", last);
  for (std::size_t column = 0; column <= allocators.size(); ++column) std::printf("--:|");
  std::printf("\n");
}

std::size_t best_peer(const Row& row) { return std::min_element(row.begin() + 1, row.end()) - row.begin(); }

double print_row(const char* title, const Row& row, std::size_t peer) {
  std::printf("| %s |", title);
  for (const double figure : row) std::printf(" %.1f |", figure);
  const double ratio = row[ours] / row[peer];
  std::printf(" **%.2f** of %s |\n", ratio, allocators[peer].name);
  std::fflush(stdout);
  return ratio;
}

void compare_speed(auto is_wanted) {
  print_header("Workload (ns per allocation and free)", "Ratio");
  std::vector<double> ratios;
  for (const Workload& workload : workloads()) {
    if (!is_wanted(workload.name)) continue;
    const Row times = median_of_rounds(
        9, [&](const Allocator& allocator) { return std::stod(child_output(allocator, workload.name)); });
    const double ratio =
        print_row(workload.title, times, workload.rival == Rival::mimalloc ? mimalloc : best_peer(times));
    if (workload.rival == Rival::fastest_in_mean) ratios.push_back(ratio);
  }
  if (is_wanted("compiler")) {
    const Words command{IVARFIT_COMPILER, "-std=c++20", "-O2", "-S", "-o", "-", IVARFIT_COMPILER_INPUT};
    const Row times = median_of_rounds(9, [&](const Allocator& allocator) {
      return run_preloaded(allocator.library, command).cpu_seconds * 1000;
    });
    print_row("The C++ compiler on one file (ms)", times, mimalloc);
  }
  if (ratios.empty()) return;
  double product = 1;
  for (const double ratio : ratios) product *= ratio;
  std::printf("\nAgainst the fastest peer of each, the first %zu have a geometric mean of **%.2f**",
              ratios.size(), std::pow(product, 1 / static_cast<double>(ratios.size())));
  std::printf(" and a worst ratio of **%.2f**.\n", std::ranges::max(ratios));
}

void compare_footprints() {
  std::printf("\n");
  print_header("Resident memory (MiB)", "Ratio");
  for (const Footprint& footprint : footprints()) {
    const Row sizes = median_of_rounds(
        3, [&](const Allocator& allocator) { return std::stod(child_output(allocator, footprint.name)); });
    print_row(footprint.title, sizes, best_peer(sizes));
  }
}

void compare_memory() {
  std::printf("\n");
  print_header("Slot: resident bytes per object (share returned)", "Over the slots' sum");
  for (const int size : {16, 48, 144, 256}) {
    std::printf("| %d |", size);
    std::array<Residency, allocators.size()> results{};
    for (std::size_t index = 0; index < allocators.size(); ++index) {
      auto& [bytes, returned] = results[index];
      std::istringstream(child_output(allocators[index], std::to_string(size))) >> bytes >> returned;
      std::printf(" %.2f (%.1f%%) |", bytes, returned * 100);
    }
    std::printf(" **%.1f%%** |\n", (results[ours].bytes_per_object / size - 1) * 100);
  }
}

bool is_about_memory(const std::string& word) { return word == "footprint" || word == "memory"; }

void run(const Words& words) {
  if (words.size() == 3 && words[0] == "--child") return run_as_child(words[1], words[2]);
  for (const std::string& word : words) {
    if (word != "compiler" && !is_about_memory(word) &&
        std::ranges::count(workloads(), word, &Workload::name) == 0) {
      throw std::runtime_error(
          "the workloads are pair, batch, aged, threads, mixed, larger, cleared, cold, bursts, handoff, "
          "buffers, compiler, footprint, memory");
    }
  }
  for (const Allocator& allocator : allocators) child_output(allocator, "nothing");
  const auto is_wanted = [&](std::string_view name) {
    return words.empty() || std::ranges::count(words, name) != 0;
  };
  if (words.empty() || !std::ranges::all_of(words, is_about_memory)) compare_speed(is_wanted);
  if (is_wanted("footprint")) compare_footprints();
  if (is_wanted("memory")) compare_memory();
}

}  // namespace
}  // namespace ivarfit::bench

int main(int argc, char** argv) try {
  ivarfit::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "malloc_benchmark: %s\n", error.what());
  return 1;
}
