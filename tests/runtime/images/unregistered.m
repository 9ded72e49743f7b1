// Linked without the registration object.
#include <Foundation/Foundation.h>

@interface Stray : NSObject
@end
@implementation Stray
@end

void make_stray(void) { [Stray new]; }

void send_from_stray(id object) { [object description]; }
