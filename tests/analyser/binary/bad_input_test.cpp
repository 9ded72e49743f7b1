#include <fmt/core.h>

#include <filesystem>
#include <random>

#include "binary/containers/zip_file.h"
#include "binary/limits.h"
#include "support/error.h"
#include "support/toolchain.h"
#include "surgery.h"

namespace ivarfit::test {
namespace {

using testing::HasSubstr;

class BadBinary : public BinaryTest {
 protected:
  Patient zoo() const {
    return Patient(link({compile(case_path("zoo.mm"), "zoo.o"), "-no_fixup_chains"}, "zoo.dylib"));
  }

  static Outcome list(std::string_view bytes) { return run_ivarfit({"list", "-"}, bytes); }

  static void expect_one_class_lost(const Patient& patient, const std::string& message) {
    const Outcome outcome = list(patient.bytes());
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_THAT(outcome.out, HasSubstr("3 classes"));
  }
};

TEST_F(BadBinary, EncryptionIsNamed) {
  Patient patient = zoo();
  patient.put<std::uint32_t>(patient.command(llvm::MachO::LC_ENCRYPTION_INFO_64) + 16, 1);
  expect_refusal(list(patient.bytes()), {"encrypted by the App Store", ".xcarchive"});
}

TEST_F(BadBinary, BitcodeAloneIsNamed) {
  const std::string bitcode = compile_text(class_of_ivars("A", ""), "lto/a.o", iphone, {"-flto"});
  for (const std::string& path :
       {bitcode, archive({bitcode}, "a.a"), scratch_.path("lto"), zip("lto", "a.zip")})
    expect_refusal(run_ivarfit({"list", path}), {"only LLVM bitcode"});
}

TEST_F(BadBinary, TheFragileAbiIsNamedAndItsModernTwinPreferred) {
  const std::string fragile =
      compile_text(class_of_ivars("A", ""), "old.o", {"i386", "i386-apple-macos10.9"});
  expect_refusal(run_ivarfit({"list", fragile}), {"fragile"});
  const std::string both =
      fat({fragile, compile_text(class_of_ivars("A", ""), "new.o", intel_mac)}, "both.o");
  EXPECT_EQ(ivarfit_json({"list", both})["arch"].text(), "x86_64");
  expect_refusal(run_ivarfit({"list", both, "--arch", "i386"}), {"fragile"});
}

TEST_F(BadBinary, ALibraryFromTheSharedCacheIsNamed) {
  Patient patient = zoo();
  patient.put<std::uint32_t>(offsetof(llvm::MachO::mach_header, flags), llvm::MachO::MH_DYLIB_IN_CACHE);
  expect_refusal(list(patient.bytes()), {"shared cache", "simulator runtime"});
}

TEST_F(BadBinary, ACutFileOfAnyKindIsNamed) {
  const std::string library = zoo().bytes();
  const std::string object = scratch_.path("zoo.o");
  for (const std::string& whole :
       {library, read_file(object), read_file(archive({object}, "zoo.a")), read_file(fat({object}, "fat.o")),
        read_file(zip("zoo.dylib", "zoo.zip"))}) {
    for (const std::size_t size : {std::size_t{20}, std::size_t{200}, whole.size() / 2, whole.size() - 60})
      expect_refusal(list(whole.substr(0, size)), {"cut or damaged"});
  }
}

TEST_F(BadBinary, OneDamagedClassIsReportedAndTheRestAreRead) {
  const auto with = [&, path = (zoo(), scratch_.path("zoo.dylib"))](const char* symbol, std::uint64_t offset,
                                                                    auto value) {
    Patient patient(path);
    patient.put(patient.symbol(symbol) + offset, value);
    return patient;
  };
  const char* ivars = "__OBJC_$_INSTANCE_VARIABLES_Bird";
  expect_one_class_lost(with(ivars, 4, UINT32_MAX),
                        "class Bird: damaged: it claims 4294967295 ivars, and the limit is");
  expect_one_class_lost(with(ivars, 4, 900'000), "do not fit the file");
  expect_one_class_lost(with(ivars, 0, 0), "of 0 bytes each");
  expect_one_class_lost(with(ivars, 8 + 24, 77), "alignment of 2^77");
  expect_one_class_lost(with("_OBJC_IVAR_$_Bird.span", 0, 4000), "span at offset 4000 lies outside");
  expect_one_class_lost(with("__OBJC_CLASS_RO_$_Bird", 4, 4000), "past its size");
  expect_one_class_lost(with("_OBJC_CLASS_$_Bird", 32, 0xdead0000ULL),
                        "0xdead0000, which is outside the file");
  expect_one_class_lost(with("_OBJC_CLASS_$_Bird", 8, 0ULL), "no superclass");
}

TEST_F(BadBinary, ASuperclassCycleMakesItsClassesUnknown) {
  Patient patient = zoo();
  patient.put(patient.symbol("_OBJC_CLASS_$_Animal") + 8, patient.address_of_symbol("_OBJC_CLASS_$_Bird"));
  const Outcome outcome = run_ivarfit({"list", "-", "--format", "json"}, patient.bytes());
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cycle"));
  const Json types = Json::parse(outcome.out)["types"];
  for (const char* name : {"Animal", "Bird"}) EXPECT_EQ(types.named(name)["certainty"].text(), "unknown");
  EXPECT_EQ(types.named("Everything")["size"].number(), 128);
}

TEST_F(BadBinary, AnAbsurdCountOfBindsOrSlicesIsRefused) {
  Patient patient = zoo();
  patient.replace_bind_opcodes(std::string_view("\x40x\0\x71\0\xc0\xff\xff\xff\xff\xff\x7f\0", 13));
  expect_refusal(list(patient.bytes()), {"more pointers than the file has room for"});
  expect_refusal(list("\xca\xfe\xba\xbf\x7f\xff\xff\xff" + std::string(100, '\0')), {"more than 64 slices"});
}

TEST_F(BadBinary, AnAbsurdCountOfClassesIsRefused) {
  const std::string source = scratch_.write(
      "a.s", fmt::format(".zerofill __DATA,__objc_classlist,list,{}", 8 * (binary::limits::classes + 1)));
  expect_refusal(run_ivarfit({"list", compile(source, "a.o")}), {"claims 2000001 classes"});
  scratch_.write("a.s", ".zerofill __DATA,__objc_classlist,list,80000");
  const Outcome nulls = run_ivarfit({"list", compile(source, "a.o")});
  EXPECT_THAT(nulls.err, HasSubstr("more than 1000 of its classes are damaged"));
  EXPECT_LT(std::count(nulls.err.begin(), nulls.err.end(), '\n'), 30);
}

TEST_F(BadBinary, OneDamagedMemberIsReportedAndTheRestAreRead) {
  const std::string good = compile_text(class_of_ivars("Good", ""), "good.o");
  const std::string bad = compile_text(class_of_ivars("Bad", ""), "bad.o");
  std::string bytes = read_file(archive({bad, good}, "both.a"));
  bytes.replace(bytes.find("\xcf\xfa\xed\xfe") + 16, 4, "\xff\xff\xff\x0f");
  const Outcome outcome = run_ivarfit({"list", scratch_.write("both.a", bytes)});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("both.a(bad.o): cut or damaged"));
  EXPECT_THAT(outcome.out, HasSubstr("Good"));
}

TEST_F(BadBinary, AZipEntryIsRefusedByTheSizeThatItClaims) {
  // With enough noise that a look at its start does not reach its true end.
  std::string library = zoo().bytes();
  std::mt19937 dice(1);
  for (int count = 0; count < 20'000; ++count) library += static_cast<char>(dice());
  scratch_.write("zoo.dylib", library);
  const std::string whole = read_file(zip("zoo.dylib", "zoo.zip"));
  constexpr std::size_t size_in_zip_header = 22;
  const auto claiming = [&](std::uint32_t size) {
    return list(std::string(whole).replace(size_in_zip_header, 4, bytes_of(size)));
  };
  expect_refusal(claiming(3U << 30), {"zoo.dylib", "limit of 2 GiB"});
  expect_refusal(claiming(1U << 30), {"limit of 500 to 1"});
  expect_refusal(claiming(1000), {"damaged"});

  for (int copy = 0; copy < 9; ++copy) scratch_.write(fmt::format("many/{}", copy), library);
  std::string many = read_file(zip("many", "many.zip", "-D"));
  for (std::size_t at = 0; (at = many.find("PK\3\4", at)) != std::string::npos; ++at)
    many.replace(at + size_in_zip_header, 4, bytes_of(2U << 30));
  expect_refusal(list(many), {"limit of 16 GiB"});
}

TEST_F(BadBinary, AZipFileOfTooManyEntriesIsRefused) {
  const std::uint64_t count = binary::limits::zip_entries + 1;
  const std::string header = "PK\3\4" + std::string(22, '\0') + bytes_of(6);
  const std::string entry =
      "PK\1\2" + std::string(24, '\0') + bytes_of<std::uint16_t>(6) + std::string(12, '\0');
  std::string bytes;
  std::string table;
  for (std::uint64_t index = 0; index < count; ++index) {
    const std::string name = fmt::format("{:06x}", index);
    table.append(entry).append(bytes_of(static_cast<std::uint32_t>(bytes.size()))).append(name);
    bytes.append(header).append(name);
  }
  const std::uint64_t start = bytes.size();
  bytes += table;
  // Only the 64-bit end of a zip file can count this high.
  const std::uint64_t end = bytes.size();
  bytes += "PK\6\6" + bytes_of<std::uint64_t>(44) + std::string(12, '\0') + bytes_of(count) +
           bytes_of(count) + bytes_of(end - start) + bytes_of(start);
  bytes += "PK\6\7" + bytes_of(0) + bytes_of(end) + bytes_of(1) + "PK\5\6" + bytes_of(0) +
           std::string(12, '\xff') + std::string(2, '\0');
  expect_refusal(list(bytes), {"1000001 entries"});
}

TEST_F(BadBinary, OneDamagedZipEntryIsReportedAndTheRestAreRead) {
  zoo();
  for (const char* name : {"two/a", "two/b"}) scratch_.write(name, read_file(scratch_.path("zoo.dylib")));
  std::string bytes = read_file(zip("two", "two.zip", "-DX"));
  // The first entry's data follows its name, and no block of deflate starts so.
  bytes[bytes.find("two/") + 5] = '\xff';
  const Outcome outcome = list(bytes);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cut or damaged"));
  EXPECT_THAT(outcome.out, HasSubstr("Bird"));
}

TEST_F(BadBinary, ADamagedZipFileNeverGivesAnotherAnswer) {
  zoo();
  const std::string whole = read_file(zip("zoo.dylib", "zoo.zip", "-fz"));
  const auto unpacked = [](std::string_view bytes) {
    const binary::ZipFile file(llvm::MemoryBuffer::getMemBufferCopy(bytes));
    std::string contents;
    for (const binary::ZipEntry& entry : file.entries()) {
      contents.resize(std::min<std::uint64_t>(entry.size, 1 << 20));
      if (contents.size() < entry.size || contents.empty()) throw Error("the caller refuses or skips it");
      file.unpack(entry, {contents.data(), contents.size()});
    }
    if (contents.empty()) throw Error("the caller finds no binary");
    return contents;
  };
  const std::string library = read_file(scratch_.path("zoo.dylib"));
  EXPECT_TRUE(unpacked(whole) == library);
  for (std::size_t at = 0; at < whole.size(); at += at < 100 || at + 300 > whole.size() ? 1 : 37) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(~damaged[at]);
    std::ignore = failure_of([&] { EXPECT_TRUE(unpacked(damaged) == library) << "byte " << at; });
  }
}

TEST_F(BadBinary, AZipFileThatCannotServeSaysWhy) {
  zoo();
  std::string stored = read_file(zip("zoo.dylib", "stored.zip", "-0"));
  stored[stored.find("wings")] = 'W';
  expect_refusal(list(stored), {"CRC"});
  expect_refusal(run_ivarfit({"list", zip("zoo.dylib", "locked.zip", "-Psecret")}), {"password"});
  stored[8] = 9;
  expect_refusal(list(stored), {"compression method"});
  scratch_.write("notes.txt", "text");
  expect_refusal(run_ivarfit({"list", zip("notes.txt", "notes.zip")}), {"holds no Mach-O"});
}

TEST_F(BadBinary, AFileOrFolderPastItsLimitIsRefused) {
  const std::string huge = scratch_.write("huge", zoo().bytes());
  std::filesystem::resize_file(huge, binary::limits::file_bytes + 1);
  expect_refusal(run_ivarfit({"list", huge}), {"limit of 16 GiB"});
  expect_refusal(run_ivarfit({"list", "/dev/zero"}), {"limit of 1 GiB"});
  expect_refusal(run_ivarfit({"list", compile_text(class_of_ivars(std::string(20'000, 'A'), ""), "long.o")}),
                 {"limit of 16384 bytes"});

  std::string deep = "A.app";
  for (unsigned level = 0; level <= binary::limits::folder_depth; ++level) deep += "/d";
  scratch_.write(deep + "/A", "");
  expect_refusal(run_ivarfit({"list", scratch_.path("A.app")}), {"limit of 128 folders"});
}

TEST_F(BadBinary, AFileOfAnotherKindGetsOneLine) {
  std::mt19937 dice(1);
  std::string noise(4096, '\0');
  for (char& byte : noise) byte = static_cast<char>(dice());
  const std::map<std::string, std::string> files{
      {"picture.png", std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16)},
      {"paper.pdf", "%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n"},
      {"Main.class", std::string("\xca\xfe\xba\xbe\0\0\0\x41\0\0", 10)},
      {"._Kit", std::string("\0\5\26\7\0\2\0\0", 8)},
      {"UIKit.tbd", "--- !tapi-tbd\ntbd-version: 4\n"},
      {"Info.plist", "<?xml version=\"1.0\"?>\n<plist></plist>\n"},
      {"empty.a", "!<arch>\n"},
      {"noise", noise},
      {"empty", ""}};
  for (const auto& [name, contents] : files)
    expect_refusal(run_ivarfit({"list", scratch_.write(name, contents)}), {name});
  expect_refusal(run_ivarfit({"list", scratch_.path("absent")}), {"absent: No such file"});
}

}  // namespace
}  // namespace ivarfit::test
