defines: [A=1, "MAX(a,b)=a"]
---
