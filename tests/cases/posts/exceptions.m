NSArray *array = @[@"a", @"b"];
NSArray *copied = [[array mutableCopy] copy];
@try {
    NSLog(@"%@ %@ %@", [@[] class], [copied class], [[array mutableCopy] class]);
    NSLog(@"%@", copied[2]);
} @catch (NSException *exception) {
    NSLog(@"%@: %@", exception.name, exception.reason);
} @finally {
    NSLog(@"%zu", class_getInstanceSize([NSArray class]));
}
