#import <Foundation/Foundation.h>

@interface Message : NSObject {
  BOOL _read;
  NSString *_text;
  BOOL _starred;
  NSTimeInterval _sentAt;
  int _replies;
}
@end

@implementation Message
@end
