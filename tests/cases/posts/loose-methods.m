extern uintptr_t objc_debug_taggedpointer_obfuscator;

uintptr_t decode(id ptr) {
    return (uintptr_t)ptr ^ objc_debug_taggedpointer_obfuscator;
}

- (void)taggedPointerTest {
    NSInteger b = 2;
    for (id value in @[@1, @(b), @3.0f, @(MAXFLOAT), [NSString stringWithFormat:@"abc"]]) {
        if ((uintptr_t)value >> 63) NSLog(@"%@ 0x%lx", [value class], decode(value));
        else NSLog(@"%@ is on the heap", value);
    }
}
