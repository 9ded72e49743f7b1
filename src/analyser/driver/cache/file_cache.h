#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "driver/cache/store.h"
#include "driver/relocation.h"
#include "driver/workers/requests.h"
#include "source/reader.h"

// A file's result depends on more than its text: on the headers that it includes, and also on those that it
// looked for and did not find, or that a search by name could now prefer. Nobody can list those beforehand.
// So the cache watches the file being read, and keeps each question that was asked of the disk, with one
// digest of all the answers. Later it asks the same questions again, which costs far less than Clang does. If
// the answers are the same, the reading would have gone the same way.
//
// Paths are kept relative to the checkout, so two checkouts or revisions of a project share what is equal.
namespace ivarfit::driver {

class FileCache : source::Witness {
 public:
  struct Job {
    std::string path;
    bool was_included = false;
    BuildSettings of_project;
  };

  /// `program` tells builds of ivarfit apart. The last two must outlive this.
  FileCache(const ReaderSetup& setup, const std::string& program, source::Reader& reader,
            const source::NameSet& implemented);
  FileCache(const FileCache&) = delete;
  FileCache& operator=(const FileCache&) = delete;
  ~FileCache() override { reader_.project().set_witness(nullptr); }

  /// What `read` returns, which it is called for only if the cache does not know.
  source::FileResult result_of(const Job& job, llvm::function_ref<source::FileResult()> read);

 private:
  void asked(source::Question question, std::string_view subject, std::string_view near) override;
  void loaded(const std::string& path, std::string_view text) override;
  void begin_shared() override { watching_.emplace_back(); }
  std::string end_shared() override;

  /// Those of the innermost work, as an entry keeps them.
  std::string take_questions();
  /// Of the answers to questions as an entry keeps them.
  std::uint64_t digest_of_answers(std::string_view questions, const Job& job);
  std::string answer(std::string_view question, const Job& job);
  std::string describe_file(const std::string& path);

  source::Reader& reader_;
  const source::NameSet& implemented_;
  Store store_;
  Relocation to_portable_;
  Relocation to_local_;
  /// The part of the key that every job shares.
  std::string common_key_;
  /// What has been asked for the file that is being read, and for any shared work within that.
  std::vector<llvm::StringSet<>> watching_;
  /// Digests of the answers that are the same for every job.
  llvm::StringMap<std::uint64_t> known_answers_;
  llvm::StringMap<std::uint64_t> text_digests_;
  /// A file changed while this process ran, so what it reads may match no state of the disk.
  bool saw_change_ = false;
};

}  // namespace ivarfit::driver
