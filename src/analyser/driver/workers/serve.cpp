// The worker's side: it answers requests until its socket closes.

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/Errno.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "driver/cache/file_cache.h"
#include "driver/driver.h"
#include "driver/workers/channel.h"
#include "driver/workers/requests.h"
#include "driver/workers/wire.h"
#include "source/merger.h"
#include "support/error.h"

namespace ivarfit::driver {
namespace {

/// A crash inside Clang is reported by the driver, in one line.
void limit_this_process() {
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  const rlimit memory{worker_memory, worker_memory};
  if (!LLVM_ADDRESS_SANITIZER_BUILD) ::setrlimit(RLIMIT_DATA, &memory);
  std::signal(SIGALRM, SIG_DFL);
}

class Server {
 public:
  explicit Server(std::string program) : program_(std::move(program)) {}

  void handle(ReaderSetup setup) {
    limit_this_process();
    timeout_seconds_ = setup.timeout_seconds;
    snippet_ = std::move(setup.snippet).value_or("");
    sent_ = std::make_unique<source::Merger>(setup.target);
    setup_failure_ = failure_of([&] {
      reader_ =
          std::make_unique<source::Reader>(setup.target, setup.options, setup.named, std::move(setup.files));
      if (!setup.cache.folder.empty())
        cache_ = std::make_unique<FileCache>(setup, program_, *reader_, implemented_);
    });
  }

  void handle(ImplementedClasses classes) { implemented_ = std::move(classes.names); }

  void handle(const ReadFile& job) {
    answer([&] {
      if (job.path == source::snippet_path) return pack(reader_->read_snippet(snippet_));
      return pack_cached({job.path, false, job.build},
                         [&] { return reader_->read_file(job.path, job.build); });
    });
  }

  void handle(const ReadHeader& job) {
    answer([&] {
      return pack_cached({job.path, job.was_included, job.build}, [&] {
        return reader_->read_header(job.path, job.was_included, implemented_, job.build);
      });
    });
  }

  void handle(UsesWanted wanted) { subjects_ = std::move(wanted.subjects); }

  void handle(const FindUses& job) {
    answer([&] { return to_wire(fix::find_uses(*reader_, job.path, job.build, subjects_)); });
  }

  void handle(const MeasureSubject& job) {
    limit_this_process();
    answer([&] { return to_wire(source::measure(job.subject, job.target, job.options)); });
  }

  void handle(const ReadInFolder& job) const {
    const auto send = [](const Event& event) {
      if (!send_message(STDIN_FILENO, to_wire(event))) ::_exit(0);
    };
    const Host host{.program = program_,
                    .cache = job.cache,
                    .warn = [&](std::string_view text) { send(Warning{std::string(text)}); },
                    .progress = [&](std::size_t done, std::size_t total) { send(Advance{done, total}); }};
    const auto failure = failure_of([&] {
      if (::chdir(job.folder.c_str()) != 0) throw Error("{}: {}", job.folder, llvm::sys::StrError());
      send(Answer{.content = to_wire(read_inputs(job.paths, job.options, host))});
    });
    if (failure) send(Answer{Answer::Status::refused, *failure});
  }

  static void handle(const SweepAfterwards& request) {
    receive_message(STDIN_FILENO);
    std::error_code ignored;
    std::filesystem::remove_all(request.folder, ignored);
  }

 private:
  void answer(llvm::function_ref<std::string()> work) const {
    Answer answer;
    ::alarm(timeout_seconds_);
    if (setup_failure_) {
      answer = {Answer::Status::unusable, *setup_failure_};
    } else if (const auto failure = failure_of([&] { answer.content = work(); })) {
      answer = {Answer::Status::refused, *failure};
    }
    ::alarm(0);
    send_message(STDIN_FILENO, to_wire(answer));
  }

  std::string pack_cached(const FileCache::Job& job, llvm::function_ref<source::FileResult()> read) {
    return pack(cache_ ? cache_->result_of(job, read) : read());
  }

  std::string pack(source::FileResult whole) { return to_wire(sent_->without_repeats(std::move(whole))); }

  std::string program_;
  unsigned timeout_seconds_ = InputOptions().timeout_seconds;
  std::optional<std::string> setup_failure_;
  std::unique_ptr<source::Reader> reader_;
  std::string snippet_;
  source::NameSet implemented_;
  std::vector<fix::Subject> subjects_;
  std::unique_ptr<FileCache> cache_;
  /// Saves sending a common header's records with every file.
  std::unique_ptr<source::Merger> sent_;
};

}  // namespace

void serve_as_worker(std::span<char*> arguments) {
  if (arguments.size() != 2 || arguments[1] != worker_argument) return;
  Server server(arguments.front());
  while (const std::optional<std::string> message = receive_message(STDIN_FILENO))
    std::visit([&server](auto&& request) { server.handle(std::forward<decltype(request)>(request)); },
               from_wire<Request>(*message));
  ::_exit(0);
}

}  // namespace ivarfit::driver
