@import Foundation;
@import ObjectiveC.runtime;

void test(void) {
    NSMutableString *letters = [NSMutableString stringWithString:@"abcdefgh"];
    NSString *immutable;
    char c = 'i';
    do {
        [letters appendFormat:@"%c", c++];
        immutable = [letters copy];
        NSLog(@"%@ %@", immutable, object_getClass(immutable));
    } while (malloc_size((__bridge const void *)immutable) == 0);
}
