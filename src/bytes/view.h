#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bytes/member.h"
#include "sizing/isa.h"

// One object's memory with every byte named: what ivarfit_dump and `ivarfit decode` both print.
namespace ivarfit::object_bytes {

struct IsaReading {
  /// Null where the platform has only raw isas.
  const sizing::IsaLayout* layout = nullptr;
  /// The part of the class field that is an address, where the rest is a signature.
  std::uint64_t address_mask = UINT64_MAX;
  /// Empty when it cannot be known from here.
  std::string class_name;
};

struct View {
  /// "Teacher : NSObject".
  std::string heading;
  std::uint64_t address = 0;
  /// From the object's first byte. It may stop short of the object's end, or run past it.
  std::span<const std::uint8_t> bytes;
  std::uint32_t word_size = 8;

  /// Absent for a structure.
  std::optional<IsaReading> isa;
  /// In order of offset, without the isa. The bytes between them are holes.
  std::vector<Member> members;

  /// class_getInstanceSize, or a structure's sizeof.
  std::uint64_t size = 0;
  /// 0 for an object that is not a heap block.
  std::uint64_t malloc_size = 0;
};

/// Lines of text, without their line ends.
std::vector<std::string> render(const View& view);

}  // namespace ivarfit::object_bytes
