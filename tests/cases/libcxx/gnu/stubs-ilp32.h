// glibc lacks this header for 32-bit pointers on 64-bit ARM. It would declare no type.
