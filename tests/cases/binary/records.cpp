// C++ records whose DWARF needs more than offsets and sizes.
namespace shapes {
struct Empty {};
struct Base {
  virtual void draw() {}
  char tag;
};
struct Derived : Base, Empty {
  char in_tail_padding;
  static int shared;
  int Base::* member;
  void (Base::*method)();
  union {
    float ratio;
    char name[3];
  };
};
struct Shared {
  long count;
};
struct Diamond : virtual Shared {
  int own;
};
template <typename Value>
struct Boxed {
  bool full;
  Value value;
};
}  // namespace shapes

typedef struct {
  char kind;
  unsigned low : 3, high : 9;
  const char* names[2];
} Unnamed;

struct __attribute__((packed)) Tight {
  char kind;
  int value;
};

shapes::Derived derived;
shapes::Diamond diamond;
shapes::Boxed<double> boxed;
Unnamed unnamed;
Tight tight;
