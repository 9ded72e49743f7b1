// The worker's side: it answers requests until its socket closes.

#include <llvm/Support/Compiler.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "driver/driver.h"
#include "driver/workers/channel.h"
#include "driver/workers/requests.h"
#include "driver/workers/wire.h"
#include "report/json/json_writer.h"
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
  void handle(ReaderSetup setup) {
    timeout_seconds_ = setup.timeout_seconds;
    snippet_ = std::move(setup.snippet).value_or("");
    sent_ = std::make_unique<source::Merger>(setup.target);
    setup_failure_ = failure_of([&] {
      reader_ = std::make_unique<source::Reader>(setup.target, std::move(setup.options), setup.named,
                                                 std::move(setup.files));
    });
  }

  void handle(ImplementedClasses classes) { implemented_ = std::move(classes.names); }

  void handle(const ReadFile& job) {
    answer([&] {
      return pack(job.path == source::snippet_path ? reader_->read_snippet(snippet_)
                                                   : reader_->read_file(job.path));
    });
  }

  void handle(const ReadHeader& job) {
    answer([&] { return pack(reader_->read_header(job.path, job.was_included, implemented_)); });
  }

  void handle(const MeasureSubject& job) {
    answer([&] { return to_wire(source::measure(job.subject, job.target, job.options)); });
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

  std::string pack(source::FileResult whole) {
    source::FileResult result = sent_->without_repeats(std::move(whole));
    PackedResult packed{"", std::move(result.files), std::move(result.first_error)};
    llvm::raw_string_ostream out(packed.report);
    report::write_json(out, report::select_types(result.report), result.report);
    return to_wire(packed);
  }

  unsigned timeout_seconds_ = InputOptions().timeout_seconds;
  std::optional<std::string> setup_failure_;
  std::unique_ptr<source::Reader> reader_;
  std::string snippet_;
  source::NameSet implemented_;
  /// Saves sending a common header's records with every file.
  std::unique_ptr<source::Merger> sent_;
};

}  // namespace

void serve_as_worker(std::span<char*> arguments) {
  if (arguments.size() != 2 || arguments[1] != worker_argument) return;
  limit_this_process();
  Server server;
  while (const std::optional<std::string> message = receive_message(STDIN_FILENO))
    std::visit([&server](auto request) { server.handle(std::move(request)); }, from_wire<Request>(*message));
  ::_exit(0);
}

}  // namespace ivarfit::driver
