timezone: Asia/Shanghai
connections:
  exports: { type: lines }
