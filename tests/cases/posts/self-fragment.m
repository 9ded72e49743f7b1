@property (nonatomic, strong) NSMutableArray<NSNumber *> *numbers;

self.numbers = [NSMutableArray arrayWithCapacity:10];
for (int i = 0; i < 3; i++) {
    [self.numbers addObject:@(i)];
}
NSLog(@"%@ %@", [self class], self.numbers);
class_getInstanceSize([self class]);
