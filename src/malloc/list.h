#pragma once

#include "malloc/relaxed.h"

namespace ivarfit::nano {

template <typename T>
struct Links {
  T* previous = nullptr;
  T* next = nullptr;
};

/// A circular list through a member of its items. Only empty() may be called without the list's lock.
template <typename T, Links<T> T::* links = &T::links>
class List {
 public:
  bool empty() const { return front() == nullptr; }
  T* front() const { return front_; }

  void push_back(T& item) {
    T* const first = front_;
    if (first == nullptr) {
      item.*links = {&item, &item};
      front_ = &item;
      return;
    }
    T* const last = (first->*links).previous;
    item.*links = {last, first};
    (last->*links).next = &item;
    (first->*links).previous = &item;
  }

  void push_front(T& item) {
    push_back(item);
    front_ = &item;
  }

  void remove(T& item) {
    const auto [previous, next] = item.*links;
    (previous->*links).next = next;
    (next->*links).previous = previous;
    if (front() == &item) front_ = next == &item ? nullptr : next;
  }

  T* pop_front() {
    T* const item = front_;
    if (item != nullptr) remove(*item);
    return item;
  }

  /// `visit` may remove the item that it is given.
  void for_each(auto visit) const {
    T* item = front_;
    if (item == nullptr) return;
    for (T* const last = (item->*links).previous; item != last;) {
      T* const next = (item->*links).next;
      visit(*item);
      item = next;
    }
    visit(*item);
  }

 private:
  Relaxed<T*> front_;
};

}  // namespace ivarfit::nano
