#pragma once

namespace ivarfit::runtime {

/// For the child of a fork, where the other threads will never leave their @synchronized blocks.
void abandon_other_threads_monitors();

}  // namespace ivarfit::runtime
