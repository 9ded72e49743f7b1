#include "workloads.h"

#include <dlfcn.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <latch>
#include <mutex>
#include <random>
#include <semaphore>
#include <string>
#include <thread>
#include <vector>

namespace ivarfit::bench {
namespace {

/// The instance size of the classic example, which gets a 48-byte slot.
constexpr std::size_t object_size = 40;
constexpr std::size_t batch_size = 100'000;

/// Too many for a branch predictor to learn.
constexpr std::size_t random_steps = 200'000;

using Objects = std::vector<void*>;

double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

double time_of(auto work) {
  const double start = thread_nanoseconds();
  work();
  return thread_nanoseconds() - start;
}

/// The median of several passes, after one that warms the heap.
double time_per_operation(std::size_t operations, auto pass) {
  pass();
  std::array<double, 9> times{};
  for (double& time : times) time = time_of(pass);
  std::ranges::sort(times);
  return times[times.size() / 2] / static_cast<double>(operations);
}

/// Stores a word, as setting an isa does.
void* new_object(std::size_t size = object_size) {
  void* const object = std::calloc(1, size);
  *static_cast<volatile std::size_t*>(object) = size;
  return object;
}

void allocate_all(Objects& objects) {
  for (void*& object : objects) object = new_object();
}

void free_all(const Objects& objects) {
  for (void* const object : objects) std::free(object);
}

double hot_pair() {
  constexpr std::size_t pairs = 200'000;
  return time_per_operation(pairs, [] {
    for (std::size_t pair = 0; pair < pairs; ++pair) std::free(new_object());
  });
}

double time_batches(Objects& objects) {
  return time_per_operation(objects.size(), [&] {
    allocate_all(objects);
    free_all(objects);
  });
}

double batches() {
  Objects objects(batch_size);
  return time_batches(objects);
}

double aged_batches() {
  Objects objects(batch_size);
  allocate_all(objects);
  std::ranges::shuffle(objects, std::mt19937(1));
  free_all(objects);
  return time_batches(objects);
}

/// Both threads' time, without their waiting.
double producer_and_consumer() {
  constexpr std::size_t objects_per_message = 1024;
  constexpr std::size_t queue_length = 32;
  constexpr std::size_t messages = 2048;
  std::vector<Objects> queue(queue_length, Objects(objects_per_message));
  std::counting_semaphore<> vacant(queue_length);
  std::counting_semaphore<> filled(0);

  double consuming = 0;
  std::thread consumer([&] {
    for (std::size_t message = 0; message < messages; ++message) {
      filled.acquire();
      consuming += time_of([&] { free_all(queue[message % queue_length]); });
      vacant.release();
    }
  });
  double producing = 0;
  for (std::size_t message = 0; message < messages; ++message) {
    vacant.acquire();
    producing += time_of([&] { allocate_all(queue[message % queue_length]); });
    filled.release();
  }
  consumer.join();
  return (producing + consuming) / (messages * objects_per_message);
}

/// Each step frees a random one of the live objects, and allocates another of a random size.
double random_replacement(std::size_t live, std::size_t step_count, auto random_size, auto allocate) {
  struct Step {
    std::uint32_t victim;
    std::uint32_t size;
  };
  std::vector<Step> steps(step_count);
  std::mt19937 random(1);
  for (Step& step : steps) step = {static_cast<std::uint32_t>(random() % live), random_size(random)};
  Objects objects(live);
  return time_per_operation(steps.size(), [&] {
    for (const auto [victim, size] : steps) {
      std::free(objects[victim]);
      objects[victim] = allocate(size);
    }
  });
}

template <std::size_t live>
double small_replacement() {
  return random_replacement(live, random_steps, std::uniform_int_distribution<std::uint32_t>(16, 256),
                            [](std::size_t size) { return new_object(size); });
}

std::uint32_t larger_size(std::mt19937& random) {
  return static_cast<std::uint32_t>(std::exp2(std::uniform_real_distribution(8.01, 16.0)(random)));
}

double larger_replacement() {
  return random_replacement(2048, random_steps, larger_size, [](std::size_t size) {
    auto* const buffer = static_cast<char*>(std::malloc(size));
    buffer[0] = buffer[size - 1] = 1;
    return buffer;
  });
}

/// Mostly a measure of memset, and so of how far each allocator rounds up.
double cleared_replacement() { return random_replacement(2048, random_steps / 20, larger_size, new_object); }

/// Nothing but the fast paths of malloc and free.
double bursts() {
  constexpr std::size_t count = 2000;
  Objects objects(100);
  return time_per_operation(count * objects.size(), [&] {
    for (std::size_t burst = 0; burst < count; ++burst) {
      for (void*& object : objects) *static_cast<char*>(object = std::malloc(object_size)) = 1;
      free_all(objects);
    }
  });
}

void* filled_buffer(std::size_t size) { return std::memset(std::malloc(size), 1, size); }

/// The threads take turns, so little is live at a time. Both threads' time, without their waiting.
double handed_off_buffers() {
  constexpr std::size_t turns = 1000;
  Objects buffers(64);
  std::binary_semaphore filled(0);
  std::binary_semaphore freed(0);
  double consuming = 0;
  std::thread consumer([&] {
    for (std::size_t turn = 0; turn < turns; ++turn) {
      filled.acquire();
      consuming += time_of([&] { free_all(buffers); });
      freed.release();
    }
  });
  std::minstd_rand random(1);
  double producing = 0;
  for (std::size_t turn = 0; turn < turns; ++turn) {
    producing += time_of([&] {
      for (void*& buffer : buffers) buffer = filled_buffer(16 + random() % 16'000);
    });
    filled.release();
    freed.acquire();
  }
  consumer.join();
  return (producing + consuming) / static_cast<double>(turns * buffers.size());
}

/// One pass from an empty heap, since page faults are what it measures.
double large_buffers() {
  constexpr std::size_t steps = 150;
  constexpr std::size_t megabyte = std::size_t{1} << 20;
  Objects buffers(12);
  std::minstd_rand random(1);
  const auto replace_all = [&] {
    for (std::size_t step = 0; step < steps; ++step) {
      void*& buffer = buffers[random() % buffers.size()];
      std::free(buffer);
      buffer = filled_buffer(4 * megabyte + random() % (24 * megabyte));
    }
  };
  return time_of(replace_all) / steps;
}

template <double (*workload)()>
double peak_of() {
  workload();
  // getrusage would count the peak of the parent too.
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes * 1024;
}

double resident_bytes() {
  double total_pages = 0;
  double resident_pages = 0;
  double file_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages >> file_pages;
  return (resident_pages - file_pages) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// In a burst a thread fills about half a megabyte, in mixed sizes, and frees it.
template <int burst_count>
double idle_threads() {
  constexpr int thread_count = 500;
  std::latch idle(thread_count);
  std::latch measured(1);
  // Hundreds of threads that run at once on a few cores can take minutes under tcmalloc.
  std::mutex turn;
  const auto work = [&](int seed) {
    std::minstd_rand random(seed);
    Objects buffers(200);
    turn.lock();
    for (int burst = 0; burst < burst_count; ++burst) {
      for (void*& buffer : buffers)
        buffer = filled_buffer(16 + random() % (random() % 4 != 0 ? 1000 : 15'000));
      free_all(buffers);
    }
    turn.unlock();
    idle.count_down();
    measured.wait();
  };
  std::vector<std::jthread> threads(thread_count);
  for (int index = 0; index < thread_count; ++index) threads[index] = std::jthread(work, index + 1);
  idle.wait();
  const double resident = resident_bytes();
  measured.count_down();
  return resident;
}

/// Each allocator has its own call for this.
void relieve_pressure() {
  const auto call_if_present = []<typename... Arguments>(const char* name, Arguments... arguments) {
    void* const function = dlsym(RTLD_DEFAULT, name);
    if (function != nullptr) reinterpret_cast<void (*)(Arguments...)>(function)(arguments...);
  };
  void* const none = nullptr;
  call_if_present("malloc_zone_pressure_relief", none, std::size_t{0});
  call_if_present("mi_collect", true);
  call_if_present("mallctl", "thread.tcache.flush", none, none, none, std::size_t{0});
  call_if_present("mallctl", "arena.4096.purge", none, none, none, std::size_t{0});
  call_if_present("MallocExtension_ReleaseFreeMemory");
  malloc_trim(0);
}

}  // namespace

std::span<const Workload> workloads() {
  static constexpr auto all = std::to_array<Workload>({
      {"pair", "Hot calloc/free pair", hot_pair, Rival::fastest_in_mean},
      {"batch", "Batches of 100,000", batches, Rival::fastest_in_mean},
      {"aged", "Batches after a shuffled free", aged_batches, Rival::fastest_in_mean},
      {"threads", "Producer and consumer", producer_and_consumer, Rival::fastest_in_mean},
      {"mixed", "Replacement, 16-256 bytes", small_replacement<4096>, Rival::fastest_in_mean},
      {"larger", "Replacement, 257-65,536 bytes, malloc", larger_replacement, Rival::mimalloc},
      {"cleared", "Replacement, 257-65,536 bytes, calloc", cleared_replacement, Rival::mimalloc},
      {"cold", "Replacement, 16-256 bytes, 100,000 live", small_replacement<100'000>, Rival::mimalloc},
      {"bursts", "Bursts of 100, malloc", bursts, Rival::fastest},
      {"handoff", "Up to 16 KB, freed by another thread", handed_off_buffers, Rival::fastest},
      {"buffers", "Replacement, 4-28 MiB, filled", large_buffers, Rival::fastest},
  });
  return all;
}

std::span<const Footprint> footprints() {
  static constexpr auto all = std::to_array<Footprint>({
      {"handoff-peak", "Up to 16 KB, freed by another thread: peak", peak_of<handed_off_buffers>},
      {"buffers-peak", "Replacement, 4-28 MiB: peak", peak_of<large_buffers>},
      {"idle", "500 idle threads, after one burst each", idle_threads<1>},
      {"idle-busy", "500 idle threads, after 40 bursts each", idle_threads<40>},
  });
  return all;
}

Residency measure_residency(std::size_t size) {
  Objects objects(2'000'000);
  std::ranges::fill(objects, &objects);
  const double before = resident_bytes();
  for (void*& object : objects) object = std::memset(std::malloc(size), 1, size);
  const double live = resident_bytes();
  free_all(objects);
  relieve_pressure();
  const double after = resident_bytes();
  return {(live - before) / static_cast<double>(objects.size()), (live - after) / (live - before)};
}

}  // namespace ivarfit::bench
