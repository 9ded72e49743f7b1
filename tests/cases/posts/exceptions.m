NSArray *array = @[@"a", @"b"];
NSArray *copied = [[array mutableCopy] copy];
@try {
    NSLog(@"%@ %@ %@", [@[] class], [copied class], [[array mutableCopy] class]);
    if (copied.count < 3) [NSException raise:NSRangeException format:@"only %lu items", copied.count];
} @catch (NSException *exception) {
    NSLog(@"%@: %@", exception.name, exception.reason);
} @finally {
    NSLog(@"%zu", class_getInstanceSize([NSArray class]));
}
