#include "decode/decode_readings.h"

namespace ivarfit::decode {
namespace {

using object_bytes::Reading;

Reading reading_of(const Field& field) {
  if (field.value == Value::constructed || field.record) return Reading::opaque;
  if (field.value == Value::boolean) return Reading::boolean;
  switch (field.shape.form) {
    case Form::signed_integer: return Reading::signed_integer;
    case Form::unsigned_integer: return Reading::unsigned_integer;
    case Form::character: return Reading::character;
    case Form::boolean: return Reading::boolean;
    case Form::floating: return Reading::floating;
    case Form::pointer: return Reading::pointer;
    case Form::object: return Reading::object;
    case Form::record: return Reading::opaque;
    case Form::other: break;
  }
  return Reading::unknown;
}

}  // namespace

void choose_reading(object_bytes::Member& member, const Field& field) {
  member.reading = reading_of(field);
  member.elements = field.shape.elements;
  if (field.bits) {
    member.first_bit = field.bits->first;
    member.bit_width = field.bits->width;
  }
}

}  // namespace ivarfit::decode
